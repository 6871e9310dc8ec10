/* The simulations of one job. With at least as many ranks as simulations, each has a group of ranks. With fewer, a rank
 * runs several, each on a thread and as if it were alone. They take turns to call MPI.
 *
 * A meeting is collective over all ranks of all simulations. One that fails cannot tell which meeting the others will
 * come to next, so it just leaves: that meeting and all later ones then return false, and do nothing. */
#pragma once
#include "mpi/ranks.h"

typedef struct Ensemble Ensemble;

/* A simulation's part in this process. */
typedef struct {
    Ensemble *ensemble;
    Ranks *ranks; /* the simulation's own */
    int index, n_simulations;
    int n_in_process;
} Member;

/* Calls `work` for each simulation of this rank, side by side; a simulation leaves when it returns. `after` follows on
 * the same thread, once all of this process have left. Returns the greatest value of the latter. Collective. */
typedef struct {
    void *(*work)(Member *member, void *context);
    int (*after)(void *result);
    void *context;
} Routine;
int ensemble_run(Ranks *world, int n_simulations, Routine routine);
/* The same as Member.n_in_process. */
int ensemble_count_in_process(const Ranks *world, int n_simulations);

/* The meetings. */
bool ensemble_meet(Member *member);
/* `all` gets the `bytes` of each simulation in turn, as its rank 0 gave them. */
bool ensemble_share(Member *member, const void *mine, size_t bytes, void *all);
/* Each simulation s receives what simulation source[s] sends, unless that is itself. Only rank 0 of each takes part
 * with data. */
bool ensemble_pass(Member *member, const int *source, const void *sent, void *received, size_t bytes);

/* Waits for nobody. Raises the job's alarm to at least this level, and returns the highest that has got here. */
int ensemble_alarm(Member *member, int level);
