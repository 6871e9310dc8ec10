/* In a crystal a few waves make all the error, and an estimate over shells says little. Tuned PME must then keep a
 * wide margin below the mdp's error. */
#include "base/memory.h"
#include "tests/mesh/ewald.h"
#include "tests/support/expect.h"
#include "tests/support/probe.h"

#include <stdlib.h>

enum { N = 12, N_IONS = N * N * N };
#define SPACING_NM 0.282

static Model *cold_rock_salt(void)
{
    Model *model = model_create(cubic_box(N * SPACING_NM));
    for (int k = 0; k < N_IONS; k++) {
        const int site[3] = {k % N, k / N % N, k / N / N};
        Atom ion = {.charge_e = (site[0] + site[1] + site[2]) % 2 ? -1.0 : 1.0};
        for (int d = 0; d < 3; d++)
            ion.x_nm[d] = site[d] * SPACING_NM + 0.004 * model_random(model);
        model_add_atom(model, ion);
    }
    model->input.params.coulomb = COULOMB_PME;
    return model;
}

int main(int argc, char **argv)
{
    Rig rig = rig_start(&argc, &argv);
    Model *model = cold_rock_salt();
    const Ewald exact = ewald_sum(model, 3.0);
    const double spacings_nm[] = {0.095, 0.11, 0.125};
    for (size_t s = 0; s < COUNT(spacings_nm); s++) {
        model->input.params.fourier_spacing_nm = spacings_nm[s];
        double error[2];
        for (int tuned = 0; tuned < 2; tuned++) {
            rig.tune_pme = tuned;
            Probe *probe = probe_open(&rig, model);
            error[tuned] = ewald_force_error(&exact, probe_evaluate(probe)->force, N_IONS).rms;
            probe_close(probe);
        }
        EXPECT(error[1] < 0.2 * error[0], "spacing %g nm: %g against %g", spacings_nm[s], error[1], error[0]);
    }
    free(exact.force);
    model_destroy(model);
    rig_stop(&rig);
    return test_result();
}
