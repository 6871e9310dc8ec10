/* For a uniform fluid, the computed dispersion and its correction add up to all of -C6/r^6, whatever the modifier. */
#include "base/memory.h"
#include "tests/physics/host_setup.h"
#include "tests/support/expect.h"
#include "tests/support/require.h"

#define SWITCH_NM 0.8
#define CUTOFF_NM 1.0
#define CORE_NM 0.3 /* any distance below the switch */

typedef struct {
    const char *name;
    LjForm form;
    bool shift;
} Modifier;

/* Per unit of C6, as the GROMACS manual defines it. */
static double modified(Modifier modifier, double r)
{
    const double rc = CUTOFF_NM, r1 = SWITCH_NM, width = rc - r1, t = fmax(r - r1, 0.0), s = t / width;
    if (modifier.form == LJ_POTENTIAL_SWITCH)
        return -pow(r, -6) * (1.0 - 10.0 * pow(s, 3) + 15.0 * pow(s, 4) - 6.0 * pow(s, 5));
    if (modifier.form == LJ_CUT)
        return -pow(r, -6) + (modifier.shift ? pow(rc, -6) : 0.0);
    const double a = -6.0 * (10.0 * rc - 7.0 * r1) / (pow(rc, 8) * pow(width, 2));
    const double b = 6.0 * (9.0 * rc - 7.0 * r1) / (pow(rc, 8) * pow(width, 3));
    const double c = pow(rc, -6) - a / 3 * pow(width, 3) - b / 4 * pow(width, 4);
    return -(pow(r, -6) - a / 3 * pow(t, 3) - b / 4 * pow(t, 4) - c);
}

static void check(Modifier modifier)
{
    /* Three atoms of one type and one without LJ. Of the six pairs, one with LJ is excluded. */
    Model *model = model_create(cubic_box(3.0));
    const int32_t type = model_add_type(model, 0.3, 1.0);
    for (int i = 0; i < 4; i++)
        model_add_atom(model, (Atom){.x_nm = {0.5 * i, 0, 0}, .type = i < 3 ? type : NO_LJ});
    model_exclude(model, 0, 1);
    const double n = 4.0, c6 = 4.0 * pow(0.3, 6) * 2.0 / 5.0;
    Params *params = &model->input.params;
    params->lj_form = modifier.form;
    params->lj_shift = modifier.shift;
    params->rvdw_switch_nm = SWITCH_NM;
    params->rvdw_nm = CUTOFF_NM;
    params->coulomb = COULOMB_PME;
    params->rcoulomb_nm = 1.2;
    params->dispersion_correction = DISPERSION_ENERGY_PRESSURE;
    Setup setup;
    Error err = {0};
    require(host_setup(&setup, model, &err), &err);

    const int n_shells = 20000;
    const double h = (CUTOFF_NM - CORE_NM) / n_shells, shift = -pow(CORE_NM, -6) - modified(modifier, CORE_NM);
    double energy = 4.0 * PI / 3 * (shift * pow(CORE_NM, 3) - pow(CUTOFF_NM, -3)),
           virial = 4.0 * PI * pow(CUTOFF_NM, -3);
    for (int i = 0; i < n_shells; i++) {
        const double r = CORE_NM + (i + 0.5) * h, inner = r - 0.5 * h, outer = r + 0.5 * h;
        energy += 4.0 * PI * r * r * h * (-pow(r, -6) - modified(modifier, r));
        virial += 2.0 * PI * pow(r, 3) *
                  (-pow(outer, -6) - modified(modifier, outer) + pow(inner, -6) + modified(modifier, inner));
    }
    const DispersionTail *tail = &setup.coupling.constants.dispersion;
    EXPECT_NEAR(tail->constant / (0.5 * n * c6), -shift, 2e-6, "%s", modifier.name);
    EXPECT_NEAR(tail->over_volume / (0.5 * n * n * c6), energy, 2e-6 * fabs(energy), "%s", modifier.name);
    EXPECT_NEAR(tail->virial_over_volume / (0.5 * n * n * c6), virial / 3, 2e-6 * virial, "%s", modifier.name);
    setup_destroy(&setup);

    params->dispersion_correction = DISPERSION_ENERGY;
    require(host_setup(&setup, model, &err), &err);
    EXPECT(tail->over_volume < 0.0 && tail->virial_over_volume == 0.0, "%s, energy alone", modifier.name);
    setup_destroy(&setup);
    model_destroy(model);
}

int main(void)
{
    static const Modifier modifiers[] = {{"none", LJ_CUT, false},
                                         {"potential shift", LJ_CUT, true},
                                         {"force switch", LJ_FORCE_SWITCH, false},
                                         {"potential switch", LJ_POTENTIAL_SWITCH, false}};
    for (size_t m = 0; m < COUNT(modifiers); m++)
        check(modifiers[m]);
    return test_result();
}
