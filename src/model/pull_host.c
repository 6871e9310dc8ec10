/* The pull code on the host, for the CPU back end and for the first state. */
#include "model/pull_host.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* With fewer chunks, threads cost more than they save. */
enum { LEAST_SHARED_CHUNKS = 4 };

/* So many atoms are added up in float. */
enum { BATCH_MEMBERS = 8 };

int32_t pull_host_slot(const PullHost *host, int32_t atom)
{
    const int32_t slot = host->slot_of_id && atom >= 0 ? host->slot_of_id[atom] : atom;
    return slot >= 0 && slot < host->n_home ? slot : NOT_AT_HOME;
}

void pull_host_link(PullHost *host)
{
    const PullWork *w = &host->work;
    for (int32_t m = 0; m < w->n_members; m++)
        w->slots[m] = pull_host_slot(host, w->members[m].atom);
    for (int body = 0; body < w->n_bodies; body++) {
        const int32_t slot = pull_host_slot(host, w->bodies[body].pbc_atom);
        note_pbc_place(w, body, slot == NOT_AT_HOME ? NULL : &host->position[slot]);
    }
    if (host->sum_ranks)
        host->sum_ranks(host->ranks, w->pbc_places, 3 * (size_t)w->n_bodies);
}

static void sum_chunk(const PullHost *host, const PullMoment *now, PullChunk chunk, double *sums)
{
    const PullWork *w = &host->work;
    const PullView view = view_of(w, now, chunk.body);
    const int32_t end = chunk.first_member + chunk.n_members;
    memset(sums, 0, N_PULL_SUMS * sizeof *sums);
    for (int32_t first = chunk.first_member; first < end; first += BATCH_MEMBERS) {
        float batch[N_PULL_SUMS] = {0};
        for (int32_t m = first; m < MIN(first + BATCH_MEMBERS, end); m++)
            if (w->slots[m] != NOT_AT_HOME)
                add_to_centre(&view, now->lattice, w->members[m].share, host->position[w->slots[m]],
                              host->velocity[w->slots[m]], batch);
        for (int k = 0; k < N_PULL_SUMS; k++)
            sums[k] += batch[k];
    }
}

void pull_host_sum(const PullHost *host, const PullMoment *now, PullRound round)
{
    const PullWork *w = &host->work;
    const size_t n_sums = (size_t)(round.bodies.end - round.bodies.begin) * N_PULL_SUMS;
    double *sums = w->sums + (size_t)round.bodies.begin * N_PULL_SUMS;
#pragma omp parallel for num_threads(host->n_threads) if (round.chunks.end - round.chunks.begin >= LEAST_SHARED_CHUNKS)
    for (int32_t c = round.chunks.begin; c < round.chunks.end; c++)
        sum_chunk(host, now, w->chunks[c], host->chunk_sums + (size_t)c * N_PULL_SUMS);
    memset(sums, 0, n_sums * sizeof *sums);
    for (int32_t c = round.chunks.begin; c < round.chunks.end; c++)
        for (int k = 0; k < N_PULL_SUMS; k++)
            w->sums[w->chunks[c].body * N_PULL_SUMS + k] += host->chunk_sums[(size_t)c * N_PULL_SUMS + k];
    if (host->sum_ranks && n_sums > 0)
        host->sum_ranks(host->ranks, sums, n_sums);
}

static void find_centres(const PullHost *host, const PullMoment *now, PullRound round)
{
    pull_host_sum(host, now, round);
    for (int body = round.bodies.begin; body < round.bodies.end; body++)
        find_centre(&host->work, now, body);
}

int32_t pull_host_evaluate(const PullHost *host, const PullMoment *now, double lambda, PullTally *tally)
{
    find_centres(host, now, host->work.groups);
    find_centres(host, now, host->work.cylinders);
    int32_t first_trouble = 0;
    for (int c = 0; c < host->work.n_coordinates; c++) {
        const int32_t trouble = evaluate_coordinate(&host->work, now, c, lambda, tally);
        first_trouble = first_trouble ? first_trouble : trouble;
    }
    return first_trouble;
}

/* Bodies may share atoms, so they take turns. */
void pull_host_add_forces(const PullHost *host, const PullMoment *now, float weight, Vec3 *force)
{
    const PullWork *w = &host->work;
    for (int b = 0; b < w->n_bodies; b++) {
        const PullBody *body = &w->bodies[b];
        const PullView view = view_of(w, now, b);
        const Vec3 on_body = force_on_body(w, b, weight);
#pragma omp parallel for num_threads(host->n_threads) if (body->n_chunks >= LEAST_SHARED_CHUNKS)
        for (int32_t c = body->first_chunk; c < body->first_chunk + body->n_chunks; c++)
            for (int32_t m = w->chunks[c].first_member, end = m + w->chunks[c].n_members; m < end; m++) {
                const int32_t slot = w->slots[m];
                if (slot != NOT_AT_HOME)
                    force[slot] =
                        vec_add(force[slot], force_on_member(&view, &w->centres[b], now->lattice, w->members[m].share,
                                                             host->position[slot], on_body));
            }
    }
}

static void start_following(const PullHost *host, const State *state)
{
    const PullWork *w = &host->work;
    const Lattice lattice = lattice_of(state->globals.box);
    const PullMoment before = {&state->globals.box, &lattice, 0, 0.0};
    for (int g = 0; g < w->groups.bodies.end; g++)
        if (w->bodies[g].pbc_atom >= 0)
            *followed_centre(w, g, 0) = state->position[w->bodies[g].pbc_atom];
    find_centres(host, &before, w->groups);
    for (int g = 0; g < w->groups.bodies.end; g++) {
        if (state->pull_centres_nm)
            *followed_centre(w, g, 1) = position_from_nm(state->globals.box, state->pull_centres_nm[g]);
        *followed_centre(w, g, 0) = *followed_centre(w, g, 1);
    }
}

PullHost pull_host_create(const PullPlan *plan, const State *state)
{
    PullHost host = {.plan = plan,
                     .work = plan->work,
                     .chunk_sums = NEW(double, (size_t)plan->n_chunks *N_PULL_SUMS),
                     .n_threads = 1,
                     .n_home = INT32_MAX,
                     .position = state->position,
                     .velocity = state->velocity};
    PullWork *w = &host.work;
    w->slots = NEW(int32_t, w->n_members);
    w->pbc_places = NEW(double, 3 * w->n_bodies);
    w->followed = NEW(Position, 2 * w->n_bodies);
    w->sums = NEW(double, N_PULL_SUMS * w->n_bodies);
    w->centres = NEW(PullCentre, w->n_bodies);
    w->forces = NEW(Vec3, MAX_COORDINATE_GROUPS * w->n_coordinates);
    w->samples = NEW(PullSample, w->n_coordinates);
    w->rows = NEW(PullSample, w->n_rows * w->n_coordinates);
    w->shifts = NEW(Dvec3, w->n_bodies);
    w->pushes = NEW(Dvec3, w->n_bodies);
    pull_host_link(&host);
    start_following(&host, state);
    return host;
}

void pull_host_destroy(PullHost *host)
{
    const PullWork *w = &host->work;
    void *arrays[] = {host->chunk_sums, w->slots,   w->pbc_places, w->followed, w->sums,  w->centres,
                      w->forces,        w->samples, w->rows,       w->shifts,   w->pushes};
    for (size_t k = 0; k < COUNT(arrays); k++)
        free(arrays[k]);
    *host = (PullHost){0};
}
