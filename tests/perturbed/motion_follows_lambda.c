/* A step with perturbed masses and lengths is the plain step with the masses of its lambda and the lengths of the next.
 * Their slopes are those of the kinetic energy and of the work that the constraints do. */
#include "base/memory.h"
#include "tests/chains/molecules.h"
#include "tests/physics/samples.h"
#include "tests/support/expect.h"
#include "tests/support/probe.h"

#include <string.h>

static const Lambdas first = {{[LAMBDA_MASS] = 0.2, [LAMBDA_BONDED] = 0.0}};
static const Lambdas last = {{[LAMBDA_MASS] = 0.9, [LAMBDA_BONDED] = 1.0}};

/* Leaves no forces but those of the constraints. */
static void perturb(Model *model, double per_step)
{
    System *system = &model->input.system;
    system->perturbed = NEW(PerturbedAtom, system->n_atoms);
    for (int32_t i = 0; i < system->n_atoms; i++) {
        const double mass_u = system->mass_u[i];
        system->charge_e[i] = 0.0;
        system->lj_type[i] = NO_LJ;
        if (mass_u == 0.0)
            model->input.state.velocity[i] = vec3(0.0f, 0.0f, 0.0f);
        if (mass_u > 0.0 && model_random(model) < 0.4)
            system->perturbed[system->n_perturbed++] =
                (PerturbedAtom){.atom = i, .mass_u = {mass_u, mass_u * (0.5 + 2.0 * model_random(model))}};
    }
    for (size_t c = 0; c < system->n_constraints; c++)
        if (model_random(model) < 0.5)
            system->constraints[c].change_nm = 0.01 * system->constraints[c].length_nm * model_random(model);
    model->input.params.alchemy =
        (Alchemy){.on = true, .path = {.n_states = 2, .per_step = per_step, .states = {first, last}}};
}

static Model *with_groups(Model *model, double per_step)
{
    for (size_t s = 0; s < n_group_samples; s++)
        add_group_sample(model, &group_samples[s], (const double[]){0.3 * (double)s, 0.4 * (double)s, 1.0});
    warm_up(model, 300.0);
    perturb(model, per_step);
    return model;
}

static Model *all_shapes(double per_step)
{
    Model *model = with_groups(model_of_all_chains(), per_step);
    model->input.params.nstcomm = 1;
    model->input.params.continuation = false;
    if (per_step == 0.0)
        model->input.params.alchemy.path.first_state = 1;
    return model;
}

/* Takes away the perturbation, and leaves what the move of this step has. */
static void hold_at(Model *model, int64_t step)
{
    System *system = &model->input.system;
    const LambdaPath *path = &model->input.params.alchemy.path;
    for (; system->n_perturbed > 0; system->n_perturbed--) {
        const PerturbedAtom *atom = &system->perturbed[system->n_perturbed - 1];
        system->mass_u[atom->atom] =
            between_states(atom->mass_u[0], atom->mass_u[1], lambda_at(path, LAMBDA_MASS, step));
    }
    for (Constraint *c = system->constraints; c < system->constraints + system->n_constraints; c++) {
        c->length_nm += lambda_at(path, LAMBDA_BONDED, step + 1) * c->change_nm;
        c->change_nm = 0.0;
    }
    model->input.params.alchemy = (Alchemy){0};
}

static double worst_speed_gap(int32_t n, const Vec3 *a, const Vec3 *b)
{
    double worst = 0.0;
    for (int32_t i = 0; i < n; i++)
        worst = fmax(worst, length(minus(exact(a[i]), exact(b[i]))));
    return worst;
}

static void expect_plain_step(const Rig *rig, double per_step)
{
    enum { STEP = 2 };
    Model *model = all_shapes(per_step), *held = all_shapes(per_step);
    const int32_t n = model->input.system.n_atoms;
    hold_at(held, STEP);
    Probe *probe = probe_open(rig, model), *plain = probe_open(rig, held);
    if (per_step == 0.0)
        EXPECT_NEAR(worst_speed_gap(n, probe->state.velocity, plain->state.velocity), 0.0, 2e-3, "the first state");

    const Snapshot *seen = probe_advance(probe, STEP + 1, WANT_ALL);
    const Observables observed = seen->observables;
    plain->state.step = STEP;
    memcpy(plain->state.position, seen->position, (size_t)n * sizeof(Position));
    memcpy(plain->state.velocity, seen->velocity, (size_t)n * sizeof(Vec3));
    const Observables *wanted = &probe_evaluate(plain)->observables;
    EXPECT_NEAR(observed.kinetic, wanted->kinetic, 1e-5 * wanted->kinetic, "%g a step", per_step);
    EXPECT(observed.length_errors < 1e-11 * n, "%g a step: %g", per_step, observed.length_errors);
    EXPECT_NEAR(
        worst_speed_gap(n, probe_advance(probe, 1, WANT_ALL)->velocity, probe_advance(plain, 1, WANT_ALL)->velocity),
        0.0, 2e-3, "%g a step", per_step);
    probe_close(plain);
    probe_close(probe);
    model_destroy(held);
    model_destroy(model);
}

