/* The part of cuFFT that the emulator offers: batches of dense real transforms, out of place, and of strided complex
 * ones, in place. */
#pragma once
#include "cuda_runtime_api.h"

typedef int cufftHandle;
typedef float cufftReal;
typedef float2 cufftComplex;

typedef enum cufftResult_t {
    CUFFT_SUCCESS = 0,
    CUFFT_INVALID_PLAN = 1,
    CUFFT_ALLOC_FAILED = 2,
    CUFFT_INVALID_VALUE = 4,
    CUFFT_EXEC_FAILED = 6,
    CUFFT_INVALID_SIZE = 8
} cufftResult;

typedef enum cufftType_t { CUFFT_R2C = 0x2a, CUFFT_C2R = 0x2c, CUFFT_C2C = 0x29 } cufftType;

enum { CUFFT_FORWARD = -1, CUFFT_INVERSE = 1 };

cufftResult cufftPlanMany(cufftHandle *plan, int rank, int *n, int *in_shape, int in_stride, int in_distance,
                          int *out_shape, int out_stride, int out_distance, cufftType type, int batch);
cufftResult cufftDestroy(cufftHandle plan);
cufftResult cufftSetStream(cufftHandle plan, cudaStream_t stream);
cufftResult cufftGetSize(cufftHandle plan, size_t *work_bytes);
cufftResult cufftExecR2C(cufftHandle plan, cufftReal *in, cufftComplex *out);
cufftResult cufftExecC2R(cufftHandle plan, cufftComplex *in, cufftReal *out);
cufftResult cufftExecC2C(cufftHandle plan, cufftComplex *in, cufftComplex *out, int direction);
