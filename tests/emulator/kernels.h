/* The kernels with which the emulator is tested. */
#pragma once
#include <cuda_runtime_api.h>

enum { N_COLLECTIVE_RESULTS = 8, TEST_WARP = 32, TEST_BLOCK = 96 };

typedef struct {
    int *data;
    int value;
} TestArgs;

#ifdef __cplusplus
extern "C" {
#endif

extern const void *const append_digit; /* data[0] = 10 data[0] + value */
extern const void *const collectives;  /* N_COLLECTIVE_RESULTS for each thread; threads from `value` on exit at once */
extern const void *const rotate;       /* moves each block's data down by one; with a barrier if `value` is set */
extern const void *const diverge;      /* deadlocks */

cudaError_t scan_in_place(int *values, int n);

#ifdef __cplusplus
}
#endif

static inline cudaError_t launch(const void *kernel, unsigned n_blocks, unsigned n_threads, TestArgs args,
                                 cudaStream_t stream)
{
    void *pointers[] = {&args};
    const dim3 grid = {n_blocks, 1, 1}, block = {n_threads, 1, 1};
    return cudaLaunchKernel(kernel, grid, block, pointers, 0, stream);
}
