/* A rank's domain: the stages of a repartition in their order, and the exchanges along its routes. */
#include "mpi/domain.h"

#include "base/memory.h"
#include "mpi/bonded_halo.h"
#include "mpi/migration.h"
#include "mpi/pair_halo.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct Domain {
    Ranks *ranks;
    const Setup *setup;
    Tiling tiling;
    double width_nm[3]; /* of a cell, at the start */
    Local local;
    Migration migration;
    PairHalo pair_halo;
    BondedHalo bonded_halo;
    Route to_first_rank;

    /* Room for messages. */
    int32_t *ids;
    Position *positions;
    char *items;
    size_t id_capacity, position_capacity, item_capacity;
};

static bool is_whole(const Domain *domain)
{
    return ranks_count(domain->ranks) == 1;
}

Status domain_create(Domain **domain, Ranks *ranks, const Setup *setup, const State *state, const int cells[3],
                     Error *err)
{
    Domain *made = *domain = NEW(Domain, 1);
    made->ranks = ranks;
    made->setup = setup;
    TRY(tiling_choose(&made->tiling, ranks_count(ranks), cells, setup, state, err));
    box_heights(state->globals.box, made->width_nm);
    for (int d = 0; d < 3; d++)
        made->width_nm[d] /= made->tiling.n[d];
    made->local.index_of = NEW(int32_t, setup->system->n_atoms);
    made->to_first_rank = route_create(ranks);
    if (is_whole(made))
        return OK;
    made->migration.route = route_create(ranks);
    made->pair_halo = pair_halo_create(ranks);
    made->bonded_halo = bonded_halo_create(ranks, &setup->bonded, setup->system->n_atoms);
    return OK;
}

void domain_destroy(Domain *domain)
{
    if (!domain)
        return;
    local_destroy(&domain->local);
    migration_destroy(&domain->migration);
    pair_halo_destroy(&domain->pair_halo);
    bonded_halo_destroy(&domain->bonded_halo);
    route_destroy(&domain->to_first_rank);
    free(domain->ids);
    free(domain->positions);
    free(domain->items);
    free(domain);
}

void domain_describe(const Domain *domain, char *text, size_t bytes)
{
    const int *n = domain->tiling.n;
    const double *width = domain->width_nm;
    if (is_whole(domain))
        snprintf(text, bytes, "1 domain, the whole box");
    else
        snprintf(text, bytes, "%d x %d x %d domains, each %.2f x %.2f x %.2f nm, with a halo of %.3f nm", n[0], n[1],
                 n[2], width[0], width[1], width[2], domain->setup->list.outer_nm);
}

LocalAtoms *domain_atoms(Domain *domain)
{
    return &domain->local.atoms;
}

void domain_set_state(Domain *domain, const State *state)
{
    migration_take(&domain->local, domain->tiling, ranks_index(domain->ranks), domain->setup, state);
}

/* Sends the last route->n_out atoms of LocalAtoms.send, and appends those that come in to the halo. */
static void import_atoms(Domain *domain, const Route *route)
{
    LocalAtoms *atoms = &domain->local.atoms;
    RESERVE(domain->ids, domain->id_capacity, route->n_out);
    RESERVE(domain->positions, domain->position_capacity, route->n_out);
    for (int32_t k = 0; k < route->n_out; k++) {
        const int32_t i = atoms->send[atoms->n_send - route->n_out + k];
        domain->ids[k] = atoms->id[i];
        domain->positions[k] = atoms->position[i];
    }
    const int32_t first = atoms->n_home + atoms->n_halo;
    local_resize(&domain->local, atoms->n_home, atoms->n_halo + route->n_in);
    route_post(route, domain->ids, atoms->id + first, sizeof(int32_t));
    route_post(route, domain->positions, atoms->position + first, sizeof(Position));
    ranks_wait(domain->ranks);
    local_index(&domain->local, first, first + route->n_in);
}

