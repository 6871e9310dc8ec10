/* Replica exchange, as the run loop sees it. */
#include "run/replex.h"
#include "base/memory.h"
#include "run/ladder_log.h"

#include <stdlib.h>
#include <string.h>

struct Replex {
    Ladder ladder;
    size_t n_atoms, n_centres, parcel_bytes;
    Globals *sent, *received; /* each heads a parcel: the pull centres, positions and velocities follow */
    State arrived;
};

Replex *replex_create(Ladder ladder, const Setup *setup)
{
    Replex *x = NEW(Replex, 1);
    x->ladder = ladder;
    x->n_atoms = (size_t)setup->system->n_atoms;
    x->n_centres = (size_t)count_followed_centres(setup->system->pull);
    x->parcel_bytes =
        sizeof(Globals) + x->n_centres * sizeof(double[3]) + x->n_atoms * (sizeof(Position) + sizeof(Vec3));
    x->sent = allocate(1, x->parcel_bytes);
    x->received = allocate(1, x->parcel_bytes);
    return x;
}

void replex_destroy(Replex *replex)
{
    if (!replex)
        return;
    ladder_destroy(&replex->ladder);
    free(replex->sent);
    free(replex->received);
    free(replex);
}

const Ladder *replex_ladder(const Replex *replex)
{
    return &replex->ladder;
}

static bool share_offers(Run *run, const Snapshot *snapshot)
{
    const Ladder *ladder = &run->replex->ladder;
    const Box box = snapshot->box;
    Offer *own = allocate(1, offer_bytes(ladder));
    *own = (Offer){snapshot->observables.potential, snapshot->observables.kinetic, box_volume(box), box.ax * box.by};
    for (int r = 0; ladder->in_lambda && r < ladder->n; r++)
        own->foreign[r] = snapshot->alchemy.foreign[ladder->rungs[r].lambda_state];
    const bool shared = ensemble_share(run->member, own, offer_bytes(ladder), ladder->offers);
    free(own);
    return shared;
}

Annex replex_attempt(Run *run, Moment moment, const Snapshot *snapshot)
{
    Ladder *ladder = &run->replex->ladder;
    Annex annex = {0};
    if (moment.events & EVENT_CHECKPOINT)
        annex.exchanges = tally_encode(&ladder->tally, &annex.n_exchange_bytes);
    if (!(moment.events & EVENT_EXCHANGE))
        return annex;
    if (!share_offers(run, snapshot)) {
        run->stop = STOP_FOR_OTHER;
        return annex;
    }
    ladder_attempt(ladder, snapshot->step);
    size_t length;
    FILE *text = run->output ? open_memstream(&annex.log_text, &length) : NULL;
    if (text) {
        log_attempt(text, ladder, run->member->index, snapshot->step, moment.time_ps);
        fclose(text);
    }
    return annex;
}

static State state_in(const Replex *x, Globals *parcel, int64_t step)
{
    double(*centres_nm)[3] = (double(*)[3])(parcel + 1);
    Position *position = (Position *)(centres_nm + x->n_centres);
    return (State){.step = step,
                   .globals = *parcel,
                   .position = position,
                   .velocity = (Vec3 *)(position + x->n_atoms),
                   .pull_centres_nm = x->n_centres > 0 ? centres_nm : NULL};
}

static void pack(Replex *x, const Snapshot *snapshot)
{
    *x->sent = snapshot->globals;
    const State state = state_in(x, x->sent, snapshot->step);
    memcpy(state.position, snapshot->position, x->n_atoms * sizeof *state.position);
    memcpy(state.velocity, snapshot->velocity, x->n_atoms * sizeof *state.velocity);
    if (state.pull_centres_nm)
        memcpy(state.pull_centres_nm, snapshot->pull_centres_nm, x->n_centres * sizeof *state.pull_centres_nm);
}

/* The box and its motion come with the atoms, and the thermostats stay. What the exchange adds to the energy counts as
 * heat, so that each folder's conserved energy goes on without a jump. */
static void settle_in(Run *run, int source, const Snapshot *before)
{
    Replex *x = run->replex;
    const int own = run->member->index;
    const double warming = x->ladder.rungs[own].temperature_k / x->ladder.rungs[source].temperature_k;
    const double scale = sqrt(warming);
    Vec3 *velocity = state_in(x, x->received, before->step).velocity;
    for (size_t i = 0; i < x->n_atoms; i++)
        velocity[i] = vec_scale((float)scale, velocity[i]);

    Globals *g = x->received;
    const Barostat *barostat = &run->setup.coupling.barostat;
    const Offer *offer = offer_of(&x->ladder, source);
    double energy = offer->potential + offer->foreign[own] + warming * offer->kinetic;
    if (barostat->has_inertia) {
        g->box_velocity = box_scaled(g->box_velocity, scale);
        set_drag(barostat, g);
        energy += box_energy(barostat, g->box, g->box_velocity);
    }
    memcpy(g->nose_hoover, before->globals.nose_hoover, sizeof g->nose_hoover);
    memcpy(g->friction, before->globals.friction, sizeof g->friction);
    g->thermostat_work = energy - g->barostat_work - g->strains.elastic_work - before->observables.conserved;
}

static bool any_moves(const Ladder *ladder)
{
    for (int r = 0; r < ladder->n; r++)
        if (ladder->source[r] != r)
            return true;
    return false;
}

State *replex_states(Run *run, const Snapshot *snapshot)
{
    Replex *x = run->replex;
    const int source = x->ladder.source[run->member->index];
    const bool moves = source != run->member->index, has_atoms = ranks_index(run->ranks) == 0;
    if (moves && has_atoms)
        pack(x, snapshot);
    if (any_moves(&x->ladder) && !ensemble_pass(run->member, x->ladder.source, x->sent, x->received, x->parcel_bytes))
        run->stop = STOP_FOR_OTHER;
    if (!moves || run->stop != GO_ON)
        return NULL;
    if (has_atoms)
        settle_in(run, source, snapshot);
    ranks_broadcast(run->ranks, x->received, x->parcel_bytes);
    x->arrived = state_in(x, x->received, snapshot->step);
    return &x->arrived;
}
