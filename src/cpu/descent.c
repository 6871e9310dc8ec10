/* The trials of a minimisation, on the CPU. */
#include "cpu/descent.h"

#include "base/memory.h"
#include "cpu/engine.h"
#include "physics/descent_chain.h"

#include <omp.h>
#include <stdlib.h>
#include <string.h>

struct CpuDescent {
    Trail *trails; /* by slot */
    size_t capacity;
    Tally *tallies; /* of each share */
    double *values;
    bool unmet; /* by the last move */
};

static CpuDescent *create(const Engine *e)
{
    CpuDescent *own = NEW(CpuDescent, 1);
    own->tallies = NEW(Tally, e->n_shares);
    own->values = NEW(double, n_trial_values(ranks_count(e->ranks)));
    return own;
}

void cpu_descent_destroy(CpuDescent *own)
{
    if (!own)
        return;
    free(own->trails);
    free(own->tallies);
    free(own->values);
    free(own);
}

static Scene scene_of(Engine *e)
{
    const Coupling *coupling = &e->setup->coupling;
    Scene scene = cpu_scene(e);
    scene.drive = drive_of(coupling, 0, coupling->roles, NULL, NULL);
    return scene;
}

static void take_atoms(const Scene *scene, const Chain *chain, const int32_t *ids, float scale, const Vec3 *by_slot)
{
    const Atoms *atoms = scene->atoms;
    FOR_OWN (a, chain->own_atoms) {
        const int32_t slot = atoms->slot_of_id[ids[a]];
        chain_take(chain, &scene->drive, a, ids[a], atoms->role[slot], atoms->position[slot],
                   vec_scale(scale, by_slot[slot]));
    }
}

static int32_t project_one_chain(const Team *team, const Chain *chain, const int32_t *ids, const ChainJob *job,
                                 Sums *sums)
{
    const Scene *scene = job->scene;
    float virial[N_TENSOR] = {0};
    take_atoms(scene, chain, ids, 1.0f, scene->atoms->force);
    project_chain(team, chain, &scene->drive, &scene->lattice, virial);
    FOR_OWN (a, chain->own_atoms)
        scene->atoms->force[scene->atoms->slot_of_id[ids[a]]] = chain->atom_work[a].moved;
    for (int c = 0; c < N_TENSOR; c++)
        sums->virial[c] += virial[c];
    return ABSENT;
}

static int32_t move_one_chain(const Team *team, const Chain *chain, const int32_t *ids, const ChainJob *job, Sums *sums)
{
    (void)sums;
    const Scene *scene = job->scene;
    const Descent *descent = job->detail;
    take_atoms(scene, chain, ids, descent->orders.length_nm, scene->atoms->velocity);
    if (!constrain_chain_move(team, chain, &scene->drive, &scene->lattice, (float)descent->leeway_nm))
        return ids[0];
    FOR_OWN (a, chain->own_atoms) {
        Position *position = &scene->atoms->position[scene->atoms->slot_of_id[ids[a]]];
        *position = position_moved(&scene->lattice, *position, chain->atom_work[a].moved);
    }
    return ABSENT;
}

static Tally tally_groups(const Scene *scene, Range groups, bool searched, Trail *trails, Sums *sums)
{
    const Atoms *atoms = scene->atoms;
    Tally tally = {0};
    for (int32_t g = groups.begin; g < groups.end; g++) {
        const GroupType *type = &scene->setup->groups.types[atoms->group_type[g]];
        const int32_t first = atoms->group_start[g];
        Vec3 r[MAX_GROUP_ATOMS] = {{0}}, f[MAX_GROUP_ATOMS] = {{0}};
        AtomRole role[MAX_GROUP_ATOMS] = {{0}};
        float virial[N_TENSOR] = {0};
        for (int k = 0; k < type->n_atoms; k++) {
            r[k] = separation(&scene->lattice, atoms->position[first + k], atoms->position[first]);
            f[k] = atoms->force[first + k];
            role[k] = role_of(&scene->drive, atoms->role[first + k]);
        }
        spread_site_force(type, f);
        project_group(type, role, r, f, virial);
        for (int32_t k = 0, slot = first; k < type->n_atoms; k++, slot++)
            tally_atom(&tally, &scene->lattice, searched, atoms->id[slot], atoms->position[slot],
                       direction_of(type, k, atoms->velocity[slot]), f[k], &trails[slot]);
        for (int c = 0; c < N_TENSOR; c++)
            sums->virial[c] += virial[c];
    }
    return tally;
}

