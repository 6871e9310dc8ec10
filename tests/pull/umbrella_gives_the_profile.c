/* Two particles on a spring are held in umbrella windows, and in constrained ones. The mean forces give the slope of
 * the analytic profile, V(r) - 2 kT ln r, whose second term is the Jacobian of a distance. */
#include "tests/physics/statistics.h"
#include "tests/pull/pulled.h"
#include "tests/support/expect.h"

enum { BLOCK_ROWS = 100, ROW_STEPS = 5, N_ROWS = N_BLOCKS * BLOCK_ROWS };

#define KT (BOLTZMANN_KJ_MOL_K * 300.0)
#define BOND_NM 0.3
#define BOND_K 100.0
#define UMBRELLA_K 400.0

static double profile_at(double r_nm, double n_dimensions)
{
    return 0.5 * BOND_K * (r_nm - BOND_NM) * (r_nm - BOND_NM) - (n_dimensions - 1.0) * KT * log(r_nm);
}

/* The slope of the profile, smoothed by the umbrella if there is one. */
static double expected_force(const PullCoordinate *c, double n_dimensions)
{
    const double h_nm = 1e-3;
    if (c->kind == PULL_CONSTRAINT)
        return (profile_at(c->reference + h_nm, n_dimensions) - profile_at(c->reference - h_nm, n_dimensions)) /
               (2.0 * h_nm);
    double total = 0.0, force = 0.0;
    for (int k = 1; k < 2000; k++) {
        const double off = k * h_nm - c->reference;
        const double weight = exp(-(profile_at(k * h_nm, n_dimensions) + 0.5 * c->k * off * off) / KT);
        total += weight;
        force -= weight * c->k * off;
    }
    return force / total;
}

static void check_window(const Rig *rig, PullKind kind, double reference_nm, uint64_t seed)
{
    Model *model = model_create(cubic_box(4.0));
    add_cloud(model, 1, dvec3(0.0, 1.0, 1.0), dvec3(0.0, 0.0, 0.0));
    add_cloud(model, 1, dvec3(reference_nm, 1.0, 1.0), dvec3(0.0, 0.0, 0.0));
    model->input.system.mass_u[0] = 10.0;
    model->input.system.mass_u[1] = 20.0;
    model_add_term(model, TERM_BOND, (int32_t[]){0, 1}, (TermValues){{BOND_NM, BOND_K}});
    const PullCoordinate *c =
        add_coordinate(model, (PullCoordinate){kind, PULL_DISTANCE, .groups = {1, 2}, .reference = reference_nm,
                                               .k = UMBRELLA_K, .k_b = UMBRELLA_K});
    model->input.system.pull->nstxout = ROW_STEPS;
    Params *params = &model->input.params;
    params->integrator = INTEGRATOR_SD;
    params->dt_ps = 0.02;
    params->coupling_seed = seed;
    params->thermostats[0] = (Thermostat){.tau_ps = 0.2, .reference_k = 300.0};
    Probe *probe = open_pulled(rig, model);
    advance_pulled(probe, 200, 0);
    double forces[N_ROWS];
    for (int block = 0; block < N_BLOCKS; block++) {
        const Snapshot *seen = advance_pulled(probe, (int64_t)BLOCK_ROWS * ROW_STEPS, 0);
        for (int row = 0; row < BLOCK_ROWS; row++)
            forces[block * BLOCK_ROWS + row] = seen->pull_rows[row].force;
    }
    const Estimate force = mean_of(forces, N_ROWS);
    const double mean = force.value, error = force.error;
    EXPECT_NEAR(mean, expected_force(c, 3.0), ALLOWED_STANDARD_ERRORS * error, "kind %d at %g nm", kind, reference_nm);
    /* The planted fault: a distance that leaves out one axis. */
    EXPECT(fabs(mean - expected_force(c, 2.0)) > ALLOWED_STANDARD_ERRORS * error,
           "kind %d at %g nm cannot tell the Jacobian", kind, reference_nm);
    printf("kind %d at %g nm: %.2f +- %.2f, and %.2f expected\n", kind, reference_nm, mean, error,
           expected_force(c, 3.0));
    close_pulled(probe);
    model_destroy(model);
}

int main(int argc, char **argv)
{
    Rig rig = rig_start(&argc, &argv);
    for (int window = 0; window < 3; window++) {
        check_window(&rig, PULL_UMBRELLA, 0.15 + 0.15 * window, 1 + window);
        check_window(&rig, PULL_CONSTRAINT, 0.2 + 0.15 * window, 4 + window);
    }
    rig_stop(&rig);
    return test_result();
}
