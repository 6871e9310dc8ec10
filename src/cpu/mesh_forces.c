/* The kernels take the perturbed charges as a second, small set of atoms. The grid of their changes goes through the
 * mesh first, so that the potential of the present charges is the one that stays. */
#include "cpu/mesh_forces.h"

#include "model/perturbed_charges.h"

static float coulomb_lambda(const Engine *e)
{
    return (float)e->lambdas.of[LAMBDA_COULOMB];
}

static void take_home_charges(PerturbedCharges *perturbed, const Atoms *atoms)
{
    Atoms *home = &perturbed->home;
    home->n_home = 0;
    for (int32_t k = 0; k < perturbed->n; k++) {
        const int32_t id = perturbed->all[k].atom, slot = home_slot(atoms, id);
        if (slot == ABSENT)
            continue;
        const int32_t i = home->n_home++;
        perturbed->at_home[i] = perturbed->all[k];
        home->id[i] = id;
        home->position[i] = atoms->position[slot];
        home->charge[i] = 1.0f; /* so that none is lost unseen */
        home->force[i] = vec3(0.0f, 0.0f, 0.0f);
    }
}

static Fault find_lost(const Mesh *mesh, const Atoms *atoms)
{
    const int32_t lost = mesh_find_lost(mesh, atoms);
    return lost == ABSENT ? NO_FAULT : fault_of(0, FAULT_LEFT_BRICK, atoms->id[lost]);
}

static Scene scene_of_perturbed(Engine *e)
{
    Scene scene = cpu_scene(e);
    scene.atoms = &e->mesh.perturbed.home;
    return scene;
}

static void spread(Engine *e, GridKind grid, Fault lost)
{
    const int n = e->n_shares, n_planes = e->mesh.split->brick.extent[0];
    const Scene plain = cpu_scene(e), few = scene_of_perturbed(e);
    for (int32_t i = 0; i < few.atoms->n_home; i++)
        few.atoms->charge[i] = charge_on_grid(e->mesh.perturbed.at_home[i], grid, coulomb_lambda(e));
    FOR_SHARES(share, n, {
        const Range planes = share_of(n_planes, share, n);
        grid_clear_planes(e->mesh.brick, planes);
        if (!lost && grid == GRID_OF_CHARGES)
            e->kernels->spread(&plain, &e->mesh, planes);
        if (!lost && few.atoms->n_home > 0)
            e->kernels->spread(&few, &e->mesh, planes);
    });
    cpu_end_stage(e, STAGE_SPREAD);
}

static void solve(Engine *e, GridKind grid, bool energy)
{
    const Stage exchange = ranks_count(e->ranks) > 1 ? STAGE_MESSAGES : STAGE_SOLVE;
    mesh_sum_bricks(&e->mesh);
    cpu_end_stage(e, exchange);
    mesh_solve(&e->mesh, e->globals.box, weight_of_grid(grid, coulomb_lambda(e)), energy ? e->sums : NULL);
    cpu_end_stage(e, STAGE_SOLVE);
    mesh_fill_brick(&e->mesh);
    cpu_end_stage(e, exchange);
}

/* Adds to the plain forces that the small set keeps. */
static void gather_perturbed(Engine *e, GridKind grid, Measure measure)
{
    const int n = e->n_shares;
    const Scene few = scene_of_perturbed(e);
    const float lambda = coulomb_lambda(e);
    if (few.atoms->n_home == 0)
        return;
    FOR_SHARES(share, n, {
        const Range own = share_of(few.atoms->n_home, share, n);
        e->kernels->gather(&few, &e->mesh, weight_of_grid(grid, lambda), own);
        for (int32_t i = own.begin; measure && i < own.end; i++)
            e->lambda_sums[share].linear[LAMBDA_COULOMB] += slope_from_potential(
                e->mesh.perturbed.at_home[i], grid, lambda, mesh_potential_at(&e->mesh, few.atoms->position[i]));
    });
    cpu_end_stage(e, STAGE_GATHER);
}

void cpu_mesh_gather_again(Engine *e, float weight)
{
    const int n = e->n_shares;
    const Scene scene = cpu_scene(e);
    FOR_SHARES(share, n, e->kernels->gather(&scene, &e->mesh, weight, share_of(e->atoms.n_home, share, n)));
    const Atoms *few = &e->mesh.perturbed.home;
    for (int32_t i = 0; i < few->n_home; i++) {
        Vec3 *force = &e->atoms.force[e->atoms.slot_of_id[few->id[i]]];
        *force = vec_add_scaled(*force, weight, few->force[i]);
    }
    cpu_end_stage(e, STAGE_GATHER);
}

Fault cpu_mesh_add_forces(Engine *e, ForcePass pass, float weight)
{
    PerturbedCharges *perturbed = &e->mesh.perturbed;
    take_home_charges(perturbed, &e->atoms);
    Fault lost = find_lost(&e->mesh, &e->atoms);
    if (!lost && perturbed->home.n_home > 0)
        lost = find_lost(&e->mesh, &perturbed->home);
    const int n_grids =
        perturbed->change ? count_changing_grids(&e->setup->params->alchemy.path, pass.measure != MEASURE_NOTHING) : 1;
    for (int grid = n_grids - 1; grid >= GRID_OF_CHARGES; grid--) {
        spread(e, (GridKind)grid, lost);
        solve(e, (GridKind)grid, pass.energy);
        if (!lost)
            gather_perturbed(e, (GridKind)grid, pass.measure);
    }
    if (!lost)
        cpu_mesh_gather_again(e, weight);
    return lost;
}
