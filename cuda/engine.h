/* The CUDA back end's state, and its parts. Each part keeps the arguments of its kernels, with the arrays that it owns;
 * what it borrows from another part is filled in at each launch. */
#pragma once
#include "cuda/alchemy.h"
#include "cuda/bonded.h"
#include "cuda/cells.h"
#include "cuda/chains.h"
#include "cuda/descent.h"
#include "cuda/dynamics.h"
#include "cuda/energy_groups.h"
#include "cuda/exchange.h"
#include "cuda/kernels/halo.h"
#include "cuda/kernels/mesh.h"
#include "cuda/kernels/repartition.h"
#include "cuda/launch.h"
#include "cuda/mesh.h"
#include "cuda/pairs.h"
#include "cuda/sites.h"
#include "cuda/step.h"
#include "cuda/trial.h"
#include "mpi/domain.h"
#include "mpi/explosion.h"

#include <cufft.h>

/* What a search leaves for the host to read. */
typedef struct {
    Survey survey;
    SortFindings sort;
    ListSize lists[N_LOCALITIES];
    uint32_t n_terms[N_TERM_KINDS];
    uint32_t n_perturbed_rows, n_perturbed_terms;
    int32_t n_steps, has_large_forces; /* since the search; see FaultLog and ForceTiers */
} Findings;

/* All that the host reads regularly, so that one copy fetches it. */
typedef struct {
    Outcome outcome;
    Findings findings;
    Globals begun; /* of the last step that was staged */
} Report;

/* The home atoms at the last search that went well. */
typedef struct {
    Placed *placed; /* it takes turns with the sort's */
    int32_t n_home;
    Box box;
} SoundAtoms;

typedef struct {
    SortArgs args;
    CellSizes cell_sizes;
    void *scan_scratch;
} Sorter;

typedef struct {
    const Kernel *kernel;
    Piece *pieces;
    size_t n_blocks;
    RemapArgs args;
} RemapSide;

/* A Remap between devices. One that was never prepared does nothing. */
typedef struct {
    Exchange exchange;
    RemapSide packing, unpacking;
} GridMove;

enum { FORWARD_PLAN, BACKWARD_PLAN, LINES_PLAN, N_PLANS };

typedef struct {
    SolveArgs args;
    /* With neither of these, cuFFT does all the transforms. */
    const PlaneFlavour *fused;
    bool travelling;
    LinesArgs lines[N_TRANSFORM_PARTS];
    cufftHandle plans[N_PLANS];
    int n_plans;
    GridMove to_pencils, to_planes;
} Transforms;

typedef struct {
    float *charge, *potential; /* of the brick, which with one rank is the slab */
    int n_grids;               /* in each of these: two where charges change with lambda */
    size_t grid_gap;           /* floats from one to the next */
    const PerturbedCharge *perturbed;
    int32_t n_perturbed;
    float charge_quanta;
    bool early; /* its kernels overlap */
    GridMove to_slabs, to_bricks;
} Mesh;

typedef enum { POSITIONS, FORCES } HaloCargo;

typedef struct {
    Exchange exchanges[2];    /* by cargo */
    int32_t *sent, *received; /* the slots of the items; until the sort, the former holds ids */
} Halo;

typedef struct {
    RepartitionArgs args;
    Reader *readers;
    Route route; /* after a repartition, the halo's */
    Exchange travellers, requests;
    int *pinned_counts;
    Position *pinned_sample;
    int32_t n_sampled;
} Repartition;

/* Within a node, two exchanges take turns, each being the other's answer. */
typedef struct {
    Exchange exchanges[2];
    int turn;
    double *pinned;
} RankSums;

typedef enum {
    STEP_BEGINS,
    POSITIONS_BEGIN,
    POSITIONS_END,
    FORCES_BEGIN,
    FORCES_END,
    LOCAL_BEGINS,
    LOCAL_ENDS,
    MESH_ENDS,
    N_STEP_MARKS
} StepMark;

typedef struct {
    cudaEvent_t events[N_STEP_MARKS];
    bool recording, pending;
    int64_t n_steps;
    Overlap sum;
} OverlapMeter;

struct Gpu {
    const Setup *setup;
    Ranks *ranks;
    Domain *domain;
    Device device;
    Peers peers;
    Launcher launcher;
    Traits traits;
    bool reproducible;
    int n_sharing; /* as in EngineOptions */
    EngineMemory memory;
    int64_t step, last_search;

    Geometry *geometry;
    Stripes stripes;
    ForceTiers force_tiers;
    FaultLog faults;
    SoundAtoms sound;
    Report *report, *pinned_report;

