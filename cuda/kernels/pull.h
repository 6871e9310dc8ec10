/* The kernels of the pull code. Sums are added up in a fixed order, so they repeat bit for bit. */
#pragma once
#include "atoms.h"
#include "faults.h"
#include "lambda.h"
#include "physics/pull_constraint.h"

/* With the steps that the update has counted since the search, it gives the step. So nothing else need count them. */
typedef struct {
    int64_t search_step;
    double t0_ps;
} PullClock;

/* What follows a round of sums. */
typedef enum { THEN_NOTHING, THEN_CENTRES, THEN_COORDINATES, THEN_CONSTRAINTS, N_PULL_SEQUELS } PullSequel;

typedef struct {
    PullWork work;
    PullRound round;
    PullClock *clock;
    int32_t steps_ahead; /* 1 if the update has counted this step */
    float *chunk_sums;
    uint32_t *n_summed; /* chunks; 0 between kernels */
    const Geometry *geometry;
    const LambdasNow *lambdas; /* or NULL */
    Slots slots;
    ForceTiers tiers;
    Stripes sums, lambda_sums;
    bool tallies, measures; /* adds to the former, and to the latter */
    bool needs_velocities;
    float weight;
    FaultLog faults;
} PullArgs;

typedef struct {
    PullWork work;
    PullClock *clock, now;
    const int32_t *slot_of_id;
    int32_t n_home;
    const Site *site;
} PullLinkArgs;

typedef struct {
    const HeldAtom *held;
    const PullLever *levers;
    const Dvec3 *shifts, *pushes;
    const int32_t *slot_of_id;
    int32_t n_held, n_home;
    const Geometry *geometry;
    Slots slots;
    Drive drive;
    Stripes sums;
    bool adds_sums;
} PullShiftArgs;

EXPORTED const Kernel link_pull_kernel; /* a thread for each member and each body */
/* A block for each chunk of the round. The last to finish adds up the bodies, and does the sequel. */
EXPORTED const Kernel sum_bodies_kernels[N_PULL_SEQUELS];
/* One block, for a sequel that has to wait for the sum over the ranks. */
EXPORTED const Kernel pull_sequel_kernels[N_PULL_SEQUELS];
EXPORTED const Kernel pull_atoms_kernel;  /* a block for each chunk */
EXPORTED const Kernel shift_atoms_kernel; /* a thread for each held atom */
