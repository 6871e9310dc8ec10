/* The forces, energies, virial, slopes and foreign energies of perturbed pairs are those of a sum in double precision.
 */
#include "base/memory.h"
#include "mpi/ranks.h"
#include "tests/softcore/direct.h"
#include "tests/softcore/mixture.h"
#include "tests/support/expect.h"
#include "tests/support/probe.h"

#define ROUNDING 3e-6 /* of the sum of sizes */
/* With these settings of PME. */
#define MESH_FORCE_ERROR 0.15
#define MESH_ENERGY_ERROR 0.03

#define HARD       \
    {              \
        .power = 1 \
    }
#define BEUTLER(p, coulomb)                                                                  \
    {                                                                                        \
        SOFT_CORE_BEUTLER, coulomb, p, .alpha = 0.5, .sigma_nm = 0.3, .least_sigma_nm = 0.28 \
    }
#define GAPSYS(q)                                                                                    \
    {                                                                                                \
        SOFT_CORE_GAPSYS, .power = 1, .gapsys_lj = 0.85, .gapsys_coulomb = q, .gapsys_sigma_nm = 0.3 \
    }

#define THIN                            \
    {                                   \
        1.85, 0.0, 1.85, 0.0, 0.0, 1.85 \
    }
#define DODECAHEDRON                     \
    {                                    \
        2.1, 0.0, 2.1, 1.05, 1.05, 1.485 \
    }
#define SKEWED                          \
    {                                   \
        2.4, 0.9, 2.05, -0.7, 0.1, 2.05 \
    }
#define LONG                         \
    {                                \
        4.4, 0.0, 2.0, 0.0, 0.0, 2.0 \
    }

typedef struct {
    const char *name;
    Recipe recipe;
    SoftCoreSettings core;
    CoulombKind coulomb;
    LjForm lj_form;
    bool tunes, is_reproducible;
    int n_steps;      /* of slow growth, before the comparison */
    bool starts_thin; /* a first search finds few pairs, so that the list must outgrow its memory */
} Case;

static const Case cases[] = {
    {"hard", {THIN, 0.3, .has_twins = true}, HARD, COULOMB_CUT, LJ_CUT, .starts_thin = false},
    {"LJ alone",
     {LONG, 0.3, .has_overlaps = true},
     BEUTLER(1, false),
     COULOMB_REACTION_FIELD,
     LJ_FORCE_SWITCH,
     .starts_thin = true},
    {"all perturbed",
     {DODECAHEDRON, 1.0, .has_overlaps = true, .has_twins = true},
     BEUTLER(2, true),
     COULOMB_REACTION_FIELD,
     LJ_POTENTIAL_SWITCH,
     .is_reproducible = true},
    {"Gapsys",
     {SKEWED, 0.3, .has_overlaps = true},
     GAPSYS(0.9),
     COULOMB_REACTION_FIELD,
     LJ_POTENTIAL_SWITCH,
     .starts_thin = false},
    {"growth in water",
     {SKEWED, 0.3, .has_water = true},
     BEUTLER(1, true),
     COULOMB_REACTION_FIELD,
     LJ_CUT,
     .n_steps = 8},
    {"Beutler, PME", {THIN, 0.3, .has_overlaps = true}, BEUTLER(1, true), COULOMB_PME, LJ_CUT, .tunes = true},
    {"Gapsys, PME", {THIN, 0.3, .has_overlaps = true}, GAPSYS(0.3), COULOMB_PME, LJ_FORCE_SWITCH, .tunes = false},
};

static Model *model_of(const Case *c)
{
    Recipe recipe = c->recipe;
    recipe.has_far_exclusions = true;
    Model *model = mixture_create(recipe);
    Params *params = &model->input.params;
    params->alchemy.soft_core = c->core;
    params->alchemy.path.per_step = c->n_steps > 0 ? 0.01 : 0.0;
    params->coulomb = c->coulomb;
    params->epsilon_rf = 40.0;
    params->lj_form = c->lj_form;
    params->lj_shift = c->lj_form == LJ_CUT;
    params->rvdw_switch_nm = c->lj_form == LJ_CUT ? 0.0 : 0.6;
    if (c->coulomb == COULOMB_PME) {
        params->rvdw_nm = 0.8;
        params->coulomb_shift = false;
        params->ewald_rtol = 1e-6;
        params->pme_order = 6;
        params->fourier_spacing_nm = 0.08;
    }
    System *system = &model->input.system;
    params->energy_groups.n = N_DIRECT_GROUPS;
    system->energy_group = NEW(uint8_t, system->n_atoms);
    for (int32_t i = 0; i < system->n_atoms; i++)
        system->energy_group[i] = (uint8_t)(model_random(model) * N_DIRECT_GROUPS);
    return model;
}

static double potential_at(const Model *model, const DirectMesh *mesh, Lambdas lambdas, double *gross)
{
    const Direct direct = direct_sum(model, mesh, lambdas, false);
    *gross = direct.gross;
    return direct.coulomb + direct.lj;
}