    Sorter sorter;
    Pairs pairs;
    BondedTerms bonded;
    Mesh mesh;
    Transforms transforms;
    Dynamics dynamics;
    GpuDescent descent;
    GpuChains chains;
    GpuSites sites;
    Halo halo;
    Repartition repartition;
    RankSums rank_sums;
    OverlapMeter overlap;
    Graphs graphs;
    Trial trial, rehearsal;
    GpuEnergyGroups energy_groups;
    GpuAlchemy alchemy;
    /* Each is NULL where the run has no such thing. */
    struct GpuPerturbedPairs *perturbed_pairs;
    struct GpuPerturbedTerms *perturbed_terms;
    struct GpuPerturbedMotion *perturbed_motion;
    struct GpuPull *pull;
};

static inline bool is_decomposed(const Gpu *gpu)
{
    return ranks_count(gpu->ranks) > 1;
}

static inline Witness gpu_witness(Gpu *gpu)
{
    return (Witness){&cuda_backend, (Engine *)gpu, gpu->setup, gpu->ranks};
}

/* sort.c */
void gpu_sort_load(Gpu *gpu);
void gpu_sort_resize(Gpu *gpu, Census census, int32_t n_kept); /* the first n_kept atoms of the stage stay */
void gpu_sort_receive_atoms(Gpu *gpu);                         /* from LocalAtoms to the stage */
void gpu_sort_atoms(Gpu *gpu);                                 /* from the stage to slots and clusters */

/* transforms.c; on a rank without a slab, these do nothing */
void gpu_transforms_load(Gpu *gpu);
void gpu_transforms_connect(Gpu *gpu); /* collective */
void gpu_transforms_tabulate(Gpu *gpu);
void gpu_transforms_queue(Gpu *gpu, TransformPart part, Grids grids, bool energy);
void gpu_transforms_destroy(Gpu *gpu);

/* remap.c, on the mesh stream */
typedef enum { CHARGE, WAVES, POTENTIAL } GridCargo;
typedef struct {
    void *points;
    int size[3];
} GridArray;
void gpu_remap_prepare(Gpu *gpu, GridMove *move, const Remap *remap, GridCargo cargo, GridArray from, GridArray to);
/* For kernels that pack and unpack waves themselves. The blocks are a side of the exchange's Remap. */
const LineStop *gpu_remap_stops(Gpu *gpu, const GridBlock *blocks, int n_blocks, const Leg *legs, int axis);
void gpu_remap_launch(Gpu *gpu, RemapSide *side);

/* halo.c, all on the nonlocal stream */
void gpu_halo_prepare(Gpu *gpu, const Route *route);
void gpu_halo_link(Gpu *gpu); /* after a sort */
Exchange *gpu_halo_pack(Gpu *gpu, HaloCargo cargo);
void gpu_halo_unpack(Gpu *gpu, HaloCargo cargo);
void gpu_halo_destroy(Gpu *gpu);

/* repartition.c */
void gpu_repartition_load(Gpu *gpu);
Status gpu_repartition(Gpu *gpu, Error *err); /* from slots to the stages of all ranks */
void gpu_repartition_destroy(Gpu *gpu);

/* sums.c */
void gpu_sums_load(Gpu *gpu);
void gpu_sums_fit_tiers(Gpu *gpu, size_t n_slots);
void gpu_settle_forces(Gpu *gpu); /* of the home atoms, after all else that adds to them */
/* Adds up each field over the stripes and the ranks. `fetched` is room on the host for all stripes. */
void gpu_total_stripes(Gpu *gpu, Stripes stripes, size_t n_stripes, double *fetched, double *total);

/* rank_sums.c */
void gpu_rank_sums_connect(Gpu *gpu);                   /* collective */
void gpu_sum_ranks(Gpu *gpu, double *values, size_t n); /* on the device, in place, on the local stream */
void gpu_rank_sums_destroy(Gpu *gpu);

/* overlap.c */
void gpu_overlap_begin(Gpu *gpu); /* a step */
void gpu_overlap_mark(Gpu *gpu, StepMark mark, StreamRole stream);
void gpu_overlap_collect(Gpu *gpu); /* when the device is idle */
void gpu_overlap_destroy(Gpu *gpu);

/* need.c */
void gpu_explain_need(Gpu *gpu); /* if the device is out of memory */

/* failure.c */
Status gpu_read_report(Gpu *gpu, Error *err); /* waits for the device, and fails on all ranks if anything went wrong */
void gpu_keep_sound(Gpu *gpu);                /* the atoms of a search that has gone well */
bool gpu_show_last_sound(Gpu *gpu, Snapshot *snapshot);

/* search.c */
Status gpu_search(Gpu *gpu, Error *err);
