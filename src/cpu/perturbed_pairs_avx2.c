/* The kernels of perturbed pairs for AVX2. */
#ifdef __x86_64__
#include "cpu/kernels/perturbed_pairs.h"

const RowKernels avx2_row_kernels = ROW_KERNELS;
#endif
