/* The kernels that end a step which sums over atoms. */
#pragma once
#include "update.h"

typedef struct {
    int work;
    int64_t step;
    float cutoff_nm;
    const Coupling *coupling;
    Sums *stripes, *total;
    Outcome *outcome;
    Geometry *geometry;
    Rescaling *rescaling;
} CouplingArgs;

/* A thread for each of N_SUMS, which clears the stripes; one thread. */
EXPORTED const Kernel total_sums_kernel, couple_kernel;
