/* The kernels for any processor. */
#include "cpu/kernels/lanes_portable.h"

#include "cpu/kernels/all.h"

const Kernels portable_kernels = KERNELS_NAMED("portable");
