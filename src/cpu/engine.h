/* The CPU back end's state, and its parts. */
#pragma once
#include "cpu/chains.h"
#include "cpu/kernels.h"
#include "cpu/sites.h"
#include "cpu/trial.h"
#include "model/force_weights.h"
#include "physics/fault.h"

typedef enum {
    STAGE_SEARCH,
    STAGE_PRUNE,
    STAGE_IMAGES,
    STAGE_PAIRS,
    STAGE_BONDED,
    STAGE_SPREAD,
    STAGE_SOLVE,
    STAGE_GATHER,
    STAGE_UPDATE,
    STAGE_MESSAGES,
    STAGE_PERTURBED,
    STAGE_PULL,
    N_STAGES
} Stage;

struct Engine {
    const Setup *setup;
    Ranks *ranks;
    Domain *domain;
    const Kernels *kernels;
    int n_shares;
    bool reproducible;

    int64_t step, last_search;
    Box searched_box; /* with the positions of LocalAtoms, the last sound structure */
    Globals globals;
    Noise noise;
    Atoms atoms;
    Images images;
    PairList list;
    Terms terms;
    CpuChains *chains;
    CpuSites *sites;
    Mesh mesh;
    ForceBuffers buffers;
    Trial trial, rehearsal;
    EnergyGroups energy_groups;
    struct CpuDescent *descent;
    Lambdas lambdas;         /* of this step */
    LambdaSums *lambda_sums; /* of each share */
    /* Each is NULL where the run has no such thing. */
    struct CpuPerturbedPairs *perturbed_pairs;
    struct CpuPerturbedTerms *perturbed_terms;
    struct CpuPerturbedMotion *perturbed_motion;
    struct CpuPull *pull;

    Sums *sums; /* of each share */
    double *group_sums;
    int32_t *failed_slot; /* of each share */
    Position *sent;
    Vec3 *returned, *staged;
    size_t sent_capacity, returned_capacity;

    double stage_start_s, stage_s[N_STAGES];
    int64_t stage_calls[N_STAGES], stage_last_step[N_STAGES];
};

/* engine.c */
void cpu_end_stage(Engine *e, Stage stage);         /* charges it the time since the last call; it counts once a step */
Scene cpu_scene(Engine *e);                         /* without a drive */
Status cpu_check(Engine *e, Fault own, Error *err); /* fails on all ranks if any has a fault */
/* Adds to `total` the first n doubles of each share's record, in the order of the shares. */
void cpu_add_shares(const Engine *e, const void *of_shares, size_t share_bytes, size_t n, double *total);
void cpu_gather_for_user(Engine *e, const void *by_slot, size_t item_bytes, void *all);

typedef struct {
    bool prune, energy; /* the latter adds to Engine.sums */
    ForceWeights weights;
    Measure measure; /* adds to Engine.lambda_sums; only with `energy` and plain weights */
} ForcePass;

/* forces.c. One of the first two comes before the third. */
Status cpu_search(Engine *e, Error *err); /* the next pass must prune */
void cpu_exchange_positions(Engine *e);
/* Sets Atoms.force. Forces on virtual sites end up spread, but for four-site water. A fault is that of one rank, which
 * keeps up its exchanges. */
Fault cpu_find_forces(Engine *e, ForcePass pass);
/* After a pass of plain weights: changes the forces to those of `weights`. */
void cpu_reweigh_forces(Engine *e, ForceWeights weights);

/* alchemy.c */
void cpu_alchemy_follow_step(Engine *e);
void cpu_alchemy_report(Engine *e, Snapshot *snapshot); /* collective */

/* step.c */
Status cpu_do_step(Engine *e, int wants, Snapshot *snapshot, Error *err);

/* energy_groups.c. With fewer than two groups, these do nothing. */
void cpu_energy_groups_sum(Engine *e);                        /* between forces and update; collective */
void cpu_energy_groups_report(Engine *e, Snapshot *snapshot); /* which has its observables */
