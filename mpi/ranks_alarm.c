/* Alarms, which reach the other ranks without a meeting. */
#include "mpi/ranks_inside.h"

#include <assert.h>

enum { ALARM_TAG = N_CHANNELS };

static void hear_alarm(Ranks *ranks)
{
    int level;
    MPI_Recv(&level, 1, MPI_INT, MPI_ANY_SOURCE, ALARM_TAG, ranks->comm, MPI_STATUS_IGNORE);
    ranks->alarm = MAX(ranks->alarm, level);
    ranks->n_alarms_heard++;
}

int ranks_alarm(Ranks *ranks, int level)
{
    assert(level < N_ALARM_LEVELS);
    for (int waits = has_others(ranks); waits;) {
        MPI_Iprobe(MPI_ANY_SOURCE, ALARM_TAG, ranks->comm, &waits, MPI_STATUS_IGNORE);
        if (waits)
            hear_alarm(ranks);
    }
    if (level <= ranks->alarm)
        return ranks->alarm;
    ranks->levels[level] = ranks->alarm = level;
    ranks->n_alarms_raised++;
    for (int r = 0; r < ranks->count; r++)
        if (r != ranks->index)
            MPI_Isend(&ranks->levels[level], 1, MPI_INT, r, ALARM_TAG, ranks->comm, next_request(&ranks->alarms));
    return level;
}

void ranks_settle_alarms(Ranks *ranks)
{
    if (!has_others(ranks))
        return;
    int n_raised;
    MPI_Allreduce(&ranks->n_alarms_raised, &n_raised, 1, MPI_INT, MPI_SUM, ranks->comm);
    while (ranks->n_alarms_heard + ranks->n_alarms_raised < n_raised)
        hear_alarm(ranks);
    MPI_Waitall((int)ranks->alarms.n, ranks->alarms.requests, MPI_STATUSES_IGNORE);
    ranks->alarms.n = 0;
}
