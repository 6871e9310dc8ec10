/* The pull code on the host, for the CPU back end and for the first state. */
#pragma once
#include "model/backend.h"
#include "model/pull_plan.h"

typedef struct {
    const PullPlan *plan;
    PullWork work;
    double *chunk_sums;
    int n_threads;
    Ranks *ranks;
    void (*sum_ranks)(Ranks *ranks, double *values, size_t n); /* NULL where all atoms are at hand */

    const int32_t *slot_of_id; /* NULL: a slot is an id */
    int32_t n_home;
    Position *position;
    Vec3 *velocity;
} PullHost;

/* Linked to the atoms of the state, with the centres that it follows, on one thread. */
PullHost pull_host_create(const PullPlan *plan, const State *state);
void pull_host_destroy(PullHost *host);

/* These three are collective. The first follows a change of the atoms, and the last returns a trouble_id. */
void pull_host_link(PullHost *host);
void pull_host_sum(const PullHost *host, const PullMoment *now, PullRound round);
int32_t pull_host_evaluate(const PullHost *host, const PullMoment *now, double lambda, PullTally *tally);

void pull_host_add_forces(const PullHost *host, const PullMoment *now, float weight, Vec3 *force);
int32_t pull_host_slot(const PullHost *host, int32_t atom); /* or NOT_AT_HOME */
