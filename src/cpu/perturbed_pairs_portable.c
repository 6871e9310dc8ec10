/* The kernels of perturbed pairs for any processor. */
#include "cpu/kernels/perturbed_pairs.h"

const RowKernels portable_row_kernels = ROW_KERNELS;
