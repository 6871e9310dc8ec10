/* The types of CUDA's driver API that tarn names. The emulator has no peer memory, so nothing uses them. */
#pragma once
#include "cuda_runtime_api.h"

#include <stdint.h>

typedef int CUresult;
typedef cudaStream_t CUstream;
typedef uintptr_t CUdeviceptr;

enum { CU_STREAM_MEM_OP_WAIT_VALUE_32 = 1, CU_STREAM_WAIT_VALUE_EQ = 1 };

typedef union {
    struct {
        int operation;
        CUdeviceptr address;
        uint32_t value;
        unsigned flags;
    } waitValue;
} CUstreamBatchMemOpParams;
