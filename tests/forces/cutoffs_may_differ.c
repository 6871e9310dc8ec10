/* With rvdw below rcoulomb, each form of Lennard-Jones ends at rvdw, on steps with energies and without. */
#include "tests/forces/mixture.h"
#include "tests/support/expect.h"

#include <stdlib.h>

int main(int argc, char **argv)
{
    Rig rig = rig_start(&argc, &argv);
    for (LjForm form = LJ_CUT; form <= LJ_POTENTIAL_SWITCH; form++) {
        Model *model = mixture();
        System *system = &model->input.system;
        model->input.params.lj_form = form;
        model->input.params.coulomb = COULOMB_REACTION_FIELD; /* the same loops as for PME, without its error */
        model->input.params.epsilon_rf = 0.0;
        for (int kind = 0; kind < N_TERM_KINDS; kind++)
            system->terms[kind].n = 0;
        Probe *probe = probe_open(&rig, model);
        for (int energies = 0; energies <= WANT_ENERGIES; energies += WANT_ENERGIES) {
            const Snapshot *seen = probe_advance(probe, 2, WANT_POSITIONS | WANT_FORCES | energies);
            Vec3 *wanted = direct_pair_forces(model, &probe->setup, seen->position);
            double lj = 0.0;
            for (int32_t i = 0; i < system->n_atoms; i++) {
                const Vec3 error = vec_sub(seen->force[i], wanted[i]);
                EXPECT_NEAR(sqrtf(vec_dot(error, error)), 0.0, 0.01, "form %d, atom %d", form, i);
                for (int32_t j = 0; j < i; j++)
                    lj += direct_pair(model, seen->position, i, j).lj;
            }
            if (energies)
                EXPECT_NEAR(seen->observables.energy[ENERGY_LJ], lj, 1e-3, "form %d", form);
            free(wanted);
        }
        probe_close(probe);
        model_destroy(model);
    }
    rig_stop(&rig);
    return test_result();
}
