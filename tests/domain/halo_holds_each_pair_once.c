/* The promise of mpi/domain.h, checked atom by atom and pair by pair, on every grid and after atoms have moved. */
#include "base/memory.h"
#include "mpi/domain.h"
#include "tests/domain/scenes.h"
#include "tests/support/expect.h"
#include "tests/support/require.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Ranks *ranks;
    Setup setup;
    State state;
    int32_t (*pairs)[2]; /* those within the outer radius, in any image */
    size_t n_pairs, capacity;
    char name[64];
} Trial;

static bool is_within(const Lattice *lattice, Position a, Position b, float radius_nm)
{
    const Vec3 nearest = position_difference(a, b);
    for (int k = 0; k < 8; k++) {
        const Vec3 shift = vec3(k & 1 ? copysignf(1.0f, nearest.x) : 0.0f, k & 2 ? copysignf(1.0f, nearest.y) : 0.0f,
                                k & 4 ? copysignf(1.0f, nearest.z) : 0.0f);
        const Vec3 r = transform(lattice->to_nm, vec_add_scaled(nearest, (float)-UNITS_PER_BOX, shift));
        if (vec_dot(r, r) < radius_nm * radius_nm)
            return true;
    }
    return false;
}

/* Rank 0 alone keeps the pairs. */
static void find_pairs(Trial *trial)
{
    const Lattice lattice = lattice_of(trial->state.globals.box);
    trial->n_pairs = 0;
    for (int32_t i = 0; i < trial->setup.system->n_atoms && ranks_index(trial->ranks) == 0; i++)
        for (int32_t j = 0; j < i; j++)
            if (is_within(&lattice, trial->state.position[i], trial->state.position[j], trial->setup.list.outer_nm)) {
                RESERVE(trial->pairs, trial->capacity, trial->n_pairs + 1);
                trial->pairs[trial->n_pairs][0] = i;
                trial->pairs[trial->n_pairs++][1] = j;
            }
}

/* Most groups move a little, and some to any place. */
static void move_groups(Trial *trial, Model *model)
{
    const UpdateGroups *groups = &trial->setup.groups;
    for (int32_t g = 0; g < groups->n; g++) {
        const double range = g % 10 == 0 ? 1.0 : 0.1;
        uint32_t by[3];
        for (int d = 0; d < 3; d++)
            by[d] = wrapped_fraction(range * model_random(model));
        for (int32_t k = groups->start[g]; k < groups->start[g + 1]; k++) {
            Position *p = &trial->state.position[groups->atoms[k]];
            *p = (Position){p->a + by[0], p->b + by[1], p->c + by[2]};
        }
    }
}

enum { ABSENT, HOME, PAIR_HALO, BONDED_HALO };

static void check_pairs(const Trial *trial, const uint8_t *my_role)
{
    const size_t n = (size_t)trial->setup.system->n_atoms, n_ranks = (size_t)ranks_count(trial->ranks);
    uint8_t *roles = NEW(uint8_t, n * n_ranks);
    ranks_share(trial->ranks, my_role, n, roles);
    size_t n_wrong = 0;
    for (size_t p = 0; p < trial->n_pairs; p++) {
        int times = 0;
        for (size_t r = 0; r < n_ranks; r++) {
            const int a = roles[r * n + trial->pairs[p][0]], b = roles[r * n + trial->pairs[p][1]];
            times += MIN(a, b) == HOME && MAX(a, b) <= PAIR_HALO;
        }
        n_wrong += times != 1;
    }
    EXPECT(n_wrong == 0, "%s: %zu of %zu pairs are not computed once", trial->name, n_wrong, trial->n_pairs);
    free(roles);
}

static void check_groups_and_terms(const Trial *trial, const uint8_t *role)
{
    const UpdateGroups *groups = &trial->setup.groups;
    for (int32_t g = 0; g < groups->n; g++)
        for (int32_t k = groups->start[g] + 1; k < groups->start[g + 1]; k++)
            EXPECT((role[groups->atoms[k]] == HOME) == (role[groups->atoms[k - 1]] == HOME), "%s: group %d is split",
                   trial->name, g);
    for (TermKind kind = 0; kind < N_TERM_KINDS; kind++) {
        const int32_t *atoms = trial->setup.bonded.terms[kind].atoms;
        const size_t arity = (size_t)term_arity(kind);
        for (size_t k = 0; k < trial->setup.bonded.terms[kind].n * arity; k++)
            EXPECT(role[atoms[k - k % arity]] != HOME || role[atoms[k]] != ABSENT, "%s: a term lacks atom %d",
                   trial->name, atoms[k]);
    }
}

