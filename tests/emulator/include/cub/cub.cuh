/* The part of CUB that the emulator offers. */
#pragma once
#include "emulator.h"

#include <algorithm>
#include <numeric>
#include <string.h>
#include <type_traits>

namespace cub
{

/* CUB's protocol for scratch memory: a null pointer asks for the size. `job` gets an index for each item. */
template <typename Job> cudaError_t submit(void *scratch, size_t &scratch_bytes, size_t n, cudaStream_t stream, Job job)
{
    const size_t needed = (n + 1) * sizeof(size_t);
    if (!scratch) {
        scratch_bytes = needed;
        return cudaSuccess;
    }
    if (scratch_bytes < needed)
        return cudaErrorInvalidValue;
    const auto call = [=] {
        size_t *index = static_cast<size_t *>(scratch);
        std::iota(index, index + n, 0);
        job(index);
    };
    const auto run = [](const void *data) { (*static_cast<decltype(call) *>(data))(); };
    return emulator_submit(stream, run, &call, sizeof call);
}

struct DeviceRadixSort {
    template <typename Key, typename Value>
    static cudaError_t SortPairs(void *scratch, size_t &scratch_bytes, const Key *keys_in, Key *keys_out,
                                 const Value *values_in, Value *values_out, size_t n, int begin_bit = 0,
                                 int end_bit = 8 * sizeof(Key), cudaStream_t stream = nullptr)
    {
        if (scratch && n > 0 && (keys_in == keys_out || values_in == values_out))
            return cudaErrorInvalidValue;
        if (begin_bit < 0 || begin_bit > end_bit || end_bit > int(8 * sizeof(Key)))
            return cudaErrorInvalidValue;
        const uint64_t sign = uint64_t(std::is_signed_v<Key>) << (8 * sizeof(Key) - 1);
        const uint64_t mask = begin_bit == end_bit ? 0 : (~0ULL >> (64 - end_bit)) & (~0ULL << begin_bit);
        const auto digits = [=](size_t i) { return (std::make_unsigned_t<Key>(keys_in[i]) ^ sign) & mask; };
        return submit(scratch, scratch_bytes, n, stream, [=](size_t *order) {
            std::stable_sort(order, order + n, [=](size_t a, size_t b) { return digits(a) < digits(b); });
            for (size_t i = 0; i < n; i++) {
                keys_out[i] = keys_in[order[i]];
                values_out[i] = values_in[order[i]];
            }
        });
    }
};

struct DeviceScan {
    template <typename In, typename Out>
    static cudaError_t ExclusiveSum(void *scratch, size_t &scratch_bytes, const In *in, Out *out, size_t n,
                                    cudaStream_t stream = nullptr)
    {
        return submit(scratch, scratch_bytes, n, stream, [=](size_t *) {
            In sum = 0;
            for (size_t i = 0; i < n; i++) {
                const In item = in[i];
                out[i] = sum;
                sum = emulator_sum(sum, item);
            }
        });
    }
};

} // namespace cub
