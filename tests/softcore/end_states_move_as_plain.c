/* At lambda = 0 and 1, a run follows that of the unperturbed system in that state, over searches and whether or not the
 * pairs are slow forces. */
#include "tests/softcore/mixture.h"
#include "tests/support/expect.h"
#include "tests/support/probe.h"

enum { N_STEPS = 9 };

static Model *model_in_state(int state, bool is_plain, int mts_factor)
{
    Model *model = mixture_create((Recipe){cubic_box(2.0), 0.5, .has_water = true});
    System *system = &model->input.system;
    Params *params = &model->input.params;
    params->coulomb = COULOMB_REACTION_FIELD;
    params->mts_factor = mts_factor;
    params->slow_forces = mts_factor > 0 ? SLOW_PAIRS : 0;
    params->alchemy.soft_core = (SoftCoreSettings){SOFT_CORE_BEUTLER, true, 1, .alpha = 0.5, .sigma_nm = 0.3};
    params->alchemy.path.first_state = state * (params->alchemy.path.n_states - 1);
    if (!is_plain)
        return model;
    for (size_t p = 0; p < system->n_perturbed; p++) {
        system->charge_e[system->perturbed[p].atom] = system->perturbed[p].charge_e[state];
        system->lj_type[system->perturbed[p].atom] = system->perturbed[p].lj_type[state];
    }
    system->n_perturbed = 0;
    params->alchemy = (Alchemy){0};
    return model;
}

static void compare_runs(const Rig *rig, int state, int mts_factor)
{
    Model *models[2] = {model_in_state(state, false, mts_factor), model_in_state(state, true, mts_factor)};
    Probe *probes[2];
    const Snapshot *seen[2];
    for (int k = 0; k < 2; k++) {
        probes[k] = probe_open(rig, models[k]);
        probe_advance(probes[k], 1, WANT_ENERGIES); /* a step whose slow forces are added in two parts */
        seen[k] = probe_advance(probes[k], N_STEPS, WANT_VELOCITIES);
    }
    for (int32_t i = 0; i < models[0]->input.system.n_atoms; i++) {
        const Vec3 v = seen[1]->velocity[i], off = vec_sub(seen[0]->velocity[i], v);
        EXPECT_NEAR(sqrtf(vec_dot(off, off)), 0.0, 2e-4 * (1.0 + sqrtf(vec_dot(v, v))), "state %d, atom %d", state, i);
    }
    for (int k = 0; k < 2; k++) {
        probe_close(probes[k]);
        model_destroy(models[k]);
    }
}

int main(int argc, char **argv)
{
    static const ListPlan list = {.search_interval = 6, .prune_interval = 6, .outer_nm = 1.1, .inner_nm = 1.1};
    Rig rig = rig_start(&argc, &argv);
    rig.list = &list;
    compare_runs(&rig, 0, 0);
    compare_runs(&rig, 1, 3);
    rig_stop(&rig);
    return test_result();
}
