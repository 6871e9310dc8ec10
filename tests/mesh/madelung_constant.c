/* Lattices of charges have their known energies, and a virial of minus a sixth of that along each axis. */
#include "base/memory.h"
#include "physics/units.h"
#include "tests/support/expect.h"
#include "tests/support/probe.h"

/* Energies are -constant q^2 / (2 spacing) an ion. */
static const struct {
    const char *name;
    int n;          /* ions along an edge */
    bool alternate; /* if not, the ions stand in a uniform background */
    double constant;
} lattices[] = {{"rock salt", 6, true, 1.7475645946},
                {"simple cubic", 3, false, 2.8372974795},
                {"one ion", 1, false, 2.8372974795}};

#define EDGE_NM 2.4

static Model *lattice_model(int n, bool alternate)
{
    Model *model = model_create(cubic_box(EDGE_NM));
    const double spacing_nm = EDGE_NM / n;
    for (int k = 0; k < n * n * n; k++) {
        const int x = k % n, y = k / n % n, z = k / n / n;
        model_add_atom(model, (Atom){.x_nm = {x * spacing_nm + 0.013, y * spacing_nm + 0.11, z * spacing_nm + 0.07},
                                     .charge_e = alternate && (x + y + z) % 2 ? -1.0 : 1.0});
    }
    Params *params = &model->input.params;
    params->coulomb = COULOMB_PME;
    params->rcoulomb_nm = params->rvdw_nm = 1.05;
    params->pme_order = 5;
    params->fourier_spacing_nm = 0.1;
    params->epsilon_r = 2.0;
    return model;
}

int main(int argc, char **argv)
{
    Rig rig = rig_start(&argc, &argv);
    for (size_t l = 0; l < COUNT(lattices); l++)
        for (int tuned = 0; tuned < 2; tuned++) {
            const int n = lattices[l].n;
            Model *model = lattice_model(n, lattices[l].alternate);
            rig.tune_pme = tuned;
            Probe *probe = probe_open(&rig, model);
            const Observables *seen = &probe_evaluate(probe)->observables;
            const double unit = -0.5 * n * n * n * COULOMB_KJ_NM_MOL_E2 / (model->input.params.epsilon_r * EDGE_NM / n);
            EXPECT_NEAR(seen->potential / unit, lattices[l].constant, 3e-4, "%s, tuned: %d", lattices[l].name, tuned);
            for (int c = 0; c < N_TENSOR; c++)
                EXPECT_NEAR(-6.0 * seen->virial[c] / unit, c <= ZZ ? lattices[l].constant : 0.0, 5e-3,
                            "%s, tuned: %d, component %d", lattices[l].name, tuned, c);
            probe_close(probe);
            model_destroy(model);
        }
    rig_stop(&rig);
    return test_result();
}