Status domain_repartition(Domain *domain, Box box, Error *err)
{
    if (is_whole(domain))
        return OK;
    if (!(box_volume(box) > 0.0 && isfinite(box_volume(box)))) {
        error_cause(err, NO_ORIGIN, "the box has a volume of %g nm^3, and cannot be split", box_volume(box));
        error_cure(err, "equilibrate at constant volume first, or make tau-p longer");
        return RUN_FAILED;
    }
    Local *local = &domain->local;
    migration_move(&domain->migration, local, domain->tiling, &domain->setup->groups);
    pair_halo_select(&domain->pair_halo, local, domain->tiling, box, domain->setup);
    import_atoms(domain, &domain->pair_halo.route);
    local->atoms.n_pair_halo = local->atoms.n_halo;
    bonded_halo_select(&domain->bonded_halo, local);
    import_atoms(domain, &domain->bonded_halo.route);
    return OK;
}

Status domain_check_terms(Domain *domain, const int64_t n_taken[N_TERM_KINDS], Error *err)
{
    double total[N_TERM_KINDS];
    for (int kind = 0; kind < N_TERM_KINDS; kind++)
        total[kind] = (double)n_taken[kind];
    ranks_sum_doubles(domain->ranks, total, N_TERM_KINDS);
    for (TermKind kind = 0; kind < N_TERM_KINDS; kind++) {
        const size_t n = domain->setup->bonded.terms[kind].n;
        if (total[kind] == (double)n)
            continue;
        error_cause(err, NO_ORIGIN, "the domains took %.0f bonded terms of one %d-atom kind, but the system has %zu",
                    total[kind], term_arity(kind), n);
        error_cure(err, "this is a fault of tarn: please report it, and run on one rank meanwhile");
        return RUN_FAILED;
    }
    return OK;
}

void domain_exchange_positions(Domain *domain, const Position *sent, Position *halo)
{
    if (is_whole(domain))
        return;
    const Route *pairs = &domain->pair_halo.route, *bonded = &domain->bonded_halo.route;
    route_post(pairs, sent, halo, sizeof(Position));
    route_post(bonded, sent + pairs->n_out, halo + pairs->n_in, sizeof(Position));
    ranks_wait(domain->ranks);
}

void domain_exchange_forces(Domain *domain, const Vec3 *halo, Vec3 *returned)
{
    if (is_whole(domain))
        return;
    const Route *pairs = &domain->pair_halo.route, *bonded = &domain->bonded_halo.route;
    route_post_back(pairs, halo, returned, sizeof(Vec3));
    route_post_back(bonded, halo + pairs->n_in, returned + pairs->n_out, sizeof(Vec3));
    ranks_wait(domain->ranks);
}

static void scatter(char *all, const int32_t *id, const char *items, int32_t n, size_t item_bytes)
{
    for (int32_t i = 0; i < n; i++)
        memcpy(all + (size_t)id[i] * item_bytes, items + (size_t)i * item_bytes, item_bytes);
}

void domain_gather(Domain *domain, const void *home, size_t item_bytes, void *all)
{
    const LocalAtoms *atoms = &domain->local.atoms;
    const bool is_first = ranks_index(domain->ranks) == 0;
    Route *route = &domain->to_first_rank;
    route->to[0] = is_first ? 0 : atoms->n_home;
    route_agree(route);
    RESERVE(domain->ids, domain->id_capacity, route->n_in);
    RESERVE(domain->items, domain->item_capacity, (size_t)route->n_in * item_bytes);
    route_post(route, atoms->id, domain->ids, sizeof(int32_t));
    route_post(route, home, domain->items, item_bytes);
    ranks_wait(domain->ranks);
    if (!is_first)
        return;
    scatter(all, atoms->id, home, atoms->n_home, item_bytes);
    scatter(all, domain->ids, domain->items, route->n_in, item_bytes);
}
