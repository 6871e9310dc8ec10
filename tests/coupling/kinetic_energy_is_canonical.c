/* With sd and with Nose-Hoover, each group's kinetic energy has the canonical mean and variance. The seeds and the
 * lengths are fixed. The test fails if sd's noise has 2% too much variance or is shared between atoms, and if
 * Nose-Hoover counts a degree of freedom too many, loses 2% of its rate each time or has no governor. */
#include "base/memory.h"
#include "tests/coupling/fluids.h"
#include "tests/physics/statistics.h"
#include "tests/support/expect.h"

#include <stdlib.h>

enum { N_GROUPS = 2, N_WARMING_STEPS = 4000 };

/* At the half step, where leap-frog's velocities are canonical. */
static void check(const Rig *rig, const Model *model, const double *freedom, int n_samples, int interval)
{
    const System *system = &model->input.system;
    Probe *probe = probe_open(rig, model);
    probe_advance(probe, N_WARMING_STEPS, 0);
    double *series[N_GROUPS] = {NEW(double, n_samples), NEW(double, n_samples)};
    for (int s = 0; s < n_samples; s++) {
        const Vec3 *v = probe_advance(probe, interval, WANT_VELOCITIES)->velocity;
        for (int32_t i = 0; i < system->n_atoms; i++)
            series[system->thermostat[i]][s] += 0.5 * system->mass_u[i] * vec_dot(v[i], v[i]);
    }
    for (int g = 0; g < model->input.params.n_thermostats; g++) {
        const double mean = 0.5 * freedom[g] * ROOM_KT;
        EXPECT_ESTIMATE(mean_of(series[g], (size_t)n_samples), mean, 0.006, "mean kinetic energy");
        EXPECT_ESTIMATE(variance_of(series[g], (size_t)n_samples), mean * ROOM_KT, 0.05, "its variance");
    }
    for (int g = 0; g < N_GROUPS; g++)
        free(series[g]);
    probe_close(probe);
}

static void check_sd(const Rig *rig)
{
    Model *model = methyls_in_water(1.55);
    model->input.params.integrator = INTEGRATOR_SD;
    set_thermostat(model, THERMOSTAT_V_RESCALE, 0, 0.03);
    model->input.params.thermostats[1].tau_ps = 0.02;
    check(rig, model, (double[]){6.0 * (double)model->input.system.n_settles, 9.0 * N_METHYLS}, 14000, 10);
    model_destroy(model);
}

static void check_nose_hoover(const Rig *rig)
{
    enum { N_FEW = 25 };
    Model *model = argon(1.95, 1.0);
    for (int32_t i = 0; i < N_FEW; i++)
        model->input.system.thermostat[i] = 1;
    Params *params = &model->input.params;
    params->n_thermostats = N_GROUPS;
    params->thermostats[1] = params->thermostats[0];
    set_thermostat(model, THERMOSTAT_NOSE_HOOVER, 2, 0.5);
    params->nstcomm = 100;
    const double each = 3.0 - 3.0 / N_ARGON_ATOMS;
    check(rig, model, (double[]){each * (N_ARGON_ATOMS - N_FEW), each * N_FEW}, 10000, 21);
    model_destroy(model);
}

/* Water soon passes on its kinetic energy, which is what makes the interval matter. This is grompp's default. */
static void check_long_interval(const Rig *rig)
{
    Model *model = methyls_in_water(1.55);
    const System *system = &model->input.system;
    for (int32_t i = 0; i < system->n_atoms; i++)
        system->thermostat[i] = 0;
    model->input.params.n_thermostats = 1;
    set_thermostat(model, THERMOSTAT_NOSE_HOOVER, 10, 0.4);
    model->input.params.nstcomm = 100;
    check(rig, model, (double[]){6.0 * (double)system->n_settles + 9.0 * N_METHYLS - 3.0}, 16000, 11);
    model_destroy(model);
}

int main(int argc, char **argv)
{
    Rig rig = rig_start(&argc, &argv);
    check_sd(&rig);
    check_nose_hoover(&rig);
    check_long_interval(&rig);
    rig_stop(&rig);
    return test_result();
}
