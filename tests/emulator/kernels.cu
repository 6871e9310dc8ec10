/* The kernels with which the emulator is tested. */
#include "tests/emulator/kernels.h"

#include <cub/cub.cuh>

constexpr unsigned ALL = ~0U;

template <int base> static __global__ void append_kernel(const __grid_constant__ TestArgs a)
{
    a.data[0] = base * a.data[0] + a.value;
}

static __global__ void __launch_bounds__(TEST_BLOCK) collectives_kernel(const __grid_constant__ TestArgs a)
{
    const int t = threadIdx.x;
    if (t >= a.value)
        return;
    int *out = a.data + (blockIdx.x * blockDim.x + t) * N_COLLECTIVE_RESULTS;
    out[0] = __shfl_sync(ALL, t, 3, 8);
    out[1] = (int)__shfl_xor_sync(ALL, (double)t, 5);
    out[2] = __shfl_up_sync(ALL, t, 2, 8);
    out[3] = __shfl_down_sync(ALL, t, 2, 8);
    out[4] = __ballot_sync(ALL, t % 2);
    out[5] = 2 * __any_sync(ALL, t == 1) + __all_sync(ALL, t != 1);
    out[6] = __match_any_sync(ALL, t / 4);
    out[7] = __syncthreads_count(t % 2);
}

static __global__ void rotate_kernel(const __grid_constant__ TestArgs a)
{
    __shared__ __align__(16) int staged[TEST_BLOCK];
    int *mine = a.data + blockIdx.x * blockDim.x + threadIdx.x;
    staged[threadIdx.x] = __ldg(mine);
    if (a.value)
        __syncthreads();
    *mine = staged[(threadIdx.x + 1) % blockDim.x];
}

static __global__ void diverge_kernel(const __grid_constant__ TestArgs)
{
    if (threadIdx.x % 2)
        __syncthreads();
    else
        __syncwarp();
}

const void *const append_digit = KERNEL_ENTRY(append_kernel<10>);
const void *const collectives = KERNEL_ENTRY(collectives_kernel);
const void *const rotate = KERNEL_ENTRY(rotate_kernel);
const void *const diverge = KERNEL_ENTRY(diverge_kernel);

cudaError_t scan_in_place(int *values, int n)
{
    size_t bytes = 0;
    cub::DeviceScan::ExclusiveSum(nullptr, bytes, values, values, n);
    void *scratch = nullptr;
    cudaMalloc(&scratch, bytes);
    cub::DeviceScan::ExclusiveSum(scratch, bytes, values, values, n);
    return cudaFree(scratch);
}
