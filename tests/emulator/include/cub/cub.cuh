/* The part of CUB that the emulator offers. */
#pragma once
#include "emulator.h"

namespace cub
{

struct DeviceScan {
    /* As in CUB, a null pointer asks for the size of the scratch memory. */
    template <typename In, typename Out>
    static cudaError_t ExclusiveSum(void *scratch, size_t &scratch_bytes, const In *in, Out *out, size_t n,
                                    cudaStream_t stream = nullptr)
    {
        const size_t needed = n + 1;
        if (!scratch) {
            scratch_bytes = needed;
            return cudaSuccess;
        }
        if (scratch_bytes < needed)
            return cudaErrorInvalidValue;
        const auto call = [=] {
            static_cast<char *>(scratch)[n] = 0; /* so that the sanitizer sees scratch memory that is too small */
            In sum = 0;
            for (size_t i = 0; i < n; i++) {
                const In item = in[i];
                out[i] = sum;
                sum = emulator_sum(sum, item);
            }
        };
        const auto run = [](const void *data) { (*static_cast<decltype(call) *>(data))(); };
        return emulator_submit(stream, run, &call, sizeof call);
    }
};

} // namespace cub
