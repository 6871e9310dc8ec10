/* Work in order, run late. */
#include "tests/emulator/runtime/queue.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* The counts are of all the jobs that the queue was ever given. */
typedef struct {
    Jobs jobs; /* from number n_dropped on */
    size_t n_dropped, n_done, n_due;
} Queue;

static Queue queues[N_QUEUES];

void jobs_add(Jobs *jobs, Job job)
{
    job.data = job.bytes > 0 ? memcpy(allocate(1, job.bytes), job.data, job.bytes) : NULL;
    RESERVE(jobs->items, jobs->capacity, jobs->n + 1);
    jobs->items[jobs->n++] = job;
}

void jobs_destroy(Jobs *jobs)
{
    for (size_t j = 0; j < jobs->n; j++)
        free((void *)jobs->items[j].data);
    free(jobs->items);
    *jobs = (Jobs){0};
}

Mark queue_end(int queue)
{
    return (Mark){queue, queues[queue].n_dropped + queues[queue].jobs.n};
}

void queue_add(int queue, Job job)
{
    jobs_add(&queues[queue].jobs, job);
}

bool is_reached(Mark mark)
{
    return queues[mark.queue].n_done >= mark.n_jobs;
}

static void make_due(Mark mark)
{
    Queue *queue = &queues[mark.queue];
    while (queue->n_due < mark.n_jobs) {
        const Job *job = &queue->jobs.items[queue->n_due++ - queue->n_dropped];
        if (!job->run)
            make_due(job->after);
    }
}

static bool run_next_job(Queue *queue)
{
    if (queue->n_done == queue->n_due)
        return false;
    const Job *job = &queue->jobs.items[queue->n_done - queue->n_dropped];
    if (job->run)
        job->run(job->data);
    else if (!is_reached(job->after))
        return false;
    if (++queue->n_done == queue->n_dropped + queue->jobs.n) {
        jobs_destroy(&queue->jobs);
        queue->n_dropped = queue->n_done;
    }
    return true;
}

/* Queues keep a random ranking for several jobs, so that one can get far ahead of another. */
void reach(Mark mark)
{
    enum { MEAN_JOBS_A_RANKING = 16 };
    int ranking[N_QUEUES], n = 0;
    make_due(mark);
    for (int q = 0; q < N_QUEUES; q++)
        if (queues[q].n_done < queues[q].n_due)
            ranking[n++] = q;
    for (bool shuffle = true; !is_reached(mark); shuffle = random_below(MEAN_JOBS_A_RANKING) == 0) {
        for (int r = 1; shuffle && r < n; r++) {
            const int other = (int)random_below(r + 1), moved = ranking[other];
            ranking[other] = ranking[r];
            ranking[r] = moved;
        }
        for (int r = 0; r < n; r++)
            if (run_next_job(&queues[ranking[r]]))
                break;
    }
}
