/* A clash, a box that the barostat has made too small, or a minimisation that pulls groups too far apart, ends a run
 * on every rank with a message that says so. The engine can then start again. */
#include "model/descent_plan.h"
#include "tests/pull/pulled.h"
#include "tests/support/expect.h"
#include "tests/support/probe.h"

#include <string.h>

static void clash(const Rig *rig)
{
    Model *model = model_create((Box){6.0, 0, 2.0, 0, 0, 2.0});
    model->input.params.coulomb = COULOMB_PME;
    const int32_t argon = model_add_type(model, 0.34, 1.0);
    model_add_atom(model, (Atom){.x_nm = {4.5, 1.0, 1.0}, .charge_e = 0.5, .type = argon});
    const int32_t moved = model_add_atom(model, (Atom){.x_nm = {4.9, 1.0, 1.0}, .charge_e = -0.5, .type = argon});
    model_fill_with_water(model, THREE_SITE_WATER, 0.5);
    Probe *probe = probe_open(rig, model);
    const Position sound = probe->state.position[moved];
    const double potential = probe_evaluate(probe)->observables.potential;

    const float gaps_nm[] = {0.02f, 0.0f}; /* a huge force, and one that is not a number */
    for (int k = 0; k < 2; k++) {
        probe->state.position[moved] = probe->state.position[0];
        probe_move_atom(probe, moved, vec3(gaps_nm[k], 0.0f, 0.0f));
        probe_restart(probe);
        Error err = {0};
        EXPECT(probe_try_advance(probe, 5, WANT_ALL, &err) == RUN_FAILED, "gap %g nm", gaps_nm[k]);
        EXPECT(strstr(err.cause, "unstable"), "%s", err.cause);

        probe->state.position[moved] = sound;
        EXPECT_NEAR(probe_evaluate(probe)->observables.potential, potential, 1e-5 * fabs(potential), "afterwards");
    }
    probe_close(probe);
    model_destroy(model);
}

static void shrinking_box(const Rig *rig)
{
    Model *model = model_create((Box){6.0, 0, 1.85, 0, 0, 1.85});
    model_fill_with_water(model, THREE_SITE_WATER, 0.6);
    Params *params = &model->input.params;
    params->nstpcouple = 1;
    params->tau_p_ps = 1.0;
    for (int d = XX; d <= ZZ; d++)
        params->pressure_bar[d] = 1e4;
    for (int d = XX; d <= ZZ; d++)
        params->compressibilities_per_bar[d] = 4.5e-4;
    Probe *probe = probe_open(rig, model);
    Error err = {0};
    EXPECT(probe_try_advance(probe, 5, 0, &err) == OK, "%s", err.cause);
    EXPECT(probe_try_advance(probe, 40, 0, &err) == RUN_FAILED, "the box loses 0.15%% of its width a step");
    EXPECT(strstr(err.cause, "shrunk the box"), "%s", err.cause);
    probe_close(probe);
    model_destroy(model);
}

static void overstretched_pull(const Rig *rig)
{
    Model *model = model_create(cubic_box(4.0));
    for (int32_t atom = 0; atom < 2; atom++)
        add_group(model, model_add_atom(model, (Atom){.x_nm = {1.0 + 1.9 * atom, 1.0, 1.0}}));
    add_coordinate(model, (PullCoordinate){.groups = {1, 2}, .reference = 1.99, .k = 1000.0, .k_b = 1000.0});
    Params *params = &model->input.params;
    params->integrator = INTEGRATOR_STEEP;
    params->em_tolerance = 0.1;
    params->em_step_nm = 0.01;
    params->n_steps = 100;
    Probe *probe = probe_open(rig, model);
    Descent descent;
    Error err = {0};
    Status status = OK;
    for (descent_begin(&descent, &probe->setup); status == OK && !descent_is_over(&descent);)
        status = rig->backend->descend(probe->engine, &descent, &err);
    EXPECT(status == RUN_FAILED && strstr(err.cause, "pull groups 1 and 2"), "status %d: %s", status, err.cause);
    probe_close(probe);
    model_destroy(model);
}

int main(int argc, char **argv)
{
    Rig rig = rig_start(&argc, &argv);
    clash(&rig);
    shrinking_box(&rig);
    overstretched_pull(&rig);
    rig_stop(&rig);
    return test_result();
}
