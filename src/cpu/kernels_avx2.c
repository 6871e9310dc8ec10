/* The kernels for AVX2. */
#ifdef __x86_64__
#include "cpu/kernels/lanes_avx2.h"

#include "cpu/kernels/all.h"

const Kernels avx2_kernels = KERNELS_NAMED("avx2");
#endif
