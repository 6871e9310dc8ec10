/* The simulations of one job. The last thread of a process to reach a meeting holds it for all. */
#include "mpi/ensemble.h"

#include "base/memory.h"

#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { STACK_BYTES = 16 << 20 }; /* the default is as little as 2 MiB where `ulimit -s` is unlimited */

/* What a simulation brings to a meeting. */
typedef struct {
    const void *sent;
    void *received;
    size_t bytes;
    const int *source;
} Parcel;

typedef struct {
    Member member;
    pthread_t thread;
    Parcel parcel;
    int result;
} Local;

struct Ensemble {
    Ranks *world;
    int n_simulations, first, n_locals;
    Local *locals;
    Routine routine;

    pthread_mutex_t lock; /* guards the parcels, all below, and calls on the world */
    pthread_cond_t change;
    int n_waiting, n_left;
    uint64_t n_meetings;
    bool broken;
};

/* Of `n_many` things dealt in even blocks to `n_few` holders. */
static int first_of_holder(int holder, int n_few, int n_many)
{
    return (int)(((int64_t)holder * n_many + n_few - 1) / n_few);
}

static int holder_of(int thing, int n_few, int n_many)
{
    return (int)((int64_t)thing * n_few / n_many);
}

static int first_simulation_of(int rank, int n_ranks, int n_simulations)
{
    return n_ranks < n_simulations ? first_of_holder(rank, n_ranks, n_simulations)
                                   : holder_of(rank, n_simulations, n_ranks);
}

static int first_rank_of(const Ensemble *e, int simulation)
{
    const int n_ranks = ranks_count(e->world);
    return n_ranks < e->n_simulations ? holder_of(simulation, n_ranks, e->n_simulations)
                                      : first_of_holder(simulation, e->n_simulations, n_ranks);
}

int ensemble_count_in_process(const Ranks *world, int n_simulations)
{
    const int rank = ranks_index(world), n_ranks = ranks_count(world);
    const int first = first_simulation_of(rank, n_ranks, n_simulations);
    return MAX(first_simulation_of(rank + 1, n_ranks, n_simulations) - first, 1);
}

static void hold_meeting(Ensemble *e, void (*serve)(Ensemble *))
{
    e->broken = ranks_any_patiently(e->world, e->n_left > 0);
    if (!e->broken && serve)
        serve(e);
    e->n_waiting = 0;
    e->n_meetings++;
    pthread_cond_broadcast(&e->change);
}

static bool attend(Member *member, Parcel parcel, void (*serve)(Ensemble *))
{
    Ensemble *e = member->ensemble;
    pthread_mutex_lock(&e->lock);
    const uint64_t meeting = e->n_meetings;
    e->locals[member->index - e->first].parcel = parcel;
    if (!e->broken && ++e->n_waiting + e->n_left == e->n_locals)
        hold_meeting(e, serve);
    while (!e->broken && e->n_meetings == meeting)
        pthread_cond_wait(&e->change, &e->lock);
    const bool held = !e->broken;
    pthread_mutex_unlock(&e->lock);
    return held;
}

static void leave(Ensemble *e)
{
    pthread_mutex_lock(&e->lock);
    e->n_left++;
    if (!e->broken && e->n_waiting + e->n_left == e->n_locals)
        hold_meeting(e, NULL);
    pthread_cond_broadcast(&e->change);
    while (e->n_left < e->n_locals)
        pthread_cond_wait(&e->change, &e->lock);
    pthread_mutex_unlock(&e->lock);
}

bool ensemble_meet(Member *member)
{
    return attend(member, (Parcel){0}, NULL);
}

static void serve_shares(Ensemble *e)
{
    const int n_ranks = ranks_count(e->world), most_locals = (e->n_simulations + n_ranks - 1) / n_ranks;
    const size_t bytes = e->locals[0].parcel.bytes, rank_bytes = (size_t)most_locals * bytes;
    char *mine = allocate(1, rank_bytes), *all = allocate((size_t)n_ranks, rank_bytes);
    for (int l = 0; l < e->n_locals; l++)
        memcpy(mine + (size_t)l * bytes, e->locals[l].parcel.sent, bytes);
    ranks_share(e->world, mine, rank_bytes, all);
    for (int s = 0; s < e->n_simulations; s++) {
        const int rank = first_rank_of(e, s), place = s - first_simulation_of(rank, n_ranks, e->n_simulations);
        for (int l = 0; l < e->n_locals; l++)
            memcpy((char *)e->locals[l].parcel.received + (size_t)s * bytes,
                   all + (size_t)rank * rank_bytes + (size_t)place * bytes, bytes);
    }
    free(mine);
    free(all);
}

