/* With perturbed charges and types, the mesh and the energies that no atom carries are (1 - l) of state A plus l of
 * state B: in each energy, the virial, the forces, dH/dlambda and the foreign energies, in slow growth too.
 *
 * No two atoms are within the cut-off, so nothing else acts. The states are those of plain runs, and of Ewald's sum. */
#include "base/memory.h"
#include "model/perturbed_atoms.h"
#include "model/perturbed_charges.h"
#include "tests/mesh/ewald.h"
#include "tests/support/expect.h"
#include "tests/support/probe.h"

#include <stdlib.h>
#include <string.h>

enum { SIDE = 3, N_ATOMS = SIDE * SIDE * SIDE, PERTURBED = N_END_STATES, N_STEPS = 8 };
#define MASS_U 1e6 /* so that the atoms stay where they are */

typedef struct {
    const char *name;
    double lambda, per_step;
    int grid, order; /* no grid: a reaction field */
    int every;       /* so many atoms hold one that is perturbed */
    int mts_factor, n_transforming;
    bool keeps_charges, starts_bare, reproducible;
} Case;

static const Case cases[] = {
    {"between", 0.3, .grid = 16, .order = 4, .every = 3},
    {"state A, bare", 0.0, .grid = 16, .order = 5, .every = 1, .starts_bare = true, .n_transforming = 1},
    {"state B, odd grid", 1.0, .grid = 21, .order = 6, .every = 2, .n_transforming = 2},
    {"growth, mts", 0.0, 0.11, .grid = 15, .order = 4, .every = 3, .mts_factor = 2, .reproducible = true},
    {"types alone", 0.6, .grid = 16, .order = 4, .every = 3, .keeps_charges = true},
    {"reaction field", 0.2, 0.1, .every = 3},
};

/* The van der Waals lambda runs against the Coulomb one. */
static void set_path(const Case *c, Alchemy *alchemy)
{
    alchemy->on = true;
    alchemy->soft_core.power = 1;
    alchemy->path = (LambdaPath){.n_states = 3, .first_state = 1};
    const double growing[] = {0.0, 0.5, 1.0}, fixed[] = {0.0, c->lambda, 1.0};
    for (int state = 0; state < 3; state++) {
        const double lambda = (c->per_step != 0.0 ? growing : fixed)[state];
        alchemy->path.states[state].of[LAMBDA_COULOMB] = lambda;
        alchemy->path.states[state].of[LAMBDA_VDW] = 1.0 - lambda;
    }
    if (c->per_step != 0.0) {
        alchemy->path.first_state = NO_LAMBDA_STATE;
        alchemy->path.first_lambda = c->lambda;
        alchemy->path.per_step = c->per_step;
    }
}

static void set_params(const Case *c, Params *params)
{
    params->coulomb = c->grid ? COULOMB_PME : COULOMB_REACTION_FIELD;
    params->rcoulomb_nm = params->rvdw_nm = 0.7;
    params->ewald_rtol = 1e-3;
    params->pme_order = c->order;
    params->fourier_size[0] = params->fourier_size[1] = params->fourier_size[2] = c->grid;
    params->dispersion_correction = DISPERSION_ENERGY_PRESSURE;
    params->corrects_repulsion = true;
    params->mts_factor = c->mts_factor;
    params->slow_forces = c->mts_factor ? SLOW_MESH : 0;
}

/* Both states have a net charge. `state` may also be PERTURBED. */
static Model *lattice(const Case *c, int state)
{
    const Box box = {3.0, 0.4, 2.9, -0.5, 0.3, 3.1};
    Model *model = model_create(box);
    System *system = &model->input.system;
    const int32_t types[] = {model_add_type(model, 0.3, 1.0), model_add_type(model, 0.4, 3.0)};
    if (state == PERTURBED)
        system->perturbed = NEW(PerturbedAtom, N_ATOMS);
    for (int i = 0; i < N_ATOMS; i++) {
        double f[3];
        for (int d = 0, rest = i; d < 3; d++, rest /= SIDE)
            f[d] = (rest % SIDE + 0.15 * model_random(model)) / SIDE;
        const double first_e = 2.0 * model_random(model) - 0.9, second_e = 2.0 * model_random(model) - 1.3;
        const bool changes = i % c->every == 0;
        const PerturbedAtom ends = {i,
                                    {types[0], changes ? types[1] : types[0]},
                                    {c->starts_bare ? 0.0 : first_e, changes && !c->keeps_charges ? second_e : first_e},
                                    {MASS_U, MASS_U}};
        model_add_atom(model, (Atom){.x_nm = {f[0] * box.ax + f[1] * box.bx + f[2] * box.cx,
                                              f[1] * box.by + f[2] * box.cy, f[2] * box.cz},
                                     .charge_e = ends.charge_e[state == STATE_B],
                                     .type = ends.lj_type[state == STATE_B],
                                     .mass_u = MASS_U});
        if (state == PERTURBED && changes)
            system->perturbed[system->n_perturbed++] = ends;
    }
    set_perturbed_atoms_aside(system);
    set_params(c, &model->input.params);
    if (state == PERTURBED)
        set_path(c, &model->input.params.alchemy);
    return model;
}

