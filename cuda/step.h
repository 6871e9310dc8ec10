/* How time steps are queued. */
#pragma once
#include "cuda/device.h"
#include "cuda/pairs.h"
#include "model/force_weights.h"

/* All that tells one step from another. It holds no step number, so that equal plans can share a graph. */
typedef struct {
    bool prune;
    bool stage;  /* between forces and update */
    bool groups; /* sums the energies of energy groups, if there are any */
    bool shows_forces, rehearses;
    bool is_odd;          /* counted from the search */
    int work, shown_work; /* the latter is added for the output alone */
    Measure measure;
    ForceWeights weights;
    int64_t since_closing; /* steps since the last one that close_step saw, if it is to see this one */
} StepPlan;

enum { MAX_RUN_STEPS = 25, MAX_RUN_GRAPHS = 256 };

/* Steps in a row, without a search between them. */
typedef struct {
    int n;
    StepPlan steps[MAX_RUN_STEPS];
} StepRun;

typedef struct {
    StepRun run;
    cudaGraphExec_t graph; /* NULL until it is wanted a second time */
} RunGraph;

/* One evaluation, which adds to the forces. */
typedef struct {
    bool prune, energy;
    ForceWeights weights;
    bool is_rare;    /* not worth a graph */
    bool is_repeat;  /* within its step */
    Measure measure; /* adds to GpuAlchemy.sums; only with `energy` and plain weights */
} ForcePass;

typedef struct {
    cudaGraphExec_t graph;
    bool is_current; /* a search outdates it */
    StreamRole lane;
    ForcePass pass;
} LaneGraph;

/* One for each stream, for whether the step prunes, and for whether it has the slow forces. */
enum { N_LANE_GRAPHS = N_STREAMS * 2 * 2 };

typedef struct {
    RunGraph *of_runs;
    size_t n_runs, run_capacity;
    unsigned generation;
    LaneGraph of_lanes[N_LANE_GRAPHS]; /* with several ranks */
} Graphs;

/* step.c */
void gpu_queue_forces(Gpu *gpu, ForcePass pass); /* those on virtual sites end up spread, but for four-site water */
void gpu_queue_step(Gpu *gpu, StepPlan plan);

/* lanes.c: the work on the nonlocal and the mesh stream, but for spreading */
void gpu_queue_pairs(Gpu *gpu, Locality locality, ForcePass pass);
void gpu_queue_lanes(Gpu *gpu, StreamRole first, StreamRole last, ForcePass pass);

/* graphs.c */
void gpu_queue_run(Gpu *gpu, const StepRun *run);
void gpu_replay(Gpu *gpu, cudaGraphExec_t *graph, void (*queue)(Gpu *)); /* which it captures, if there is none */
void gpu_replay_lane(Gpu *gpu, StreamRole lane, ForcePass pass);
void gpu_capture_lanes(Gpu *gpu); /* ahead of their use */
void gpu_graphs_outdate_lanes(Gpu *gpu);
void gpu_graphs_destroy(Gpu *gpu);