/* Returns a slot of a group that stayed behind, or ABSENT. */
static int32_t move_groups(const Scene *scene, Range groups, const Descent *descent, Trail *trails)
{
    const Atoms *atoms = scene->atoms;
    int32_t failed = ABSENT;
    for (int32_t g = groups.begin; g < groups.end; g++) {
        const GroupType *type = &scene->setup->groups.types[atoms->group_type[g]];
        const int32_t first = atoms->group_start[g];
        Position position[MAX_GROUP_ATOMS] = {{0}};
        Vec3 direction[MAX_GROUP_ATOMS] = {{0}};
        AtomRole role[MAX_GROUP_ATOMS] = {{0}};
        for (int32_t k = 0, slot = first; k < type->n_atoms; k++, slot++) {
            direction[k] = atoms->velocity[slot] = obey_orders(
                descent->orders, atoms->position[slot], direction_of(type, k, atoms->velocity[slot]), &trails[slot]);
            position[k] = trails[slot].lowest;
            role[k] = role_of(&scene->drive, atoms->role[slot]);
        }
        if (!move_group(*type, role, &scene->lattice, descent->orders.length_nm, (float)descent->leeway_nm, direction,
                        position))
            failed = first;
        memcpy(atoms->position + first, position, (size_t)type->n_atoms * sizeof *position);
    }
    return failed;
}

static void add_up(Engine *e)
{
    CpuDescent *own = e->descent;
    const size_t n_values = (size_t)n_trial_values(ranks_count(e->ranks));
    memset(own->values, 0, n_values * sizeof *own->values);
    Tally tally = {.n_unmet = own->unmet};
    for (int share = 0; share < e->n_shares; share++)
        tally = tally_join(tally, own->tallies[share]);
    cpu_add_shares(e, e->sums, sizeof(Sums), N_FORCE_SUMS, own->values);
    *tally_of_rank(own->values, ranks_index(e->ranks)) = tally;
    ranks_sum_doubles(e->ranks, own->values, n_values);
}

static void move_atoms(Engine *e, const Scene *scene, const Descent *descent)
{
    const int n = e->n_shares;
    CpuDescent *own = e->descent;
    FOR_SHARES(share, n,
               e->failed_slot[share] = move_groups(scene, share_of(e->atoms.n_groups, share, n), descent, own->trails));
    own->unmet = descent->orders.length_nm > 0.0f &&
                 cpu_chains_do(e->chains, &(ChainJob){move_one_chain, scene, descent}, NULL) != ABSENT;
    for (int share = 0; share < n; share++)
        own->unmet |= e->failed_slot[share] != ABSENT;
    cpu_sites_place(e->sites, &e->atoms, e->globals.box);
}

static Fault make_trial(Engine *e, Descent *descent)
{
    const int n = e->n_shares;
    const bool searched = descent->phase == DESCENT_SEARCHED;
    const Scene scene = scene_of(e);
    CpuDescent *own = e->descent;
    memset(e->sums, 0, (size_t)n * sizeof(Sums));
    if (!searched)
        cpu_exchange_positions(e);
    const Fault found = cpu_find_forces(e, (ForcePass){.prune = searched, .energy = true, .weights = PLAIN_WEIGHTS});
    cpu_chains_do(e->chains, &(ChainJob){project_one_chain, &scene, NULL}, e->sums);
    FOR_SHARES(share, n,
               own->tallies[share] =
                   tally_groups(&scene, share_of(e->atoms.n_groups, share, n), searched, own->trails, &e->sums[share]));
    e->sums[0].length_errors = atoms_length_errors(&e->atoms, e->setup, e->globals.box, n);
    add_up(e);
    judge_trial(descent, own->values, ranks_count(e->ranks));
    move_atoms(e, &scene, descent);
    cpu_end_stage(e, STAGE_UPDATE);
    e->step++;
    /* An atom that has left its brick has also passed the leeway, and the trial is void. */
    return fault_severity(found) == FAULT_LEFT_BRICK ? NO_FAULT : found;
}

Status cpu_descend(Engine *e, Descent *descent, Error *err)
{
    e->descent = e->descent ? e->descent : create(e);
    e->stage_start_s = omp_get_wtime();
    if (descent->phase == DESCENT_NEEDS_SEARCH) {
        TRY(cpu_search(e, err));
        RESERVE(e->descent->trails, e->descent->capacity, e->atoms.n_home);
    }
    descent_resume(descent);
    const Fault pulled = make_trial(e, descent);
    return e->pull ? cpu_check(e, pulled, err) : OK;
}

Status cpu_show_lowest(Engine *e, Descent *descent, int wants, Snapshot *snapshot, Error *err)
{
    (void)err;
    if (wants & WANT_ENERGIES) {
        make_trial(e, descent); /* it brings the halo to the lowest point */
        cpu_energy_groups_sum(e);
        cpu_energy_groups_report(e, snapshot);
    }
    if (wants & WANT_POSITIONS)
        cpu_gather_for_user(e, e->atoms.position, sizeof(Position), snapshot->position);
    if (wants & WANT_FORCES) {
        for (int32_t slot = 0; slot < e->atoms.n_home; slot++)
            e->atoms.force[slot] = e->descent->trails[slot].lowest_force;
        cpu_gather_for_user(e, e->atoms.force, sizeof(Vec3), snapshot->force);
    }
    return OK;
}