static void expect_exact_resumption(Rig rig)
{
    rig.reproducible = true;
    rig.split.equal_cells = true;
    Model *model = all_shapes(0.1);
    const size_t n = (size_t)model->input.system.n_atoms;
    Probe *unbroken = probe_open(&rig, model);
    const ListPlan list = {2, 2, unbroken->setup.list.outer_nm, unbroken->setup.list.outer_nm, 0.0, 0.0};
    probe_close(unbroken);
    rig.list = &list;
    unbroken = probe_open(&rig, model);
    const Snapshot *kept = probe_advance(unbroken, 3, WANT_ALL | WANT_RESUMPTION);
    model->input.state.step = kept->step;
    rig.split.memory = kept->memory;
    Probe *resumed = probe_open(&rig, model);
    resumed->state.globals = kept->globals;
    memcpy(resumed->state.position, kept->position, n * sizeof(Position));
    memcpy(resumed->state.velocity, kept->velocity, n * sizeof(Vec3));
    probe_restart(resumed);
    const Snapshot *got = probe_advance(resumed, 2, WANT_ALL), *wanted = probe_advance(unbroken, 1, WANT_ALL);
    EXPECT(memcmp(got->position, wanted->position, n * sizeof(Position)) == 0, "positions");
    for (int kind = 0; kind < N_LAMBDAS; kind++)
        EXPECT(got->alchemy.slope[kind] == wanted->alchemy.slope[kind], "slope %d", kind);
    probe_close(resumed);
    probe_close(unbroken);
    model_destroy(model);
}

static double kinetic_change(const System *system, const Vec3 *velocity)
{
    double sum = 0.0;
    for (const PerturbedAtom *atom = system->perturbed; atom < system->perturbed + system->n_perturbed; atom++)
        sum +=
            0.5 * (atom->mass_u[1] - atom->mass_u[0]) * dot(exact(velocity[atom->atom]), exact(velocity[atom->atom]));
    return sum;
}

/* Where all lengths grow by one share, the constraints' slope follows from their virial. */
static void expect_slopes(const Rig *rig)
{
    const double share = 0.2;
    Model *model = all_shapes(0.0);
    System *system = &model->input.system;
    model->input.params.alchemy.path.first_state = 0;
    model->input.params.nstcomm = 0;
    spell_out_settles(model);
    for (size_t c = 0; c < system->n_constraints; c++)
        system->constraints[c].change_nm = share * system->constraints[c].length_nm;
    Probe *probe = probe_open(rig, model);
    const Snapshot *seen = probe_advance(probe, 1, WANT_ALL | WANT_FOREIGN);
    const LambdaEnergies found = seen->alchemy;
    const double of_lengths = -2.0 * share * trace(seen->observables.virial),
                 before = kinetic_change(system, seen->velocity);
    const double of_masses = 0.5 * (before + kinetic_change(system, probe_advance(probe, 1, WANT_ALL)->velocity));
    EXPECT(of_lengths < -10.0 && of_masses > 10.0, "nothing to test");
    EXPECT_NEAR(found.slope[LAMBDA_BONDED], of_lengths, -1e-3 * of_lengths, "of the lengths");
    EXPECT_NEAR(found.slope[LAMBDA_MASS], of_masses, 1e-5 * of_masses, "of the masses");
    EXPECT_NEAR(found.foreign[1], of_lengths + 0.7 * of_masses, -2e-3 * of_lengths, "in the other state");
    probe_close(probe);
    model_destroy(model);
}

/* Free molecules lose the energy that their growing constraints take. */
static void expect_work(const Rig *rig)
{
    enum { N_STEPS = 40 };
    Model *model = model_create(cubic_box(3.0));
    add_polymer(model, (Polymer){6, 111.0, 2, false}, (Exact){{1.5, 1.5, 1.5}});
    for (size_t s = 0; s < n_group_samples; s++)
        if (group_samples[s].n_arms > 0)
            add_group_sample(model, &group_samples[s], (const double[]){0.5 * (double)s, 0.4, 1.0});
    warm_up(model, 300.0);
    perturb(model, 1.0 / N_STEPS);
    model->input.system.n_perturbed = 0;
    model->input.params.continuation = false;
    Probe *probe = probe_open(rig, model);
    double work = 0.0, gain = 0.0;
    for (int step = 0; step < N_STEPS; step++) {
        const Snapshot *seen = probe_advance(probe, 1, WANT_ENERGIES);
        const int end = step == 0 ? -1 : step == N_STEPS - 1;
        work += (end ? 0.5 : 1.0) * seen->alchemy.slope[LAMBDA_BONDED] / N_STEPS;
        gain += end * seen->observables.kinetic;
    }
    EXPECT(work < -0.1, "nothing to test");
    EXPECT_NEAR(gain, work, -0.01 * work, "the kinetic energy");
    probe_close(probe);
    model_destroy(model);
}

static void expect_refusal(const Rig *rig, double mass_u, double change_nm, const char *words)
{
    Model *model = model_create(cubic_box(3.0));
    System *system = &model->input.system;
    add_group_sample(model, &group_samples[0], (const double[]){1.0, 1.0, 1.0});
    perturb(model, 0.0);
    system->perturbed[0] = (PerturbedAtom){.mass_u = {system->mass_u[0], mass_u}};
    system->n_perturbed = 1;
    system->constraints[0].change_nm = change_nm;
    Probe *probe = NULL;
    Error err = {0};
    EXPECT(probe_try_open(&probe, rig, model, &err) == BAD_INPUT && strstr(err.cause, words), "%s", err.cause);
    probe_close(probe);
    model_destroy(model);
}

int main(int argc, char **argv)
{
    Rig rig = rig_start(&argc, &argv);
    expect_plain_step(&rig, 0.0);
    expect_plain_step(&rig, 0.2);
    expect_exact_resumption(rig);
    expect_slopes(&rig);
    expect_work(&rig);
    expect_refusal(&rig, 0.0, 0.0, "of 0 in state B");
    expect_refusal(&rig, 12.0, -0.1, "length in state B");
    rig_stop(&rig);
    return test_result();
}
