/* The capture of streams into a graph. There is one capture at a time. Streams are named by their queues. */
#pragma once
#include "tests/emulator/runtime/queue.h"

/* How many jobs of each stream come before a point in a capture. */
typedef struct {
    size_t capture; /* which one, from 1; 0 for a point outside any */
    int stream;
    size_t n_jobs[MAX_STREAMS];
} CapturePoint;

bool is_capturing(int stream);
/* During a capture, spoils it and fails. */
cudaError_t refuse_in_capture(void);
cudaError_t spoil_capture(cudaError_t code);

cudaError_t capture_begin(int stream);
cudaError_t capture_add(int stream, Job job);
CapturePoint capture_point(int stream);
/* Draws the stream into the capture, if it is not in it yet. */
cudaError_t capture_wait(int stream, const CapturePoint *point);
cudaError_t capture_end(int stream, cudaGraph_t *graph);

void graph_replay(cudaGraphExec_t exec, int stream);
