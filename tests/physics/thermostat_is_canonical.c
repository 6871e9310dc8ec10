/* With v-rescale, each group's kinetic energy has the canonical mean and variance, and a water's translation and
 * rotation are equally warm. The seed and the lengths are fixed. The test fails if the gamma deviate has two degrees of
 * freedom too many, or if the normal one is 10% too small. */
#include "base/memory.h"
#include "tests/physics/exact.h"
#include "tests/physics/statistics.h"
#include "tests/support/expect.h"
#include "tests/support/probe.h"

#include <stdlib.h>

enum { N_GROUPS = 2, N_SMALL = 4, N_SAMPLES = 20000, INTERVAL = 20, N_WARMING_STEPS = 4000 };

#define REFERENCE_K 300.0

static Model *small_water_box(void)
{
    Model *model = model_create(cubic_box(1.57));
    model_fill_with_water(model, THREE_SITE_WATER, 0.31);
    for (int32_t i = 0; i < 3 * N_SMALL; i++) /* so few waters that each degree of freedom shows */
        model->input.system.thermostat[i] = 1;
    Params *params = &model->input.params;
    params->coulomb = COULOMB_REACTION_FIELD;
    params->rcoulomb_nm = params->rvdw_nm = 0.65;
    params->buffer_tolerance = 1e-4;
    params->generate_velocities = true;
    params->nsttcouple = 10;
    params->nstcomm = 100;
    params->n_thermostats = N_GROUPS;
    params->thermostats[0] = (Thermostat){.tau_ps = 0.02, .reference_k = REFERENCE_K};
    params->thermostats[1] = (Thermostat){.tau_ps = 0.025, .reference_k = REFERENCE_K};
    return model;
}

/* At the half step, where leap-frog's velocities are canonical. Returns the translational part of the whole. */
static double measure(const System *system, const Vec3 *velocity, double kinetic[N_GROUPS])
{
    double translation = 0.0;
    for (int32_t oxygen = 0; oxygen < system->n_atoms; oxygen += 3) {
        Exact momentum = {{0}};
        double mass_u = 0.0;
        for (int32_t i = oxygen; i < oxygen + 3; i++) {
            const Exact v = exact(velocity[i]);
            kinetic[system->thermostat[i]] += 0.5 * system->mass_u[i] * dot(v, v);
            momentum = plus(momentum, system->mass_u[i], v);
            mass_u += system->mass_u[i];
        }
        translation += 0.5 * dot(momentum, momentum) / mass_u;
    }
    return translation;
}

int main(int argc, char **argv)
{
    Rig rig = rig_start(&argc, &argv);
    Model *model = small_water_box();
    const System *system = &model->input.system;
    Probe *probe = probe_open(&rig, model);
    probe_advance(probe, N_WARMING_STEPS, 0);

    double *series[N_GROUPS] = {NEW(double, N_SAMPLES), NEW(double, N_SAMPLES)}, *translation = NEW(double, N_SAMPLES);
    for (int s = 0; s < N_SAMPLES; s++) {
        double kinetic[N_GROUPS] = {0};
        translation[s] = measure(system, probe_advance(probe, INTERVAL, WANT_VELOCITIES)->velocity, kinetic);
        for (int g = 0; g < N_GROUPS; g++)
            series[g][s] = kinetic[g];
    }

    const double kt = BOLTZMANN_KJ_MOL_K * REFERENCE_K, n_waters = (double)system->n_settles;
    for (int g = 0; g < N_GROUPS; g++) {
        const double freedom = (g == 1 ? N_SMALL : n_waters - N_SMALL) * (6.0 - 3.0 / n_waters);
        EXPECT_ESTIMATE(mean_of(series[g], N_SAMPLES), 0.5 * freedom * kt, 0.004, "mean kinetic energy");
        EXPECT_ESTIMATE(variance_of(series[g], N_SAMPLES), 0.5 * freedom * kt * kt, 0.025, "its variance");
        free(series[g]);
    }
    EXPECT_ESTIMATE(mean_of(translation, N_SAMPLES), 1.5 * (n_waters - 1.0) * kt, 0.004, "translation");
    free(translation);
    probe_close(probe);
    model_destroy(model);
    rig_stop(&rig);
    return test_result();
}
