/* DispCorr = AllEnerPres adds what the cut-off and the shift take from C12/r^12. */
#include "tests/physics/host_setup.h"
#include "tests/support/expect.h"
#include "tests/support/require.h"

static DispersionTail tail_of(Model *model, bool corrects_repulsion)
{
    model->input.params.corrects_repulsion = corrects_repulsion;
    Setup setup;
    Error err = {0};
    require(host_setup(&setup, model, &err), &err);
    const DispersionTail tail = setup.coupling.constants.dispersion;
    setup_destroy(&setup);
    return tail;
}

int main(void)
{
    Model *model = model_create(cubic_box(3.0));
    const int32_t type = model_add_type(model, 0.3, 1.0);
    for (int i = 0; i < 3; i++)
        model_add_atom(model, (Atom){.x_nm = {0.5 * i, 0, 0}, .type = type});
    Params *params = &model->input.params;
    params->dispersion_correction = DISPERSION_ENERGY_PRESSURE;
    params->coulomb = COULOMB_PME;
    params->rcoulomb_nm = 1.2;
    const DispersionTail six = tail_of(model, false), all = tail_of(model, true);
    const double n = 3.0, rc = params->rvdw_nm, shift = 4.0 * pow(0.3 / rc, 12);
    const double unit = 0.5 * n * n * 4.0 * PI * pow(rc, 3) * shift;
    EXPECT_NEAR((all.constant - six.constant) / (0.5 * n * shift), -1.0, 2e-6, "the atom itself");
    EXPECT_NEAR((all.over_volume - six.over_volume) / unit, 1.0 / 3 + 1.0 / 9, 2e-6, "within and beyond the cut-off");
    EXPECT_NEAR((all.virial_over_volume - six.virial_over_volume) / unit, -6.0 / 9 / 3, 2e-6, "the virial");
    model_destroy(model);
    return test_result();
}
