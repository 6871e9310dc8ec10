/* PME gives the forces, energy and virial of Ewald's sum, within the error that it says it has. */
#include "base/memory.h"
#include "model/screening.h"
#include "tests/mesh/ewald.h"
#include "tests/support/expect.h"
#include "tests/support/probe.h"

#include <stdlib.h>

enum { N_PAIRS = 150 };

static const struct {
    const char *name;
    Box box;
    double net_charge_e;
} systems[] = {
    {"brick", {2.3, 0.0, 2.6, 0.0, 0.0, 2.1}, 0.0},
    {"skewed and charged", {2.6, 0.9, 2.4, -1.1, 0.7, 2.2}, 6.0},
};

/* The largest error, kJ/mol/nm, is a little above smooth PME's for these charges; their forces are about 1000. */
static const struct {
    double tolerance, largest_error;
    int order;
    bool tuned;
} settings[] = {
    {1e-5, 1.5, 4, false}, {1e-5, 0.3, 5, false}, {1e-4, 0.25, 6, false}, {1e-5, 1.5, 3, false},  {1e-5, 1.5, 4, true},
    {1e-5, 0.3, 5, true},  {1e-6, 0.1, 6, true},  {1e-7, 0.03, 8, true},  {1e-6, 0.22, 6, false},
};

/* Dipoles at random. Every other one's two charges are excluded from each other. */
static Model *dipoles(Box box, double net_charge_e)
{
    Model *model = model_create(box);
    for (int pair = 0; pair < N_PAIRS; pair++) {
        const double q = 0.3 + 0.5 * model_random(model);
        Atom atom = {.x_nm = {box.ax * model_random(model), box.by * model_random(model), box.cz * model_random(model)},
                     .charge_e = q + net_charge_e / N_PAIRS};
        const int32_t first = model_add_atom(model, atom);
        for (int d = 0; d < 3; d++)
            atom.x_nm[d] += copysign(0.05 + 0.1 * model_random(model), model_random(model) - 0.5);
        atom.charge_e = -q;
        atom.joins_molecule = true;
        model_add_atom(model, atom);
        if (pair % 2 == 0)
            model_exclude(model, first, first + 1);
    }
    model->input.params.coulomb = COULOMB_PME;
    model->input.params.coulomb_shift = false;
    return model;
}

static void compare(Rig rig, Model *model, const char *name, size_t s)
{
    Params *params = &model->input.params;
    params->pme_order = settings[s].order;
    params->ewald_rtol = settings[s].tolerance;
    rig.tune_pme = settings[s].tuned;
    const Ewald exact = ewald_sum(model, ewald_beta(params->ewald_rtol) / params->rcoulomb_nm);
    Probe *probe = probe_open(&rig, model);
    const Snapshot *seen = probe_evaluate(probe);

    const double error = ewald_force_error(&exact, seen->force, 2 * N_PAIRS).rms;
    const double estimate = probe->setup.mesh_chosen.error_estimate;
    printf("%s, setting %zu: error %.4f, estimate %.4f\n", name, s, error, estimate);
    EXPECT(error < settings[s].largest_error, "%s, setting %zu: %g", name, s, error);
    const double rounding = 0.01; /* of the forces between the closest charges */
    EXPECT(error > 0.6 * estimate && error < 1.4 * hypot(estimate, rounding), "%s, setting %zu: %g", name, s, error);

    /* Smooth PME errs in each atom's self energy, by its force error over a lever of a fifth of a grid cell. */
    const double allowed = 0.025 * 2 * N_PAIRS * fmax(error, rounding), *energy = seen->observables.energy;
    EXPECT_NEAR(energy[ENERGY_COULOMB] + energy[ENERGY_RECIPROCAL], exact.short_range + exact.reciprocal, allowed,
                "%s, setting %zu", name, s);
    if (!settings[s].tuned)
        EXPECT_NEAR(energy[ENERGY_RECIPROCAL], exact.reciprocal, allowed, "%s, setting %zu", name, s);
    for (int c = 0; c < N_TENSOR; c++)
        EXPECT_NEAR(seen->observables.virial[c], exact.virial[c], 2.0 * allowed, "%s, setting %zu, component %d", name,
                    s, c);
    probe_close(probe);
    free(exact.force);
}

int main(int argc, char **argv)
{
    Rig rig = rig_start(&argc, &argv);
    for (size_t i = 0; i < COUNT(systems); i++) {
        Model *model = dipoles(systems[i].box, systems[i].net_charge_e);
        for (size_t s = 0; s < COUNT(settings); s++)
            compare(rig, model, systems[i].name, s);
        model_destroy(model);
    }
    rig_stop(&rig);
    return test_result();
}