/* An atom's id travels out as its position, and comes back as its force. */
static void check_exchanges(const Trial *trial, Domain *domain)
{
    const LocalAtoms *atoms = domain_atoms(domain);
    Position *sent = NEW(Position, atoms->n_send), *halo = NEW(Position, atoms->n_halo);
    Vec3 *force = NEW(Vec3, atoms->n_halo), *returned = NEW(Vec3, atoms->n_send);
    for (int32_t k = 0; k < atoms->n_send; k++)
        sent[k].c = (uint32_t)atoms->id[atoms->send[k]];
    domain_exchange_positions(domain, sent, halo);
    for (int32_t k = 0; k < atoms->n_halo; k++) {
        EXPECT(halo[k].c == (uint32_t)atoms->id[atoms->n_home + k], "%s: halo atom %d", trial->name, k);
        force[k].z = (float)halo[k].c;
    }
    domain_exchange_forces(domain, force, returned);
    for (int32_t k = 0; k < atoms->n_send; k++)
        EXPECT(returned[k].z == (float)sent[k].c, "%s: sent atom %d", trial->name, k);
    free(sent);
    free(halo);
    free(force);
    free(returned);
}

static void check_domain(const Trial *trial, Domain *domain)
{
    const size_t n = (size_t)trial->setup.system->n_atoms;
    const LocalAtoms *atoms = domain_atoms(domain);
    uint8_t *role = NEW(uint8_t, n);
    for (int32_t i = 0; i < atoms->n_home + atoms->n_halo; i++) {
        const int32_t id = atoms->id[i];
        EXPECT(role[id] == ABSENT, "%s: atom %d is here twice", trial->name, id);
        role[id] = i < atoms->n_home ? HOME : i < atoms->n_home + atoms->n_pair_halo ? PAIR_HALO : BONDED_HALO;
        EXPECT(memcmp(&atoms->position[i], &trial->state.position[id], sizeof(Position)) == 0, "%s: position of %d",
               trial->name, id);
    }
    check_pairs(trial, role);
    check_groups_and_terms(trial, role);
    check_exchanges(trial, domain);

    Vec3 *velocity = NEW(Vec3, n);
    domain_gather(domain, atoms->velocity, sizeof(Vec3), velocity);
    for (size_t id = 0; id < n && ranks_index(trial->ranks) == 0; id++)
        EXPECT(velocity[id].x == (float)id + 1.0f, "%s: atom %zu lost its velocity", trial->name, id);
    free(velocity);
    free(role);
}

static void try_scene(Ranks *ranks, Scene scene)
{
    Model *model = scene_create(scene);
    const size_t n = (size_t)model->input.system.n_atoms;
    Trial trial = {.ranks = ranks, .state = model->input.state};
    Remarks remarks = {0};
    Error err = {0};
    require(setup_create(&trial.setup, &model->input.system, &model->input.params, &trial.state, (SetupOptions){0},
                         &remarks, &err),
            &err);
    trial.setup.list.outer_nm = 0.85;
    for (size_t id = 0; id < n; id++)
        trial.state.velocity[id].x = (float)id + 1.0f;

    Domain *domains[32];
    size_t n_domains = 0;
    /* Each grid with moving cuts, and then with equal cells. */
    for (DomainOptions split = {0};
         n_domains < COUNT(domains) && (split.equal_cells || next_grid(split.cells, ranks_count(ranks)));
         n_domains++, split.equal_cells = !split.equal_cells) {
        require(domain_create(&domains[n_domains], ranks, &trial.setup, &trial.state, split, &err), &err);
        domain_set_state(domains[n_domains], &trial.state);
    }
    for (int round = 0; round < 3; round++, move_groups(&trial, model)) {
        find_pairs(&trial);
        for (size_t k = 0; k < n_domains; k++) {
            snprintf(trial.name, sizeof trial.name, "%s, grid %zu, round %d", scene_names[scene], k, round);
            const LocalAtoms *atoms = domain_atoms(domains[k]);
            for (int32_t i = 0; i < atoms->n_home; i++)
                atoms->position[i] = trial.state.position[atoms->id[i]];
            require(domain_repartition(domains[k], trial.state.globals.box, &err), &err);
            check_domain(&trial, domains[k]);
            /* Most uneven, so that the cuts end up far from those of their neighbours. */
            domain_note_work(domains[k], 1e3 * (1 + (ranks_index(ranks) + (int)k) * 5 % 7));
        }
    }
    for (size_t k = 0; k < n_domains; k++)
        domain_destroy(domains[k]);
    free(trial.pairs);
    setup_destroy(&trial.setup);
    remarks_destroy(&remarks);
    model_destroy(model);
}

int main(int argc, char **argv)
{
    Ranks *ranks = ranks_start(&argc, &argv);
    for (Scene scene = 0; scene < N_SCENES; scene++)
        try_scene(ranks, scene);
    ranks_stop(ranks);
    return test_result();
}
