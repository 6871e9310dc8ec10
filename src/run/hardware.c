/* Chooses what a rank computes on. */
#include "run/hardware.h"
#include "base/memory.h"
#include "mpi/ranks.h"

#include <limits.h>
#include <omp.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool choose_backend(const Backend **backend, const Options *options, Ranks *ranks, Remarks *remarks)
{
    *backend = &cpu_backend;
    if (options->device == DEVICE_CPU && options->gpus.n > 0)
        error_cause(remarks_add(remarks, NOTE), NO_ORIGIN, "-gpu_id has no effect with -nb cpu");
    if (options->device == DEVICE_CPU)
        return false;
#ifdef TARN_CUDA
    if (options->command == COMMAND_CHECK)
        return true;
#endif
    Error why_not = {0};
    if (ranks_agree(ranks, find_gpu(backend, &why_not), &why_not) == OK)
        return true;
    *backend = &cpu_backend;
    const char *demand = options->device == DEVICE_GPU ? "-nb gpu" : options->gpus.n > 0 ? "-gpu_id" : NULL;
    if (!demand) {
        error_cause(remarks_add(remarks, NOTE), NO_ORIGIN, "no GPU is used: %s", why_not.cause);
    } else {
        Error *problem = remarks_add(remarks, PROBLEM);
        error_cause(problem, NO_ORIGIN, "%s cannot be honoured: %s", demand, why_not.cause);
        error_cure(problem, "%s", why_not.cure[0] ? why_not.cure : "leave that out to run on the CPU");
    }
    return false;
}

typedef struct {
    char host[HOST_NAME_MAX + 1];
    cpu_set_t cores;
} Placement;

/* Counts this rank too. Launchers bind ranks to a core, to a socket or not at all, so only the masks can tell. */
static int ranks_on_same_cores(Ranks *ranks)
{
    Placement mine = {0}, *all = NEW(Placement, ranks_count(ranks));
    gethostname(mine.host, sizeof mine.host - 1);
    if (sched_getaffinity(0, sizeof mine.cores, &mine.cores) != 0) /* more cores than a cpu_set_t holds */
        CPU_SET(0, &mine.cores);
    ranks_share(ranks, &mine, sizeof mine, all);
    int n = 0;
    for (int r = 0; r < ranks_count(ranks); r++) {
        CPU_AND(&all[r].cores, &all[r].cores, &mine.cores);
        n += strcmp(all[r].host, mine.host) == 0 && CPU_COUNT(&all[r].cores) > 0;
    }
    free(all);
    return MAX(n, 1);
}

int choose_thread_count(const Options *options, Ranks *ranks)
{
    const int sharing = ranks_on_same_cores(ranks);
    const char *asked = getenv("OMP_NUM_THREADS");
    if (options->threads_per_rank > 0)
        return (int)options->threads_per_rank;
    if (options->threads_in_all > 0)
        return (int)MAX(options->threads_in_all / ranks_count(ranks), 1);
    return asked && *asked ? omp_get_max_threads() : MAX(omp_get_num_procs() / sharing, 1);
}

int share_threads(int n_rank_threads, int n_sharing, Remarks *remarks)
{
    if (n_sharing > 1 && omp_get_proc_bind() != omp_proc_bind_false) {
        Error *note = remarks_add(remarks, NOTE);
        error_cause(note, NO_ORIGIN, "OpenMP binds its threads, and so puts %d simulations on the same cores",
                    n_sharing);
        error_cure(note, "unset OMP_PROC_BIND and OMP_PLACES");
    }
    return MAX(n_rank_threads / n_sharing, 1);
}

/* CUDA has 8 queues by default and 32 at most. Streams that share one wait for each other. */
void widen_gpu_queues(void)
{
    setenv("CUDA_DEVICE_MAX_CONNECTIONS", "32", 0);
}
