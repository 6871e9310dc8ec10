/* Streams and the events between them. Priorities are ignored, since they promise no order. */
#include "base/memory.h"
#include "tests/emulator/runtime/graph.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { DEFAULT_STREAM = 0, GREATEST_PRIORITY = -5 };

struct CUstream_st {
    bool in_use;
    bool blocking; /* it and the default stream wait for each other */
};

struct CUevent_st {
    bool timed, recorded;
    Mark mark;
    CapturePoint point;
    double time_ms;
};

static struct CUstream_st streams[MAX_STREAMS] = {[DEFAULT_STREAM] = {.in_use = true}};

static int queue_of(cudaStream_t stream)
{
    return stream ? (int)(stream - streams) : DEFAULT_STREAM;
}

/* Checks a stream that is about to be used, and adds the waits that the default stream implies. */
static cudaError_t prepare(int queue)
{
    if (!streams[queue].in_use)
        return failure(cudaErrorInvalidResourceHandle);
    if (streams[queue].blocking && !is_capturing(queue))
        queue_add(queue, (Job){.after = queue_end(DEFAULT_STREAM)});
    for (int other = 0; queue == DEFAULT_STREAM && other < MAX_STREAMS; other++) {
        if (!streams[other].blocking)
            continue;
        if (is_capturing(other))
            return spoil_capture(cudaErrorStreamCaptureImplicit);
        queue_add(queue, (Job){.after = queue_end(other)});
    }
    return cudaSuccess;
}

/* With CUDA_LAUNCH_BLOCKING=1 work runs at once, so that a debugger shows who asked for it. */
static cudaError_t run_if_blocking(int queue)
{
    const char *blocking = getenv("CUDA_LAUNCH_BLOCKING");
    if (blocking && strcmp(blocking, "1") == 0)
        reach(queue_end(queue));
    return cudaSuccess;
}

cudaError_t emulator_submit(cudaStream_t stream, void (*run)(const void *data), const void *data, size_t bytes)
{
    HOLD_DEVICE;
    const int queue = queue_of(stream);
    const Job job = {.run = run, .data = data, .bytes = bytes};
    CUDA_TRY(prepare(queue));
    if (is_capturing(queue))
        return capture_add(queue, job);
    queue_add(queue, job);
    return run_if_blocking(queue);
}

cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest)
{
    if (least)
        *least = 0;
    if (greatest)
        *greatest = GREATEST_PRIORITY;
    return cudaSuccess;
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags)
{
    HOLD_DEVICE;
    for (*stream = streams; *stream < streams + MAX_STREAMS; ++*stream) {
        if (!(*stream)->in_use) {
            **stream = (struct CUstream_st){.in_use = true, .blocking = !(flags & cudaStreamNonBlocking)};
            return cudaSuccess;
        }
    }
    *stream = NULL;
    return failure(cudaErrorMemoryAllocation);
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags, int priority)
{
    (void)priority;
    return cudaStreamCreateWithFlags(stream, flags);
}

cudaError_t cudaStreamDestroy(cudaStream_t stream)
{
    HOLD_DEVICE;
    if (!stream || !stream->in_use)
        return failure(cudaErrorInvalidResourceHandle);
    *stream = (struct CUstream_st){0};
    return cudaSuccess;
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream)
{
    HOLD_DEVICE;
    const int queue = queue_of(stream);
    CUDA_TRY(refuse_in_capture());
    CUDA_TRY(prepare(queue));
    reach(queue_end(queue));
    return cudaSuccess;
}

cudaError_t cudaStreamQuery(cudaStream_t stream)
{
    return cudaStreamSynchronize(stream);
}

cudaError_t cudaDeviceSynchronize(void)
{
    HOLD_DEVICE;
    CUDA_TRY(refuse_in_capture());
    for (int queue = 0; queue < MAX_STREAMS; queue++)
        queue_add(DEFAULT_STREAM, (Job){.after = queue_end(queue)});
    return cudaStreamSynchronize(NULL);
}

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode)
{
    HOLD_DEVICE;
    (void)mode; /* all are taken as the strictest */
    return stream ? capture_begin(queue_of(stream)) : failure(cudaErrorStreamCaptureUnsupported);
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph)
{
    HOLD_DEVICE;
    return capture_end(queue_of(stream), graph);
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t exec, cudaStream_t stream)
{
    HOLD_DEVICE;
    const int queue = queue_of(stream);
    if (!exec)
        return failure(cudaErrorInvalidValue);
    CUDA_TRY(refuse_in_capture());
    CUDA_TRY(prepare(queue));
    graph_replay(exec, queue);
    return run_if_blocking(queue);
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags)
{
    *event = NEW(struct CUevent_st, 1);
    (*event)->timed = !(flags & cudaEventDisableTiming);
    return cudaSuccess;
}

cudaError_t cudaEventCreate(cudaEvent_t *event)
{
    return cudaEventCreateWithFlags(event, cudaEventDefault);
}

cudaError_t cudaEventDestroy(cudaEvent_t event)
{
    HOLD_DEVICE;
    if (!event)
        return failure(cudaErrorInvalidResourceHandle);
    if (event->timed)
        CUDA_TRY(cudaDeviceSynchronize()); /* queued jobs may still point to it */
    free(event);
    return cudaSuccess;
}

static void note_time(const void *data)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    (*(const cudaEvent_t *)data)->time_ms = 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream)
{
    HOLD_DEVICE;
    const int queue = queue_of(stream);
    if (!event)
        return failure(cudaErrorInvalidResourceHandle);
    CUDA_TRY(prepare(queue));
    if (event->timed && !is_capturing(queue))
        CUDA_TRY(emulator_submit(stream, note_time, &event, sizeof(cudaEvent_t)));
    event->recorded = true;
    event->mark = queue_end(queue);
    event->point = capture_point(queue);
    return cudaSuccess;
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags)
{
    HOLD_DEVICE;
    const int queue = queue_of(stream);
    if (!event || flags != 0)
        return failure(cudaErrorInvalidResourceHandle);
    if (!event->recorded)
        return cudaSuccess;
    if (event->point.capture || is_capturing(queue))
        return capture_wait(queue, &event->point);
    CUDA_TRY(prepare(queue));
    queue_add(queue, (Job){.after = event->mark});
    return cudaSuccess;
}

static cudaError_t refuse_if_captured(cudaEvent_t event)
{
    if (!event)
        return failure(cudaErrorInvalidResourceHandle);
    return event->point.capture ? spoil_capture(cudaErrorCapturedEvent) : cudaSuccess;
}

cudaError_t cudaEventSynchronize(cudaEvent_t event)
{
    HOLD_DEVICE;
    CUDA_TRY(refuse_if_captured(event));
    CUDA_TRY(refuse_in_capture());
    reach(event->mark);
    return cudaSuccess;
}

cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t end)
{
    HOLD_DEVICE;
    CUDA_TRY(refuse_if_captured(start));
    CUDA_TRY(refuse_if_captured(end));
    if (!start->timed || !start->recorded || !end->timed || !end->recorded)
        return failure(cudaErrorInvalidResourceHandle);
    if (!is_reached(start->mark) || !is_reached(end->mark))
        return cudaErrorNotReady;
    *milliseconds = (float)(end->time_ms - start->time_ms);
    return cudaSuccess;
}
