/* A rank's domain: the stages of a repartition in their order, and the exchanges along its routes. */
#include "mpi/domain.h"

#include "base/memory.h"
#include "model/perturbed_term_plan.h"
#include "mpi/balance.h"
#include "mpi/bonded_halo.h"
#include "mpi/migration.h"
#include "mpi/pair_halo.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Below this, a move would chase the noise of the counts. */
#define TOLERATED_IMBALANCE 0.01

struct Domain {
    Ranks *ranks;
    const Setup *setup;
    bool equal_cells;
    EngineMemory memory; /* if it fits the tiling */
    Tiling tiling;
    double width_nm[3]; /* of the mean cell, at the start */
    double volume_nm3;  /* of the box, at the start */
    double work;
    bool wants_balance;
    Imbalance imbalance;
    Local local;
    Migration migration;
    Extent *extents; /* of each rank */
    Readers readers;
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

static Status split_mesh(Domain *domain, DomainOptions options, Error *err)
{
    const MeshParams *mesh = &domain->setup->mesh;
    const int n_ranks = ranks_count(domain->ranks);
    if (options.n_transforming > n_ranks) {
        error_cause(err, NO_ORIGIN, "-npme %d asks for more than the run's %d rank%s", options.n_transforming, n_ranks,
                    n_ranks == 1 ? "" : "s");
        error_cure(err, "leave -npme out, or start more ranks");
        return BAD_INPUT;
    }
    if (mesh->order == 0)
        return OK;
    if (ranks_mirror_link(domain->ranks))
        return mesh_split_create_mirrored(&domain->mesh, mesh->size, mesh->order, err);
    const bool on_one_node = ranks_count_on_node(domain->ranks) == n_ranks;
    const int n = options.n_transforming > 0 ? mesh_split_most(mesh->size, options.n_transforming)
                                             : mesh_split_choose(mesh->size, n_ranks, options.on_gpu, on_one_node);
    mesh_split_create(&domain->mesh, mesh->size, mesh->order, n_ranks, ranks_index(domain->ranks), n);
    return OK;
}

Status domain_create(Domain **domain, Ranks *ranks, const Setup *setup, const State *state, DomainOptions options,
                     Error *err)
{
    Domain *made = *domain = NEW(Domain, 1);
    made->ranks = ranks;
    made->setup = setup;
    if (ranks_mirror_link(ranks))
        options = (DomainOptions){.cells = {2, 2, 2}, .equal_cells = true};
    made->equal_cells = options.equal_cells;
    if (engine_memory_fits(options.memory, ranks_count(ranks)) && tiling_recall_grid(options.memory, options.cells))
        made->memory = options.memory;
    TRY(tiling_choose(&made->tiling, ranks_count(ranks), options.cells, setup, state, err));
    TRY(split_mesh(made, options, err));
    made->volume_nm3 = box_volume(state->globals.box);
    box_heights(state->globals.box, made->width_nm);
    for (int d = 0; d < 3; d++)
        made->width_nm[d] /= made->tiling.n[d];
    made->local.index_of = NEW(int32_t, setup->system->n_atoms);
    if (is_whole(made))
        return OK;
    made->extents = NEW(Extent, ranks_count(ranks));
    made->readers.of_rank = NEW(Reader, ranks_count(ranks));
    made->bonded_halo = bonded_halo_create(ranks, setup);
    return OK;
}

void domain_destroy(Domain *domain)
{
    if (!domain)
        return;
    local_destroy(&domain->local);
    migration_destroy(&domain->migration);
    tiling_destroy(&domain->tiling);
    free(domain->extents);
    free(domain->readers.of_rank);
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
        snprintf(text, bytes, "%d x %d x %d domains, on average %.2f x %.2f x %.2f nm, with a halo of %.3f nm", n[0],
                 n[1], n[2], width[0], width[1], width[2], domain->setup->list.outer_nm);
}

double domain_first_volume_nm3(const Domain *domain)
{
    return domain->volume_nm3;
}

Imbalance domain_imbalance(const Domain *domain)
{
    return domain->imbalance;
}

LocalAtoms *domain_atoms(Domain *domain)
{
    return &domain->local.atoms;
}

int32_t *domain_home_ids(Domain *domain, int32_t n_home)
{
    local_resize(&domain->local, n_home, 0);
    return domain->local.atoms.id;
}

const TermPartners *domain_partners(const Domain *domain)
{
    return &domain->bonded_halo.partners;
}

const MeshSplit *domain_mesh(const Domain *domain)
{
    return &domain->mesh;
}

void domain_remember(const Domain *domain, EngineMemory *memory)
{
    memory->n_words = engine_memory_words(ranks_count(domain->ranks));
    memset(memory->words, 0, memory->n_words * sizeof *memory->words);
    memory->words[MEMORY_VERSION] = ENGINE_MEMORY_VERSION;
    memory->words[MEMORY_N_RANKS] = (uint32_t)ranks_count(domain->ranks);
    tiling_remember(&domain->tiling, *memory);
}

void domain_set_state(Domain *domain, const State *state)
{
    domain->imbalance = (Imbalance){0};
    domain->wants_balance = false;
    if (!domain->equal_cells && !tiling_recall_cuts(&domain->tiling, domain->memory))
        balance_atoms(&domain->tiling, domain->setup->system->n_atoms, state->position);
    domain->memory = (EngineMemory){0}; /* it was of the first state */
    migration_take(&domain->local, &domain->tiling, ranks_index(domain->ranks), domain->setup, state);
}

/* Runs the halo's legs from `first_leg` on, and appends the atoms that come in to the halo. */
static void import_atoms(Domain *domain, int first_leg)
{
    LocalAtoms *atoms = &domain->local.atoms;
    const Route *all = &domain->halo;
    if (first_leg == all->n_legs)
        return;
    const Route rest = route_part(all, first_leg, all->n_legs);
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

const Tiling *domain_recut(Domain *domain, int32_t n_sampled, const Position *sample)
{
    if (domain->wants_balance)
        balance_work(&domain->tiling, domain->ranks, n_sampled, sample, domain->work);
    domain->wants_balance = false;
    return &domain->tiling;
}

/* Only where each of two ranks reads half of the other does each do what the other does. */
static Status check_mirror(const Domain *domain, Error *err)
{
    for (int r = 1; r < ranks_count(domain->ranks) && ranks_mirror_link(domain->ranks); r++) {
        if (domain->readers.of_rank[r].share >= 0)
            continue;
        error_cause(err, NO_ORIGIN, "the system is too thin for -mirror, or does not fill its box");
        error_cure(err, "take a box that is full, and at least three times as wide as the list's radius of %.2f nm",
                   domain->setup->list.outer_nm);
        return BAD_INPUT;
    }
    return OK;
}

Status domain_settle(Domain *domain, Box box, int32_t n_home, Limits limits, const Readers **readers, Error *err)
{
    if (!(box_volume(box) > 0.0 && isfinite(box_volume(box)))) {
        error_cause(err, NO_ORIGIN, "the box has a volume of %g nm^3, and cannot be split", box_volume(box));
        error_cure(err, "equilibrate at constant volume first, or make tau-p longer");
        return RUN_FAILED;
    }
    const Setup *setup = domain->setup;
    extents_share(domain->extents, domain->ranks, &domain->tiling, n_home, limits);
    if (setup->mesh.order > 0)
        extents_to_bricks(domain->extents, box, setup, &domain->mesh);
    pair_halo_readers(&domain->readers, ranks_index(domain->ranks), &domain->tiling, domain->extents, box,
                      setup->list.outer_nm);
    *readers = &domain->readers;
    return check_mirror(domain, err);
}

static Limits home_limits(const Domain *domain)
{
    const LocalAtoms *atoms = &domain->local.atoms;
    const Position centre = tiling_centre(&domain->tiling, ranks_index(domain->ranks));
    Limits all = {{0}};
    for (int32_t i = 0; i < atoms->n_home; i++) {
        const bool leads = domain->setup->groups.leader[atoms->id[i]] == atoms->id[i];
        const Limits own = limits_of(centre, atoms->position[i], leads ? atoms->velocity[i] : vec3(0.0f, 0.0f, 0.0f));
        for (int k = 0; k < N_LIMITS; k++)
            all.most[k] = MAX(all.most[k], own.most[k]);
    }
    return all;
}

Status domain_repartition(Domain *domain, Box box, Error *err)
{
    if (is_whole(domain))
        return OK;
    Local *local = &domain->local;
    const Tiling *tiling = domain_recut(domain, local->atoms.n_home, local->atoms.position);
    migration_move(&domain->migration, domain->ranks, local, tiling, &domain->setup->groups);
    const Readers *readers = NULL;
    TRY(domain_settle(domain, box, local->atoms.n_home, home_limits(domain), &readers, err));

    route_clear(&domain->halo);
    pair_halo_select(domain->ranks, local, &domain->halo, readers);
    import_atoms(domain, 0);
    local->atoms.n_pair_halo = local->atoms.n_halo;
    const int n_pair_legs = domain->halo.n_legs;
    bonded_halo_select(&domain->bonded_halo, local, &domain->halo);
    import_atoms(domain, n_pair_legs);
    return OK;
}

void domain_note_work(Domain *domain, double work)
{
    if (is_whole(domain))
        return;
    Imbalance *seen = &domain->imbalance;
    seen->last = balance_excess(domain->ranks, work);
    if (seen->n_searches++ == 0)
        seen->first = seen->last;
    seen->mean += (seen->last - seen->mean) / (double)seen->n_searches;
    domain->work = work;
    domain->wants_balance = !domain->equal_cells && seen->last > TOLERATED_IMBALANCE;
}

static Status check_count(double n_taken, size_t n, const char *what, Error *err)
{
    if (n_taken == (double)n)
        return OK;
    error_cause(err, NO_ORIGIN, "the domains took %.0f %s, but the system has %zu", n_taken, what, n);
    error_cure(err, "this is a fault of tarn: please report it, and run on one rank meanwhile");
    return RUN_FAILED;
}

Status domain_check_terms(Domain *domain, const int64_t n_taken[N_TERM_KINDS], Error *err)
{
    double total[N_TERM_KINDS];
    for (int kind = 0; kind < N_TERM_KINDS; kind++)
        total[kind] = (double)n_taken[kind];
    ranks_sum_doubles(domain->ranks, total, N_TERM_KINDS);
    for (TermKind kind = 0; kind < N_TERM_KINDS; kind++) {
        char what[64];
        snprintf(what, sizeof what, "bonded terms of one %d-atom kind", term_arity(kind));
        TRY(check_count(total[kind], domain->setup->bonded.terms[kind].n, what, err));
    }
    return OK;
}

Status domain_check_perturbed_terms(Domain *domain, int64_t n_taken, Error *err)
{
    double total = (double)n_taken;
    ranks_sum_doubles(domain->ranks, &total, 1);
    return check_count(total, (size_t)domain->setup->perturbed_terms->n, "perturbed terms", err);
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
