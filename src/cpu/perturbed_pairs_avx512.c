/* The kernels of perturbed pairs for AVX-512. */
#ifdef __x86_64__
#include "cpu/kernels/perturbed_pairs.h"

const RowKernels avx512_row_kernels = ROW_KERNELS;
#endif
