/* Graphs: the jobs that streams were given during a capture, to be queued again. */
#include "tests/emulator/runtime/graph.h"

#include "base/memory.h"

#include <stdlib.h>

/* The marks of its waits count from the start of the capture. */
struct CUgraph_st {
    int origin;
    Jobs branches[MAX_STREAMS];
};

struct CUgraphExec_st {
    struct CUgraph_st graph;
};

static struct {
    cudaGraph_t graph; /* NULL between captures */
    size_t number;
    bool spoilt;
    CapturePoint ends[MAX_STREAMS];
} capture;

bool is_capturing(int stream)
{
    return capture.graph && capture.ends[stream].capture == capture.number;
}

cudaError_t spoil_capture(cudaError_t code)
{
    capture.spoilt = true;
    return failure(code);
}

cudaError_t refuse_in_capture(void)
{
    return capture.graph ? spoil_capture(cudaErrorStreamCaptureUnsupported) : cudaSuccess;
}

static void enter_capture(int stream)
{
    capture.ends[stream] = (CapturePoint){.capture = capture.number, .stream = stream};
}

cudaError_t capture_begin(int stream)
{
    if (capture.graph)
        return failure(cudaErrorIllegalState);
    lock_device();
    capture.graph = NEW(struct CUgraph_st, 1);
    capture.graph->origin = stream;
    capture.number++;
    capture.spoilt = false;
    enter_capture(stream);
    return cudaSuccess;
}

cudaError_t capture_add(int stream, Job job)
{
    if (capture.spoilt)
        return failure(cudaErrorStreamCaptureInvalidated);
    jobs_add(&capture.graph->branches[stream], job);
    capture.ends[stream].n_jobs[stream]++;
    return cudaSuccess;
}

CapturePoint capture_point(int stream)
{
    return is_capturing(stream) ? capture.ends[stream] : (CapturePoint){0};
}

cudaError_t capture_wait(int stream, const CapturePoint *point)
{
    if (!capture.graph || point->capture != capture.number)
        return spoil_capture(point->capture ? cudaErrorInvalidValue : cudaErrorStreamCaptureIsolation);
    if (!is_capturing(stream))
        enter_capture(stream);
    size_t *n_jobs = capture.ends[stream].n_jobs;
    for (int s = 0; s < MAX_STREAMS; s++)
        n_jobs[s] = MAX(n_jobs[s], point->n_jobs[s]);
    return capture_add(stream, (Job){.after = {point->stream, point->n_jobs[point->stream]}});
}

static void destroy_branches(cudaGraph_t graph)
{
    for (int s = 0; s < MAX_STREAMS; s++)
        jobs_destroy(&graph->branches[s]);
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph)
{
    if (!graph)
        return failure(cudaErrorInvalidValue);
    destroy_branches(graph);
    free(graph);
    return cudaSuccess;
}

cudaError_t capture_end(int stream, cudaGraph_t *graph)
{
    *graph = NULL;
    if (!capture.graph || capture.graph->origin != stream)
        return failure(cudaErrorIllegalState);
    cudaGraph_t captured = capture.graph;
    capture.graph = NULL;
    unlock_device(NULL);
    bool joined = true;
    for (int s = 0; s < MAX_STREAMS; s++)
        joined &= capture.ends[stream].n_jobs[s] == captured->branches[s].n;
    if (capture.spoilt || !joined) {
        cudaGraphDestroy(captured);
        return failure(capture.spoilt ? cudaErrorStreamCaptureInvalidated : cudaErrorStreamCaptureUnjoined);
    }
    *graph = captured;
    return cudaSuccess;
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *exec, cudaGraph_t graph, unsigned long long flags)
{
    if (!graph || (flags & ~(unsigned long long)cudaGraphInstantiateFlagUseNodePriority))
        return failure(cudaErrorInvalidValue);
    *exec = NEW(struct CUgraphExec_st, 1);
    (*exec)->graph.origin = graph->origin;
    for (int s = 0; s < MAX_STREAMS; s++)
        for (size_t j = 0; j < graph->branches[s].n; j++)
            jobs_add(&(*exec)->graph.branches[s], graph->branches[s].items[j]);
    return cudaSuccess;
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t exec)
{
    return cudaGraphDestroy(exec ? &exec->graph : NULL);
}

void graph_replay(cudaGraphExec_t exec, int stream)
{
    const struct CUgraph_st *graph = &exec->graph;
    Mark starts[MAX_STREAMS];
    for (int s = 0; s < MAX_STREAMS; s++)
        starts[s] = queue_end(s == graph->origin ? stream : MAX_STREAMS + s);
    for (int s = 0; s < MAX_STREAMS; s++) {
        for (size_t j = 0; j < graph->branches[s].n; j++) {
            Job job = graph->branches[s].items[j];
            const Mark start = starts[job.after.queue];
            job.after = (Mark){start.queue, start.n_jobs + job.after.n_jobs};
            queue_add(starts[s].queue, job);
        }
    }
}
