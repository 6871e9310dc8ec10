/* In a box two cut-offs wide, a listed pair still counts after it has moved a third of the box. */
#include "tests/support/expect.h"
#include "tests/support/probe.h"

enum { N_STEPS = 10 };
#define EDGE_NM 2.0
#define FLIGHT_NM 0.7

static void check_flight_from(Probe *probe, double gap_nm)
{
    const Box box = cubic_box(EDGE_NM);
    State *state = &probe->state;
    state->step = 0;
    state->position[0] = position_from_nm(box, (const double[]){0.1, 0.1, 0.1});
    state->position[1] = position_from_nm(box, (const double[]){0.1 + gap_nm, 0.5, 0.1});
    state->velocity[0] = vec3(0.0f, 0.0f, 0.0f);
    state->velocity[1] = vec3((float)(-FLIGHT_NM / (N_STEPS * probe->setup.params->dt_ps)), 0.0f, 0.0f);
    probe_restart(probe);
    const double aged = probe_advance(probe, N_STEPS + 1, WANT_ALL)->observables.energy[ENERGY_LJ];
    probe_keep_snapshot(probe);
    const double fresh = probe_evaluate(probe)->observables.energy[ENERGY_LJ];
    EXPECT(fresh < -0.01, "the two do not meet from %g nm", gap_nm);
    EXPECT_NEAR(aged, fresh, 1e-5, "from %g nm", gap_nm);
}

int main(int argc, char **argv)
{
    Rig rig = rig_start(&argc, &argv);
    rig.list = &(ListPlan){.search_interval = 100, .prune_interval = 100, .outer_nm = 1.2, .inner_nm = 1.2};
    Model *model = model_create(cubic_box(EDGE_NM));
    const int32_t type = model_add_type(model, 0.3, 1.0);
    for (int k = 0; k < 2; k++)
        model_add_atom(model, (Atom){.x_nm = {0.5 * k}, .mass_u = 100.0, .type = type});
    Probe *probe = probe_open(&rig, model);
    for (int k = 0; k < 12; k++)
        check_flight_from(probe, 0.4 + 0.06 * k);
    probe_close(probe);
    model_destroy(model);
    rig_stop(&rig);
    return test_result();
}
