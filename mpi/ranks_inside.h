/* The inside of Ranks, for its own parts alone to include. */
#pragma once
#include "base/memory.h"
#include "mpi/ranks.h"

#include <mpi.h>

/* MPICH's MPI_STATUSES_IGNORE is the address 1, which GCC takes for an array of no statuses. */
#if defined(MPICH) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wstringop-overflow"
#endif

typedef struct {
    MPI_Request *requests;
    size_t n, capacity;
    double arrival_s; /* among mirrored ranks */
} Pending;

struct Ranks {
    bool uses_mpi, cuda_aware;
    MPI_Comm comm;
    int count, index, count_on_node, index_on_node;
    int *node; /* of each rank, named by its first rank */
    Seat seat;
    Pending pending[N_CHANNELS], alarms;
    int alarm, n_alarms_raised, n_alarms_heard;
    int levels[N_ALARM_LEVELS]; /* stay in place while they are sent */
    const Link *mirror;
    double link_free_s;
};

static inline bool has_others(const Ranks *ranks)
{
    return ranks->count > 1 && !ranks->mirror;
}

static inline MPI_Request *next_request(Pending *pending)
{
    pending->requests = reserve(pending->requests, &pending->capacity, pending->n + 1, sizeof(MPI_Request));
    return &pending->requests[pending->n++];
}

/* Among mirrored ranks. Times are those of omp_get_wtime. */
double mirror_send(Ranks *ranks, size_t bytes); /* returns the time of arrival */
void mirror_wait_until(double end_s);
void mirror_collective(const Ranks *ranks, size_t bytes); /* takes as long as one; a lone real rank may call it too */
