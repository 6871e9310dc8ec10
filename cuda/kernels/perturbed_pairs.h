/* The list of the pairs of perturbed atoms, and the kernels that build and use it.
 *
 * A warp takes a row: one perturbed atom, and a partner for each lane. The atom stands in for the partners that its
 * last row lacks. A pair is listed once, and acts through its nearest image. */
#pragma once
#include "energy_groups.h"
#include "lambda.h"
#include "physics/perturbed_pair.h"

typedef struct {
    Partner *owners, *partners; /* of the rows */
    uint32_t *n_rows;           /* that the search needs, whether or not there is room; zero before it */
    uint32_t capacity;
} PerturbedList;

typedef struct {
    PerturbedList list;
    PerturbedTables tables;
    float radius_nm;
    SortArgs sorted;
} PerturbedSearchArgs;

EXPORTED const Kernel perturbed_search_kernel; /* a block for each perturbed atom */

typedef struct {
    PerturbedList list;
    PerturbedTables tables;
    SoftCore core;
    float per_cutoff_nm;
    const Geometry *geometry;
    const LambdasNow *now;
    const LambdaPath *path;
    Slots slots;
    ForceTiers tiers;
    float weight; /* of the forces */
    Measure measure;
    Stripes sums, lambda_sums;
    GroupTable groups;
} PerturbedPairArgs;

/* A warp for each row that there is room for. */
EXPORTED const Kernel perturbed_pair_kernels[2]; /* without and with energies */
EXPORTED const Kernel perturbed_group_pairs_kernel;