static void compare_lambdas(const Case *c, const Model *model, const DirectMesh *mesh, const LambdaEnergies *seen)
{
    const double h = 1e-7, of_mesh = mesh ? MESH_ENERGY_ERROR : 0.0;
    double gross = 0.0, gross_there = 0.0;
    const double here = potential_at(model, mesh, seen->lambdas, &gross);
    for (LambdaKind kind = LAMBDA_COULOMB; kind <= LAMBDA_VDW; kind++) {
        Lambdas above = seen->lambdas;
        above.of[kind] += h;
        const double slope = (potential_at(model, mesh, above, &gross_there) - here) / h;
        EXPECT_NEAR(seen->slope[kind], slope, ROUNDING * (gross + fabs(slope)) + of_mesh, "%s: slope %d", c->name,
                    kind);
    }
    const LambdaPath *path = &model->input.params.alchemy.path;
    for (int state = 0; state < path->n_states; state++) {
        const double there = potential_at(model, mesh, path->states[state], &gross_there);
        EXPECT_NEAR(seen->foreign[state], there - here, ROUNDING * (gross + gross_there) + of_mesh, "%s: state %d",
                    c->name, state);
    }
}

static void compare_groups(const Case *c, const Direct *direct, const GroupEnergies *seen)
{
    for (int a = 0; a < N_DIRECT_GROUPS; a++)
        for (int b = a; b < N_DIRECT_GROUPS; b++, seen++) {
            const double *wanted = direct->by_group[a][b], allowed = ROUNDING * direct->gross;
            if (c->coulomb != COULOMB_PME)
                EXPECT_NEAR(seen->coulomb, wanted[0], allowed, "%s: Coulomb of %d and %d", c->name, a, b);
            EXPECT_NEAR(seen->lj, wanted[1], allowed, "%s: LJ of %d and %d", c->name, a, b);
        }
}

static void compare(const Case *c, const Model *model, const Snapshot *seen)
{
    DirectMesh *mesh = direct_mesh_create(model);
    Direct direct = direct_sum(model, mesh, lambdas_at(&model->input.params.alchemy.path, seen->step), true);
    const double *energy = seen->observables.energy, of_mesh = mesh ? MESH_ENERGY_ERROR : 0.0;
    EXPECT_NEAR(energy[ENERGY_COULOMB] + energy[ENERGY_RECIPROCAL], direct.coulomb, ROUNDING * direct.gross + of_mesh,
                "%s: Coulomb", c->name);
    EXPECT_NEAR(energy[ENERGY_LJ], direct.lj, ROUNDING * direct.gross, "%s: LJ", c->name);
    for (int k = 0; k < N_TENSOR && !c->recipe.has_water; k++)
        EXPECT_NEAR(seen->observables.virial[k], direct.virial[k], ROUNDING * direct.gross_virial + 5.0 * of_mesh,
                    "%s: virial %d", c->name, k);
    for (int32_t i = 0; i < model->input.system.n_atoms; i++) {
        const Vec3 f = seen->force[i];
        const double *wanted = direct.force[i], error = hypot(hypot(f.x - wanted[0], f.y - wanted[1]), f.z - wanted[2]);
        EXPECT_NEAR(error, 0.0, 5.0 * ROUNDING * direct.gross_force[i] + (mesh ? MESH_FORCE_ERROR : 0.0), "%s: atom %d",
                    c->name, i);
    }
    compare_groups(c, &direct, seen->group_energies);
    compare_lambdas(c, model, mesh, &seen->alchemy);
    direct_destroy(&direct);
    direct_mesh_destroy(mesh);
}

static void try_case(Rig rig, const Case *c)
{
    static const ListPlan list = {.search_interval = 20, .prune_interval = 20, .outer_nm = 1.05, .inner_nm = 1.05};
    rig.list = &list;
    rig.n_threads = ranks_count(rig.ranks) == 1 ? 3 : 1;
    rig.tune_pme = c->tunes;
    rig.reproducible = c->is_reproducible;
    Model *model = model_of(c);
    Probe *probe = probe_open(&rig, model);
    GroupEnergies groups[N_DIRECT_GROUPS * (N_DIRECT_GROUPS + 1) / 2] = {0};
    probe->snapshot.group_energies = groups;
    if (c->starts_thin) {
        probe->state.globals.box = box_scaled(c->recipe.box, 2.0);
        probe_evaluate(probe);
        probe->state.globals.box = c->recipe.box;
        probe_restart(probe);
    }
    const Snapshot *seen = probe_advance(probe, c->n_steps + 1, WANT_ALL | WANT_FOREIGN);
    model->input.state.globals.box = seen->box;
    for (int32_t i = 0; i < model->input.system.n_atoms; i++)
        model->input.state.position[i] = seen->position[i];
    if (ranks_index(rig.ranks) == 0)
        compare(c, model, seen);
    EXPECT(model->input.system.n_perturbed > 5, "%s has too few perturbed atoms", c->name);
    probe_close(probe);
    model_destroy(model);
}

int main(int argc, char **argv)
{
    Rig rig = rig_start(&argc, &argv);
    for (size_t k = 0; k < COUNT(cases); k++)
        try_case(rig, &cases[k]);
    rig_stop(&rig);
    return test_result();
}