bool ensemble_share(Member *member, const void *mine, size_t bytes, void *all)
{
    return attend(member, (Parcel){mine, all, bytes, NULL}, serve_shares);
}

/* Both ends post their messages in the order of the receiving simulations. */
static void serve_passes(Ensemble *e)
{
    const int rank = ranks_index(e->world), *source = e->locals[0].parcel.source;
    const size_t bytes = e->locals[0].parcel.bytes;
    for (int to = 0; to < e->n_simulations; to++) {
        const int from = source[to], sender = first_rank_of(e, from), receiver = first_rank_of(e, to);
        if (from == to)
            continue;
        const void *sent = sender == rank ? e->locals[from - e->first].parcel.sent : NULL;
        void *received = receiver == rank ? e->locals[to - e->first].parcel.received : NULL;
        if (sent && received)
            memcpy(received, sent, bytes);
        else if (sent)
            ranks_post(e->world, ATOM_CHANNEL, (Messages){.peer = receiver, .sent = sent, .sent_bytes = bytes});
        else if (received)
            ranks_post(e->world, ATOM_CHANNEL,
                       (Messages){.peer = sender, .received = received, .received_bytes = bytes});
    }
    ranks_wait(e->world, ATOM_CHANNEL);
}

bool ensemble_pass(Member *member, const int *source, const void *sent, void *received, size_t bytes)
{
    return attend(member, (Parcel){sent, received, bytes, source}, serve_passes);
}

int ensemble_alarm(Member *member, int level)
{
    Ensemble *e = member->ensemble;
    pthread_mutex_lock(&e->lock);
    const int highest = ranks_alarm(e->world, level);
    pthread_mutex_unlock(&e->lock);
    return highest;
}

static void *run_local(void *argument)
{
    Local *local = argument;
    Ensemble *e = local->member.ensemble;
    void *result = e->routine.work(&local->member, e->routine.context);
    leave(e);
    local->result = e->routine.after(result);
    return NULL;
}

static void start_thread(Ensemble *e, Local *local)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    const int code = pthread_create(&local->thread, &attributes, run_local, local);
    pthread_attr_destroy(&attributes);
    if (code == 0)
        return;
    Error err;
    error_cause(&err, NO_ORIGIN, "cannot start a thread for each of %d simulations: %s", e->n_locals, strerror(code));
    error_cure(&err, "raise `ulimit -u`, or spread them over more nodes");
    ranks_abort(e->world, &err);
}

int ensemble_run(Ranks *world, int n_simulations, Routine routine)
{
    Ensemble e = {.world = world,
                  .n_simulations = n_simulations,
                  .first = first_simulation_of(ranks_index(world), ranks_count(world), n_simulations),
                  .n_locals = ensemble_count_in_process(world, n_simulations),
                  .routine = routine,
                  .lock = PTHREAD_MUTEX_INITIALIZER,
                  .change = PTHREAD_COND_INITIALIZER};
    e.locals = NEW(Local, e.n_locals);
    for (int l = 0; l < e.n_locals; l++) {
        Ranks *ranks = ranks_count(world) > n_simulations ? ranks_split(world, e.first) : ranks_apart(world);
        e.locals[l].member = (Member){&e, ranks, e.first + l, n_simulations, e.n_locals};
    }
    for (int l = 1; l < e.n_locals; l++)
        start_thread(&e, &e.locals[l]);
    run_local(&e.locals[0]);
    int greatest = 0;
    for (int l = 0; l < e.n_locals; l++) {
        if (l > 0)
            pthread_join(e.locals[l].thread, NULL);
        greatest = MAX(greatest, e.locals[l].result);
        ranks_stop(e.locals[l].member.ranks);
    }
    free(e.locals);
    ranks_settle_alarms(world);
    return greatest;
}
