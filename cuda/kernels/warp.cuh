/* What the kernels share: indices, wide loads, and sums over a warp. */
#pragma once
#include "atoms.h"

#include <cuda_runtime.h>
#include <string.h>

#define DEVICE static __device__ __forceinline__

#if __CUDA_ARCH__ == 800 || (__CUDA_ARCH__ >= 900 && __CUDA_ARCH__ < 1100)
constexpr int MOST_RESIDENT_BLOCKS = 32; /* on a multiprocessor */
#else
constexpr int MOST_RESIDENT_BLOCKS = 16;
#endif

constexpr int BLOCK_WARPS = BLOCK_THREADS / WARP_SIZE;

typedef unsigned Lanes;
constexpr Lanes ALL_LANES = ~0u;

DEVICE int lane_index()
{
    return threadIdx.x % WARP_SIZE;
}

DEVICE size_t thread_index()
{
    return (size_t)blockIdx.x * blockDim.x + threadIdx.x;
}

/* -1 if the atom is not at home, or the id names none. */
DEVICE int home_slot(const int32_t *slot_of_id, int n_home, int id)
{
    const int slot = id < 0 ? -1 : slot_of_id[id];
    return slot < n_home ? slot : -1;
}

/* How many lanes before this one are in the set. */
DEVICE int rank_in(Lanes lanes)
{
    return __popc(lanes & ((1u << lane_index()) - 1));
}

/* FRESH is for what a kernel that may still have run has written, and goes past the L1 cache. */
enum Age { SETTLED, FRESH };

/* For what the kernel does not write. */
template <Age AGE = SETTLED, class T> DEVICE T load_wide(const T *from)
{
    static_assert(sizeof(T) % sizeof(uint4) == 0 && alignof(T) == alignof(uint4), "declare it WIDE");
    uint4 words[sizeof(T) / sizeof(uint4)];
    UNROLL
    for (unsigned k = 0; k < sizeof(T) / sizeof(uint4); k++)
        words[k] = AGE == FRESH ? __ldcg((const uint4 *)from + k) : __ldg((const uint4 *)from + k);
    T value;
    memcpy(&value, words, sizeof value);
    return value;
}

template <class T> DEVICE T from_lane(T value, int lane)
{
    uint32_t words[sizeof(T) / sizeof(uint32_t)];
    memcpy(words, &value, sizeof value);
    UNROLL
    for (uint32_t &word : words)
        word = __shfl_sync(ALL_LANES, word, lane);
    memcpy(&value, words, sizeof value);
    return value;
}

/* Keeps the compiler from working an address out anew in each round of a loop. */
template <class T> DEVICE T *kept_in_registers(T *address)
{
#ifdef __CUDA_ARCH__
    asm("" : "+l"(address));
    __builtin_assume(__isGlobal(address));
#endif
    return address;
}

DEVICE void prefetch(const void *address)
{
#ifdef __CUDA_ARCH__
    asm volatile("prefetch.global.L2 [%0];" ::"l"(address));
#else
    (void)address;
#endif
}

DEVICE void prefetch_to_l1(const void *address)
{
#ifdef __CUDA_ARCH__
    asm volatile("prefetch.global.L1 [%0];" ::"l"(address));
#else
    (void)address;
#endif
}

/* Up to a line of the cache a lane. */
DEVICE void prefetch_lines(const void *start, size_t n_bytes)
{
    constexpr size_t LINE_BYTES = 128;
    if (lane_index() * LINE_BYTES < n_bytes)
        prefetch_to_l1((const char *)start + lane_index() * LINE_BYTES);
}

/* For a kernel that may have started early (LaunchConfig.early). Only after this may it touch what the kernel before it
 * does, and it must read that past the L1 cache. The next kernel may then start. */
DEVICE void await_last_kernel()
{
#if __CUDA_ARCH__ >= 900
    asm volatile("griddepcontrol.wait; griddepcontrol.launch_dependents;" ::: "memory");
#endif
}

struct LaneSum {
    int index; /* of the value that this lane holds the sum of, or -1 */
    float sum;
};

/* Sums each of N values over the warp. In every round a lane keeps half of its values and hands over the others, so the
 * shuffles number about N and not 5 N. */
template <int N, int DISTANCE = WARP_SIZE / 2> DEVICE LaneSum sum_each(const float *values, int first = 0, int n = N)
{
    if constexpr (DISTANCE == 0) {
        static_assert(N == 1, "at most a value a lane");
        return {n > 0 ? first : -1, values[0]};
    } else {
        constexpr int HALF = (N + 1) / 2;
        const bool upper = lane_index() & DISTANCE;
        float kept[HALF];
        UNROLL
        for (int k = 0; k < HALF; k++) {
            const float low = values[k], high = k + HALF < N ? values[k + HALF] : 0.0f;
            kept[k] = (upper ? high : low) + __shfl_xor_sync(ALL_LANES, upper ? low : high, DISTANCE);
        }
        return sum_each<HALF, DISTANCE / 2>(kept, upper ? first + HALF : first, upper ? n - HALF : min(n, HALF));
    }
}
