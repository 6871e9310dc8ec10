/* Runs of steps with neither search nor sums, replayed as CUDA graphs: a step is too short to launch kernel by kernel.
 */
#include "cuda/engine.h"

void gpu_graphs_destroy(Gpu *gpu)
{
    for (int prune = 0; prune < 2; prune++)
        for (int n = 0; n <= MAX_GRAPH_STEPS; n++)
            if (gpu->graphs.of_steps[prune][n])
                cudaGraphExecDestroy(gpu->graphs.of_steps[prune][n]);
    gpu->graphs = (Graphs){.generation = gpu->device.generation};
}

static void queue_each(Gpu *gpu, bool prune_first, int n_steps)
{
    for (int k = 0; k < n_steps; k++)
        gpu_queue_step(gpu, (StepPlan){.prune = prune_first && k == 0});
}

static cudaGraphExec_t capture(Gpu *gpu, bool prune_first, int n_steps)
{
    Device *device = &gpu->device;
    cudaGraph_t graph = NULL;
    cudaGraphExec_t ready = NULL;
    if (!CUDA_CALL(device, cudaStreamBeginCapture(device->streams[LOCAL_STREAM], cudaStreamCaptureModeThreadLocal)))
        return NULL;
    queue_each(gpu, prune_first, n_steps);
    device_note(device, cudaStreamEndCapture(device->streams[LOCAL_STREAM], &graph), "capturing a graph");
    CUDA_CALL(device, cudaGraphInstantiateWithFlags(&ready, graph, cudaGraphInstantiateFlagUseNodePriority));
    if (graph)
        cudaGraphDestroy(graph);
    return ready;
}

void gpu_queue_plain_steps(Gpu *gpu, bool prune_first, int n_steps)
{
    if (is_decomposed(gpu) || gpu->launcher.timing) { /* neither MPI nor timing can be captured */
        queue_each(gpu, prune_first, n_steps);
        return;
    }
    if (gpu->graphs.generation != gpu->device.generation)
        gpu_graphs_destroy(gpu);
    cudaGraphExec_t *graph = &gpu->graphs.of_steps[prune_first][n_steps];
    if (!*graph)
        *graph = capture(gpu, prune_first, n_steps);
    CUDA_CALL(&gpu->device, cudaGraphLaunch(*graph, gpu->device.streams[LOCAL_STREAM]));
}
