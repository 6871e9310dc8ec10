/* The kernels of the bonded terms that differ between states A and B. They are few, so a thread looks up its term's
 * atoms by id, and a search has nothing to prepare. */
#pragma once
#include "atoms.h"
#include "lambda.h"
#include "physics/perturbed_term.h"

typedef struct {
    int32_t n, n_acting; /* as in PerturbedTermPlan */
    int32_t n_home;
    const PerturbedTerm *terms;
    const TermStates *states;
    const int32_t *slot_of_id;
    const Site *site;
    const Geometry *geometry;
    const LambdasNow *now;
    SoftCore core;

    Force *force;
    ForceTiers tiers;
    float weights[N_TERM_KINDS];
    Stripes sums;

    Stripes lambda_sums; /* without values unless it measures */
    const LambdaPath *path;

    uint32_t *n_taken;
    int n_groups;
    const uint8_t *group_of_id;
} PerturbedTermArgs;

/* Where a thread takes a term. The first two are for pairs alone, and for all kinds. */
EXPORTED const Kernel perturbed_terms_kernels[2][2]; /* without and with energy */
EXPORTED const Kernel count_perturbed_terms_kernel;
EXPORTED const Kernel perturbed_terms_by_group_kernel; /* `sums` are those of the groups */

/* A warp for each WARP_SIZE terms and each state of the path. */
EXPORTED const Kernel foreign_terms_kernel;
