/* The volume of an ideal gas has the exact mean and variance under semi-isotropic C-rescale, under C-rescale with a
 * surface tension, and under Parrinello-Rahman with sd. That of a dense fluid has the same under Parrinello-Rahman with
 * Nose-Hoover, at ten times the default interval, as under isotropic C-rescale. The seeds and the lengths are fixed.
 * The test fails if C-rescale's noise has 25% too much variance or its pressure is 2% off, and if Parrinello-Rahman's
 * reference is 1% off or its box has no governor. */
#include "base/memory.h"
#include "tests/coupling/fluids.h"
#include "tests/physics/statistics.h"
#include "tests/support/expect.h"

#include <stdlib.h>

enum { N_SAMPLES = 4000, INTERVAL = 50, N_WARMING_SAMPLES = 100 };

#define GAS_BAR 100.0
#define GAS_EDGE_NM 3.7

typedef struct {
    Estimate mean, variance;
} Volume;

/* Nothing holds the shape of a gas's box, and nothing in the gas depends on it, so it may be made a cube again. */
static Volume sample(const Rig *rig, Model *model, bool keeps_cube)
{
    Probe *probe = probe_open(rig, model);
    double *series = NEW(double, N_WARMING_SAMPLES + N_SAMPLES);
    for (int s = 0; s < N_WARMING_SAMPLES + N_SAMPLES; s++) {
        const bool resets = keeps_cube && s % 10 == 0;
        series[s] = box_volume(probe_advance(probe, INTERVAL, resets ? WANT_ALL : 0)->box);
        if (resets) {
            probe_keep_snapshot(probe);
            probe->state.globals.box = cubic_box(cbrt(series[s]));
            probe_restart(probe);
        }
    }
    const Volume volume = {mean_of(series + N_WARMING_SAMPLES, N_SAMPLES),
                           variance_of(series + N_WARMING_SAMPLES, N_SAMPLES)};
    free(series);
    probe_close(probe);
    model_destroy(model);
    return volume;
}

static Model *gas(BarostatKind kind, PressureShape shape)
{
    Model *model = argon(GAS_EDGE_NM, 0.0);
    set_thermostat(model, THERMOSTAT_V_RESCALE, 2, 0.05);
    set_barostat(model, kind, shape, 2, GAS_BAR, 1.0 / GAS_BAR);
    model->input.params.tau_p_ps = 0.5;
    return model;
}

/* An ideal gas has no collisions, so only sd shares its energy among the axes. */
static Model *with_sd(Model *model)
{
    model->input.params.integrator = INTEGRATOR_SD;
    set_thermostat(model, THERMOSTAT_V_RESCALE, 0, 0.1);
    return model;
}

/* The volume has the density V^(shape - 1) exp(-P V / kT). */
static void expect_gamma(Volume volume, double shape, const char *name)
{
    const double scale_nm3 = ROOM_KT * BAR_PER_KJ_MOL_NM3 / GAS_BAR;
    EXPECT_ESTIMATE(volume.mean, shape * scale_nm3, 0.005, name);
    EXPECT_ESTIMATE(volume.variance, shape * scale_nm3 * scale_nm3, 0.06, "its variance");
}

static void check_gases(const Rig *rig)
{
    Model *model = with_sd(gas(BAROSTAT_C_RESCALE, PRESSURE_SEMI_ISOTROPIC));
    expect_gamma(sample(rig, model, true), N_ARGON_ATOMS + 1.0, "semi-isotropic C-rescale");

    model = with_sd(gas(BAROSTAT_C_RESCALE, PRESSURE_SURFACE_TENSION));
    Params *params = &model->input.params;
    params->compressibilities_per_bar[ZZ] = 0.0;
    params->pressure_bar[ZZ] = 1.5 * GAS_BAR;
    params->pressure_bar[XX] = params->pressure_bar[YY] = 0.5 * GAS_BAR * GAS_EDGE_NM;
    expect_gamma(sample(rig, model, false), N_ARGON_ATOMS + 1.0, "C-rescale with a tension");

    /* The box accelerates with (N kT - P V) V^(-2/3), whose mean must vanish. */
    model = with_sd(gas(BAROSTAT_PARRINELLO_RAHMAN, PRESSURE_ISOTROPIC));
    model->input.params.tau_p_ps = 1.0;
    expect_gamma(sample(rig, model, false), N_ARGON_ATOMS + 2.0 / 3, "Parrinello-Rahman");
}

static Volume dense_fluid(const Rig *rig, ThermostatKind thermostat, BarostatKind barostat, double tau_ps, int interval)
{
    Model *model = argon(1.95, 1.0);
    set_thermostat(model, thermostat, 2, 0.5 * tau_ps);
    set_barostat(model, barostat, PRESSURE_ISOTROPIC, interval, 2000.0, 1.5e-4);
    model->input.params.tau_p_ps = tau_ps;
    model->input.params.nstcomm = 100;
    return sample(rig, model, false);
}

static Estimate with_error_of(Estimate estimate, Estimate other)
{
    return (Estimate){estimate.value, hypot(estimate.error, other.error)};
}

int main(int argc, char **argv)
{
    Rig rig = rig_start(&argc, &argv);
    check_gases(&rig);
    const Volume wanted = dense_fluid(&rig, THERMOSTAT_V_RESCALE, BAROSTAT_C_RESCALE, 0.5, 2);
    const Volume found = dense_fluid(&rig, THERMOSTAT_NOSE_HOOVER, BAROSTAT_PARRINELLO_RAHMAN, 2.0, 20);
    EXPECT_ESTIMATE(with_error_of(found.mean, wanted.mean), wanted.mean.value, 0.002, "the dense fluid");
    EXPECT_ESTIMATE(with_error_of(found.variance, wanted.variance), wanted.variance.value, 0.1, "its variance");
    rig_stop(&rig);
    return test_result();
}
