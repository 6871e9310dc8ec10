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
    Route halo, to_first_rank;
    MeshSplit mesh;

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
    const MeshParams *mesh = &setup->mesh;
    if (mesh->order)
        mesh_split_create(&made->mesh, mesh->size, mesh->order, ranks_count(ranks), ranks_index(ranks),
                          mesh_split_most(mesh->size, ranks_count(ranks)));
    if (is_whole(made))
        return OK;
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
    route_destroy(&domain->halo);
    route_destroy(&domain->to_first_rank);
    mesh_split_destroy(&domain->mesh);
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

const Route *domain_halo_route(const Domain *domain)
{
    return &domain->halo;
}

const MeshSplit *domain_mesh(const Domain *domain)
{
    return &domain->mesh;
}

void domain_set_state(Domain *domain, const State *state)
{
    migration_take(&domain->local, domain->tiling, ranks_index(domain->ranks), domain->setup, state);
}

/* Runs the halo's legs from `first_leg` on, and appends the atoms that come in to the halo. */
static void import_atoms(Domain *domain, int first_leg)
{
    LocalAtoms *atoms = &domain->local.atoms;
    const Route *all = &domain->halo;
    if (first_leg == all->n_legs)
        return;
    const Route rest = {.n_legs = all->n_legs - first_leg,
                        .peer = all->peer + first_leg,
                        .sent = all->sent + first_leg,
                        .received = all->received + first_leg};
    RESERVE(domain->ids, domain->id_capacity, atoms->n_send);
    RESERVE(domain->positions, domain->position_capacity, atoms->n_send);
    for (size_t k = rest.sent[0].offset; k < all->n_sent; k++) {
        domain->ids[k] = atoms->id[atoms->send[k]];
        domain->positions[k] = atoms->position[atoms->send[k]];
    }
    const int32_t first = atoms->n_home + atoms->n_halo;
    local_resize(&domain->local, atoms->n_home, (int32_t)all->n_received);
    route_start(domain->ranks, ATOM_CHANNEL, &rest, domain->ids, atoms->id + atoms->n_home, sizeof(int32_t));
    route_run(domain->ranks, ATOM_CHANNEL, &rest, domain->positions, atoms->position + atoms->n_home, sizeof(Position));
    local_index(&domain->local, first, atoms->n_home + atoms->n_halo);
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
    migration_move(&domain->migration, domain->ranks, local, domain->tiling, &domain->setup->groups);
    route_clear(&domain->halo);
    pair_halo_select(&domain->pair_halo, local, &domain->halo, domain->tiling, box, domain->setup);
    import_atoms(domain, 0);
    local->atoms.n_pair_halo = local->atoms.n_halo;
    const int n_pair_legs = domain->halo.n_legs;
    bonded_halo_select(&domain->bonded_halo, local, &domain->halo);
    import_atoms(domain, n_pair_legs);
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
    route_run(domain->ranks, ATOM_CHANNEL, &domain->halo, sent, halo, sizeof(Position));
}

void domain_exchange_forces(Domain *domain, const Vec3 *halo, Vec3 *returned)
{
    const Route back = route_reversed(&domain->halo);
    route_run(domain->ranks, ATOM_CHANNEL, &back, halo, returned, sizeof(Vec3));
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
    int *n_sent = NEW(int, ranks_count(domain->ranks));
    n_sent[0] = is_first ? 0 : atoms->n_home;
    route_clear(route);
    route_add_legs(route, domain->ranks, n_sent);
    free(n_sent);
    RESERVE(domain->ids, domain->id_capacity, route->n_received);
    RESERVE(domain->items, domain->item_capacity, route->n_received * item_bytes);
    route_start(domain->ranks, ATOM_CHANNEL, route, atoms->id, domain->ids, sizeof(int32_t));
    route_run(domain->ranks, ATOM_CHANNEL, route, home, domain->items, item_bytes);
    if (!is_first)
        return;
    scatter(all, atoms->id, home, atoms->n_home, item_bytes);
    scatter(all, domain->ids, domain->items, (int32_t)route->n_received, item_bytes);
}
