/* Work that is replayed as CUDA graphs, since a step is too short to launch kernel by kernel.
 *
 * With one rank, a graph is a run of steps without a search. With several, it is one stream's part of a
 * step: CUDA may put the branches of a graph in any order, and two ranks could then wait for each other's flags. */
#include "base/memory.h"
#include "cuda/engine.h"

#include <stdlib.h>

static void discard(cudaGraphExec_t *graph)
{
    if (*graph)
        cudaGraphExecDestroy(*graph);
    *graph = NULL;
}

void gpu_graphs_outdate_lanes(Gpu *gpu)
{
    for (int k = 0; k < N_LANE_GRAPHS; k++)
        gpu->graphs.of_lanes[k].is_current = false;
}

static void discard_runs(Gpu *gpu)
{
    while (gpu->graphs.n_runs > 0)
        discard(&gpu->graphs.of_runs[--gpu->graphs.n_runs].graph);
}

void gpu_graphs_destroy(Gpu *gpu)
{
    discard_runs(gpu);
    free(gpu->graphs.of_runs);
    for (int k = 0; k < N_LANE_GRAPHS; k++)
        discard(&gpu->graphs.of_lanes[k].graph);
}

static void follow_addresses(Gpu *gpu)
{
    if (gpu->graphs.generation == gpu->device.generation)
        return;
    gpu->graphs.generation = gpu->device.generation;
    discard_runs(gpu);
    gpu_graphs_outdate_lanes(gpu);
}

static bool begin_capture(Device *device, StreamRole stream)
{
    return CUDA_CALL(device, cudaStreamBeginCapture(device->streams[stream], cudaStreamCaptureModeThreadLocal));
}

/* Whether new arguments could be put into an old graph, which is far quicker than making one. */
static bool update(cudaGraphExec_t old, cudaGraph_t graph)
{
#if CUDART_VERSION >= 12000
    cudaGraphExecUpdateResultInfo why_not;
    if (old && graph && cudaGraphExecUpdate(old, graph, &why_not) == cudaSuccess)
        return true;
    cudaGetLastError(); /* a refusal is an answer, and must not linger */
#endif
    (void)old, (void)graph;
    return false;
}

static void end_capture(Device *device, StreamRole stream, cudaGraphExec_t *ready)
{
    cudaGraph_t graph = NULL;
    device_note(device, cudaStreamEndCapture(device->streams[stream], &graph), "capturing a graph");
    if (!update(*ready, graph)) {
        discard(ready);
        CUDA_CALL(device, cudaGraphInstantiateWithFlags(ready, graph, cudaGraphInstantiateFlagUseNodePriority));
    }
    if (graph)
        cudaGraphDestroy(graph);
}

static bool same_step(StepPlan a, StepPlan b)
{
    return a.prune == b.prune && a.stage == b.stage && a.groups == b.groups && a.shows_forces == b.shows_forces &&
           a.rehearses == b.rehearses && a.is_odd == b.is_odd && a.work == b.work && a.shown_work == b.shown_work &&
           a.measure == b.measure && a.weights.slow == b.weights.slow && a.since_closing == b.since_closing;
}

/* NULL the first time, since many runs come only once; that is also when steps allocate. */
static RunGraph *graph_of_run(Graphs *graphs, const StepRun *run)
{
    for (size_t k = 0; k < graphs->n_runs; k++) {
        const StepRun *known = &graphs->of_runs[k].run;
        int n_same = 0;
        while (known->n == run->n && n_same < run->n && same_step(known->steps[n_same], run->steps[n_same]))
            n_same++;
        if (n_same == run->n)
            return &graphs->of_runs[k];
    }
    if (graphs->n_runs < MAX_RUN_GRAPHS) {
        RESERVE(graphs->of_runs, graphs->run_capacity, graphs->n_runs + 1);
        graphs->of_runs[graphs->n_runs++] = (RunGraph){*run, NULL};
    }
    return NULL;
}

static void queue_each(Gpu *gpu, const StepRun *run)
{
    for (int k = 0; k < run->n; k++)
        gpu_queue_step(gpu, run->steps[k]);
}

void gpu_queue_run(Gpu *gpu, const StepRun *run)
{
    Device *device = &gpu->device;
    follow_addresses(gpu);
    RunGraph *known = is_decomposed(gpu) || gpu->launcher.timing ? NULL : graph_of_run(&gpu->graphs, run);
    if (!known) {
        queue_each(gpu, run);
        return;
    }
    if (!known->graph && begin_capture(device, LOCAL_STREAM)) {
        queue_each(gpu, run);
        end_capture(device, LOCAL_STREAM, &known->graph);
    }
    CUDA_CALL(device, cudaGraphLaunch(known->graph, device->streams[LOCAL_STREAM]));
}

void gpu_replay(Gpu *gpu, cudaGraphExec_t *graph, void (*queue)(Gpu *))
{
    Device *device = &gpu->device;
    if (!*graph && begin_capture(device, LOCAL_STREAM)) {
        queue(gpu);
        end_capture(device, LOCAL_STREAM, graph);
    }
    CUDA_CALL(device, cudaGraphLaunch(*graph, device->streams[LOCAL_STREAM]));
}

static LaneGraph *current_lane(Gpu *gpu, StreamRole lane, ForcePass pass)
{
    follow_addresses(gpu);
    LaneGraph *own = &gpu->graphs.of_lanes[(lane * 2 + pass.prune) * 2 + (pass.weights.slow != 0.0f)];
    if (!own->is_current && begin_capture(&gpu->device, lane)) {
        gpu_queue_lanes(gpu, lane, lane, pass);
        end_capture(&gpu->device, lane, &own->graph);
        *own = (LaneGraph){own->graph, true, lane, pass};
    }
    return own;
}

void gpu_replay_lane(Gpu *gpu, StreamRole lane, ForcePass pass)
{
    CUDA_CALL(&gpu->device, cudaGraphLaunch(current_lane(gpu, lane, pass)->graph, gpu->device.streams[lane]));
}

void gpu_capture_lanes(Gpu *gpu)
{
    for (const LaneGraph *own = gpu->graphs.of_lanes; own < gpu->graphs.of_lanes + N_LANE_GRAPHS; own++)
        if (own->graph)
            current_lane(gpu, own->lane, own->pass);
}
