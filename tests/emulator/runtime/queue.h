/* Work in order. It runs as late as it legally may, when the host waits for it, and queues that do not wait for each
 * other take turns at random, so that a missing event shows. */
#pragma once
#include "tests/emulator/runtime/runtime.h"

/* The first MAX_STREAMS queues are those of streams, and as many again serve the branches of graphs. */
enum { MAX_STREAMS = 64, N_QUEUES = 2 * MAX_STREAMS };

/* The moment when a queue has done the first n_jobs that it was ever given. */
typedef struct {
    int queue;
    size_t n_jobs;
} Mark;

/* A call of `run` or, without one, a wait for `after`. */
typedef struct {
    void (*run)(const void *data);
    const void *data;
    size_t bytes;
    Mark after;
} Job;

/* Each job in a list owns a copy of its data. */
typedef struct {
    Job *items;
    size_t n, capacity;
} Jobs;

void jobs_add(Jobs *jobs, Job job);
void jobs_destroy(Jobs *jobs);

void queue_add(int queue, Job job);
Mark queue_end(int queue);
bool is_reached(Mark mark);
/* Runs what the mark depends on, and nothing else. */
void reach(Mark mark);
