/* What nvcc includes in every source. */
#pragma once
#include "cuda_runtime_api.h"

#ifdef __CUDACC__
#include "emulator_intrinsics.cuh"
#include "emulator_language.cuh"
#include "emulator_warp.cuh"
#endif
