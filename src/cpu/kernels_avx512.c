/* The kernels for AVX-512. */
#ifdef __x86_64__
#include "cpu/kernels/lanes_avx512.h"

#include "cpu/kernels/all.h"

const Kernels avx512_kernels = KERNELS_NAMED("avx512");
#endif