typedef struct {
    Observables seen;
    Vec3 force[N_ATOMS];
} EndState;

static EndState end_state(Rig rig, const Case *c, int state)
{
    Model *model = lattice(c, state);
    rig.backend = &cpu_backend;
    Probe *probe = probe_open(&rig, model);
    const Snapshot *snapshot = probe_evaluate(probe);
    EndState end = {.seen = snapshot->observables};
    memcpy(end.force, snapshot->force, sizeof end.force);
    probe_close(probe);
    model_destroy(model);
    return end;
}

static double coulomb_of(const Observables *seen)
{
    return seen->energy[ENERGY_COULOMB] + seen->energy[ENERGY_RECIPROCAL];
}

static double distance(Vec3 a, Vec3 b)
{
    return sqrt(vec_dot(vec_sub(a, b), vec_sub(a, b)));
}

static Vec3 force_at(const EndState *ends, int atom, double lambda)
{
    return vec_add_scaled(vec_scale((float)(1.0 - lambda), ends[STATE_A].force[atom]), (float)lambda,
                          ends[STATE_B].force[atom]);
}

/* Energies are about 1000 kJ/mol, and forces 100 kJ/mol/nm. A GPU also spreads whole quanta, and so loses up to 3e-6 e
 * of each charge, on potentials that add up to some thousand kJ/mol/e. */
#define ENERGY_ROUNDING_KJ_MOL 3e-3
#define WITH_QUANTA_KJ_MOL 1e-2
#define FORCE_ROUNDING 1e-2

static void check_snapshot(const Case *c, const EndState *ends, const Snapshot *got, double lambda, double allowed)
{
    const Observables *a = &ends[STATE_A].seen, *b = &ends[STATE_B].seen;
    const int tail = ENERGY_DISPERSION_CORRECTION;
    for (int e = 0; e < N_ENERGIES; e++)
        EXPECT_NEAR(got->observables.energy[e],
                    between_states(a->energy[e], b->energy[e], e == tail ? 1 - lambda : lambda),
                    e == tail ? 1e-9 : allowed, "%s, energy %d", c->name, e);
    const double pressure_bar = between_states(a->dispersion_pressure_bar, b->dispersion_pressure_bar, 1.0 - lambda);
    EXPECT_NEAR(got->observables.dispersion_pressure_bar, pressure_bar, 1e-9, "%s", c->name);
    const double to_virial = -0.5 * box_volume(got->box) / BAR_PER_KJ_MOL_NM3;
    const double tail_change = to_virial * (b->dispersion_pressure_bar - a->dispersion_pressure_bar);
    for (int k = 0; k < N_TENSOR; k++)
        EXPECT_NEAR(got->observables.virial[k],
                    between_states(a->virial[k], b->virial[k], lambda) +
                        (k <= ZZ ? (1.0 - 2.0 * lambda) * tail_change : 0.0),
                    allowed, "%s, virial %d", c->name, k);
    for (int i = 0; i < N_ATOMS; i++)
        EXPECT_NEAR(distance(got->force[i], force_at(ends, i, lambda)), 0.0, FORCE_ROUNDING, "%s, atom %d", c->name, i);

    const double by_coulomb = coulomb_of(b) - coulomb_of(a), by_vdw = b->energy[tail] - a->energy[tail];
    EXPECT(fabs(by_vdw) > 0.1 && (c->keeps_charges || fabs(by_coulomb) > 10.0), "%s: the states are alike", c->name);
    EXPECT_NEAR(got->alchemy.slope[LAMBDA_COULOMB], by_coulomb, allowed, "%s", c->name);
    EXPECT_NEAR(got->alchemy.slope[LAMBDA_VDW], by_vdw, 1e-9, "%s", c->name);
    EXPECT_NEAR(got->alchemy.foreign[0], -lambda * (by_coulomb - by_vdw), allowed, "%s", c->name);
}

