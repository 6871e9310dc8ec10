/* The pull code. */
#include "cpu/pull.h"

#include "base/memory.h"
#include "model/pull_host.h"
#include "model/pull_snapshot.h"
#include "physics/kinetic.h"

#include <stdlib.h>
#include <string.h>

typedef struct CpuPull {
    PullHost host;
    int64_t block_start;
} CpuPull;

void cpu_pull_load(Engine *e)
{
    if (e->setup->pull)
        e->pull = NEW(CpuPull, 1);
}

void cpu_pull_start(Engine *e, const State *state)
{
    if (!e->pull)
        return;
    PullHost *host = &e->pull->host;
    pull_host_destroy(host);
    *host = pull_host_create(e->setup->pull, state);
    host->n_threads = e->n_shares;
    host->ranks = e->ranks;
    host->sum_ranks = ranks_sum_doubles;
    e->pull->block_start = state->step;
}

void cpu_pull_link(Engine *e)
{
    if (!e->pull)
        return;
    PullHost *host = &e->pull->host;
    host->slot_of_id = e->atoms.slot_of_id;
    host->n_home = e->atoms.n_home;
    host->position = e->atoms.position;
    host->velocity = e->atoms.velocity;
    pull_host_link(host);
}

static PullMoment moment_of(const Engine *e, const Lattice *lattice)
{
    const Params *params = e->setup->params;
    return (PullMoment){&e->globals.box, lattice, pull_step(params, e->step), pull_time_ps(params, e->step)};
}

static Fault fault_of_trouble(int32_t trouble)
{
    return trouble ? fault_of(0, FAULT_PULL, trouble) : NO_FAULT;
}

/* All ranks know it, so one adds it. */
static void add_tally(Engine *e, const PullTally *tally, Measure measure)
{
    if (ranks_index(e->ranks) > 0)
        return;
    e->sums->energy[ENERGY_PULL] += tally->energy;
    for (int c = 0; c < N_TENSOR; c++) {
        e->sums->virial[c] += tally->virial[c];
        e->sums->virial_skew[c] += tally->skew[c];
    }
    if (measure)
        e->lambda_sums->linear[LAMBDA_RESTRAINT] += tally->slope;
}

Fault cpu_pull_add(Engine *e, ForcePass pass)
{
    const float weight = weight_of(e->setup->params, pass.weights, SLOW_PULL);
    if (!e->pull || (weight == 0.0f && pass.weights.fast == 0.0f))
        return NO_FAULT;
    const Lattice lattice = lattice_of(e->globals.box);
    const PullMoment now = moment_of(e, &lattice);
    PullTally tally = {0};
    const int32_t trouble = pull_host_evaluate(&e->pull->host, &now, e->lambdas.of[LAMBDA_RESTRAINT], &tally);
    if (weight != 0.0f && e->setup->pull->has_potentials)
        pull_host_add_forces(&e->pull->host, &now, weight, e->atoms.force);
    if (pass.energy)
        add_tally(e, &tally, pass.measure);
    cpu_end_stage(e, STAGE_PULL);
    return fault_of_trouble(trouble);
}

static void shift_atoms(Engine *e, const Lattice *lattice, Range range, Sums *sums)
{
    const PullHost *host = &e->pull->host;
    const PullPlan *plan = host->plan;
    const Drive drive = drive_of(&e->setup->coupling, 0, NULL, NULL, NULL);
    const Vec3 none = vec3(0.0f, 0.0f, 0.0f);
    for (const HeldAtom *held = plan->held + range.begin; held < plan->held + range.end; held++) {
        const int32_t slot = pull_host_slot(host, held->atom);
        if (slot == NOT_AT_HOME)
            continue;
        const Vec3 unheld = host->velocity[slot];
        host->position[slot] =
            position_moved(lattice, host->position[slot], levered(held, plan->levers, host->work.shifts));
        host->velocity[slot] = vec_add(unheld, levered(held, plan->levers, host->work.pushes));
        if (sums) { /* in place of what the update has added */
            add_motion(sums, &drive, held->role, -held->mass_u, none, unheld);
            add_motion(sums, &drive, held->role, held->mass_u, none, host->velocity[slot]);
        }
    }
}

Fault cpu_pull_constrain(Engine *e, int work)
{
    if (!e->pull || !e->setup->pull->has_constraints)
        return NO_FAULT;
    cpu_end_stage(e, STAGE_UPDATE);
    const PullHost *host = &e->pull->host;
    const Lattice lattice = lattice_of(e->globals.box);
    const PullMoment now = moment_of(e, &lattice);
    PullTally tally = {0};
    pull_host_sum(host, &now, host->work.held);
    const int32_t trouble = constrain_bodies(&host->work, &now, &tally);
    const int n = host->plan->n_held > CHUNK_MEMBERS ? e->n_shares : 1;
    FOR_SHARES(
        share, n,
        shift_atoms(e, &lattice, share_of(host->plan->n_held, share, n), work & STEP_SUMS ? &e->sums[share] : NULL));
    if (work & STEP_SUMS)
        add_tally(e, &tally, MEASURE_NOTHING);
    cpu_end_stage(e, STAGE_PULL);
    return fault_of_trouble(trouble);
}

static void copy(void *context, void *to, const void *from, size_t bytes)
{
    (void)context;
    memcpy(to, from, bytes);
}

void cpu_pull_fetch(Engine *e, Block block, Snapshot *snapshot)
{
    if (!e->pull)
        return;
    if (ranks_index(e->ranks) == 0)
        pull_fill_snapshot((PullSource){&e->pull->host.work, copy, NULL}, e->pull->block_start, block, snapshot);
    e->pull->block_start = block.last_step + 1;
}

void cpu_pull_destroy(Engine *e)
{
    if (e->pull)
        pull_host_destroy(&e->pull->host);
    free(e->pull);
}
