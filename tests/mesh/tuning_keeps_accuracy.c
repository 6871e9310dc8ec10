/* For the charges of a solvated peptide, tuned PME is cheaper than the mdp's and no less accurate, and both errors are
 * as estimated. */
#include "base/memory.h"
#include "tests/mesh/ewald.h"
#include "tests/support/expect.h"
#include "tests/support/probe.h"

#include <stdlib.h>

static const struct {
    int order;
    double spacing_nm, cutoff_nm;
} settings[] = {{4, 0.12, 1.0}, {4, 0.12, 1.2}, {5, 0.12, 0.9}};

static Model *charges_of_peptide(void)
{
    Model *whole = model_read(TARN_SOURCE "/inputs/peptide");
    const Input *input = &whole->input;
    Model *model = model_create(input->state.globals.box);
    for (int32_t i = 0; i < input->system.n_atoms; i++) {
        Atom atom = {.charge_e = input->system.charge_e[i]};
        position_to_nm(input->state.globals.box, input->state.position[i], atom.x_nm);
        model_add_atom(model, atom);
    }
    model_destroy(whole);
    model->input.params.coulomb = COULOMB_PME;
    return model;
}

typedef struct {
    ForceError error;
    int n_points, degree;
} Outcome;

static Outcome outcome_of(Rig rig, bool tuned, const Model *model, const Ewald *exact)
{
    rig.tune_pme = tuned;
    Probe *probe = probe_open(&rig, model);
    const MeshSummary mesh = probe->setup.mesh_chosen;
    const Outcome outcome = {ewald_force_error(exact, probe_evaluate(probe)->force, model->input.system.n_atoms),
                             mesh.size[0] * mesh.size[1] * mesh.size[2], probe->setup.pair.degree};
    printf("order %d, %d points, degree %d: error %.4f, worst %.3f, estimate %.4f\n", mesh.order, outcome.n_points,
           outcome.degree, outcome.error.rms, outcome.error.worst, mesh.error_estimate);
    EXPECT_NEAR(outcome.error.rms / mesh.error_estimate, 1.0, 0.2, "tuned: %d", tuned);
    probe_close(probe);
    return outcome;
}

int main(int argc, char **argv)
{
    Rig rig = rig_start(&argc, &argv);
    Model *model = charges_of_peptide();
    const Ewald exact = ewald_sum(model, 3.0);
    for (size_t s = 0; s < COUNT(settings); s++) {
        Params *params = &model->input.params;
        params->pme_order = settings[s].order;
        params->fourier_spacing_nm = settings[s].spacing_nm;
        params->rcoulomb_nm = params->rvdw_nm = settings[s].cutoff_nm;
        const Outcome plain = outcome_of(rig, false, model, &exact), tuned = outcome_of(rig, true, model, &exact);
        EXPECT(tuned.error.rms < plain.error.rms, "setting %zu", s);
        EXPECT(tuned.error.worst < 1.5 * plain.error.worst, "setting %zu", s);
        EXPECT(tuned.n_points < plain.n_points, "setting %zu", s);
    }
    free(exact.force);
    model_destroy(model);
    rig_stop(&rig);
    return test_result();
}