/* The velocities add up the forces of the steps that show nothing. */
static void check_case(Rig rig, const Case *c)
{
    rig.reproducible = c->reproducible;
    rig.n_threads = c->reproducible ? 3 : 1;
    rig.split.n_transforming = ranks_count(rig.ranks) > 1 ? c->n_transforming : 0;
    const EndState ends[] = {end_state(rig, c, STATE_A), end_state(rig, c, STATE_B)};
    Model *model = lattice(c, PERTURBED);
    Probe *probe = probe_open(&rig, model);
    const double allowed = rig.backend != &cpu_backend && c->grid ? WITH_QUANTA_KJ_MOL : ENERGY_ROUNDING_KJ_MOL;
    check_snapshot(c, ends, probe_advance(probe, 1, WANT_ALL | WANT_FOREIGN), c->lambda, allowed);
    const Snapshot *last = NULL;
    for (int step = 2; step <= N_STEPS; step += 2) { /* equal blocks, which a GPU comes to replay */
        last = probe_advance(probe, 2, WANT_ALL | WANT_FOREIGN);
        check_snapshot(c, ends, last, c->lambda + step * c->per_step, allowed);
    }
    const int stride = MAX(c->mts_factor, 1);
    for (int i = 0; i < N_ATOMS; i++) {
        Vec3 impulse = {0};
        for (int step = 0; step < N_STEPS; step += stride)
            impulse = vec_add_scaled(impulse, (float)stride, force_at(ends, i, c->lambda + step * c->per_step));
        const Vec3 got = vec_scale((float)(MASS_U / model->input.params.dt_ps), last->velocity[i]);
        EXPECT_NEAR(distance(got, impulse), 0.0, N_STEPS * FORCE_ROUNDING, "%s, atom %d", c->name, i);
    }
    probe_close(probe);
    model_destroy(model);
}

/* Tuned PME, at the accuracy of order 6 on a fine grid. */
static void check_against_ewald(Rig rig)
{
    const Case c = {"Ewald", 0.4, .grid = 36, .order = 6, .every = 2};
    Model *models[] = {lattice(&c, STATE_A), lattice(&c, STATE_B), lattice(&c, PERTURBED)};
    models[PERTURBED]->input.params.ewald_rtol = 1e-5;
    const Ewald a = ewald_sum(models[STATE_A], 1.6), b = ewald_sum(models[STATE_B], 1.6);
    rig.tune_pme = true;
    Probe *probe = probe_open(&rig, models[PERTURBED]);
    const Snapshot *got = probe_evaluate(probe);
    const double in_a = a.short_range + a.reciprocal, in_b = b.short_range + b.reciprocal, allowed = 0.03;
    EXPECT_NEAR(coulomb_of(&got->observables), between_states(in_a, in_b, c.lambda), allowed, "Ewald's energy");
    EXPECT_NEAR(got->alchemy.slope[LAMBDA_COULOMB], in_b - in_a, allowed, "Ewald's slope");
    for (int i = 0; i < N_ATOMS; i++)
        for (int d = 0; d < 3; d++)
            a.force[i][d] = between_states(a.force[i][d], b.force[i][d], c.lambda);
    const double error = ewald_force_error(&a, got->force, N_ATOMS).rms;
    EXPECT(error < probe->setup.mesh_of_mdp.error_estimate, "the force error is %g", error);
    probe_close(probe);
    free(a.force);
    free(b.force);
    for (size_t k = 0; k < COUNT(models); k++)
        model_destroy(models[k]);
}

int main(int argc, char **argv)
{
    Rig rig = rig_start(&argc, &argv);
    for (size_t k = 0; k < COUNT(cases); k++)
        check_case(rig, &cases[k]);
    check_against_ewald(rig);
    rig_stop(&rig);
    return test_result();
}
