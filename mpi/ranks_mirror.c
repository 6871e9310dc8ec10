/* A lone process that stands for mirrored ranks, and the time that their messages would take. */
#include "mpi/ranks_inside.h"
#include "physics/mirror.h"

#include <math.h>
#include <omp.h>

void ranks_mirror(Ranks *ranks, const Link *link)
{
    ranks->mirror = link;
    ranks->count = N_MIRRORED;
    ranks->count_on_node = link->in_node ? N_MIRRORED : 1;
    ranks->cuda_aware = true;
}

const Link *ranks_mirror_link(const Ranks *ranks)
{
    return ranks->mirror;
}

double mirror_send(Ranks *ranks, size_t bytes)
{
    ranks->link_free_s = fmax(ranks->link_free_s, omp_get_wtime()) + (double)bytes / ranks->mirror->bytes_per_s;
    return ranks->link_free_s + ranks->mirror->latency_s;
}

void mirror_wait_until(double end_s)
{
    while (omp_get_wtime() < end_s)
        ;
}

/* By recursive doubling. */
void mirror_collective(const Ranks *ranks, size_t bytes)
{
    for (int n = 1; n < ranks->count; n *= 2)
        mirror_wait_until(omp_get_wtime() + link_time_s(ranks->mirror, (double)bytes));
}
