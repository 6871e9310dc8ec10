/* Two atoms, moved through the switch and both cut-offs, feel each term as the GROMACS manual defines it. */
#include "base/memory.h"
#include "physics/units.h"
#include "tests/support/expect.h"
#include "tests/support/probe.h"

#define SWITCH_NM 0.8
#define CUTOFF_NM 1.1
#define SIGMA_NM 0.34
#define EPSILON_KJ_MOL 0.9
static const double charges_e[2] = {0.6, -0.9};
static const double distances_nm[] = {0.3, 0.5, 0.79, 0.81, 0.9, 1.0, 1.07, 1.099, 1.101, 1.19, 1.21};

typedef struct {
    const char *name;
    bool charged, excluded, shifted;
    CoulombKind coulomb;
    LjForm lj_form;
    double epsilon_r, epsilon_rf;
} Case;

static const Case cases[] = {
    {.name = "LJ, cut"},
    {"LJ, shifted", .shifted = true},
    {"LJ, force switch", .lj_form = LJ_FORCE_SWITCH},
    {"LJ, potential switch", .lj_form = LJ_POTENTIAL_SWITCH},
    {"LJ, shifted, within a longer rcoulomb", .shifted = true, .coulomb = COULOMB_PME},
    {"LJ, force switch, within a longer rcoulomb", .coulomb = COULOMB_PME, .lj_form = LJ_FORCE_SWITCH},
    {"LJ, potential switch, within a longer rcoulomb", .coulomb = COULOMB_PME, .lj_form = LJ_POTENTIAL_SWITCH},
    {"Coulomb, cut", .charged = true, .epsilon_r = 1.0},
    {"Coulomb, shifted", .charged = true, .shifted = true, .epsilon_r = 15.0},
    {"Coulomb, shifted, excluded", .charged = true, .excluded = true, .shifted = true, .epsilon_r = 1.0},
    {"reaction field", .charged = true, .coulomb = COULOMB_REACTION_FIELD, .epsilon_r = 2.5, .epsilon_rf = 61.0},
    {"reaction field of a conductor", .charged = true, .coulomb = COULOMB_REACTION_FIELD, .epsilon_r = 1.0},
    {"reaction field, excluded", .charged = true, .excluded = true, .coulomb = COULOMB_REACTION_FIELD, .epsilon_r = 1.0,
     .epsilon_rf = 78.0},
};

/* r^-power, with its force switched off. */
static double force_switched(int power, double r)
{
    const double a = power, end = CUTOFF_NM, width = end - SWITCH_NM, t = fmax(r - SWITCH_NM, 0.0);
    const double square = -a * ((a + 4) * end - (a + 1) * SWITCH_NM) / (pow(end, a + 2) * pow(width, 2));
    const double cube = a * ((a + 3) * end - (a + 1) * SWITCH_NM) / (pow(end, a + 2) * pow(width, 3));
    return pow(r, -a) - pow(end, -a) - square / 3 * (pow(t, 3) - pow(width, 3)) -
           cube / 4 * (pow(t, 4) - pow(width, 4));
}

static double plain_lj(double r)
{
    return 4.0 * EPSILON_KJ_MOL * (pow(SIGMA_NM / r, 12) - pow(SIGMA_NM / r, 6));
}

static double lj_energy(const Case *c, double r)
{
    const double t = fmax(r - SWITCH_NM, 0.0) / (CUTOFF_NM - SWITCH_NM);
    if (r >= CUTOFF_NM)
        return 0.0;
    if (c->lj_form == LJ_FORCE_SWITCH)
        return 4.0 * EPSILON_KJ_MOL *
               (pow(SIGMA_NM, 12) * force_switched(12, r) - pow(SIGMA_NM, 6) * force_switched(6, r));
    if (c->lj_form == LJ_POTENTIAL_SWITCH)
        return plain_lj(r) * (1.0 - 10.0 * pow(t, 3) + 15.0 * pow(t, 4) - 6.0 * pow(t, 5));
    return plain_lj(r) - (c->shifted ? plain_lj(CUTOFF_NM) : 0.0);
}

/* The field and the shift act on excluded pairs too, and on each atom with itself. */
static double coulomb_energy(const Case *c, double r)
{
    const bool has_field = c->coulomb == COULOMB_REACTION_FIELD;
    const double ratio =
        c->epsilon_rf == 0.0 ? 0.5 : (c->epsilon_rf - c->epsilon_r) / (2 * c->epsilon_rf + c->epsilon_r);
    const double k = has_field ? ratio / pow(CUTOFF_NM, 3) : 0.0;
    const double shift = has_field || c->shifted ? 1.0 / CUTOFF_NM + k * CUTOFF_NM * CUTOFF_NM : 0.0;
    const double pair = r < CUTOFF_NM ? (c->excluded ? 0.0 : 1.0 / r) + k * r * r - shift : 0.0;
    const double squares = charges_e[0] * charges_e[0] + charges_e[1] * charges_e[1];
    return COULOMB_KJ_NM_MOL_E2 / c->epsilon_r * (charges_e[0] * charges_e[1] * pair - 0.5 * squares * shift);
}

static Model *two_atoms(const Case *c)
{
    Model *model = model_create(cubic_box(3.5));
    const int32_t type = c->charged ? NO_LJ : model_add_type(model, SIGMA_NM, EPSILON_KJ_MOL);
    for (int i = 0; i < 2; i++)
        model_add_atom(model, (Atom){.x_nm = {0.4 * i},
                                     .charge_e = c->charged ? charges_e[i] : 0.0,
                                     .type = type,
                                     .joins_molecule = c->excluded});
    if (c->excluded)
        model_exclude(model, 0, 1);
    Params *params = &model->input.params;
    params->coulomb = c->coulomb;
    params->coulomb_shift = params->lj_shift = c->shifted;
    params->epsilon_r = c->epsilon_r;
    params->epsilon_rf = c->epsilon_rf;
    params->lj_form = c->lj_form;
    params->rvdw_switch_nm = SWITCH_NM;
    params->rvdw_nm = CUTOFF_NM;
    params->rcoulomb_nm = c->coulomb == COULOMB_PME ? 1.2 : CUTOFF_NM;
    return model;
}

static void check_distance(Probe *probe, const Case *c, double r)
{
    const double direction[3] = {2.0 / 7, -3.0 / 7, 6.0 / 7}, h = 1e-6;
    const double x_nm[3] = {r * direction[0], r * direction[1], r * direction[2]};
    probe->state.position[1] = position_from_nm(probe->state.globals.box, x_nm);
    double (*const energy)(const Case *, double) = c->charged ? coulomb_energy : lj_energy;
    const double push = (energy(c, r - h) - energy(c, r + h)) / (2.0 * h);
    /* The size of the term before it is shifted or switched. */
    const double size = c->charged ? COULOMB_KJ_NM_MOL_E2 / c->epsilon_r / r : fabs(plain_lj(r));

    const Snapshot *seen = probe_evaluate(probe);
    EXPECT_NEAR(seen->observables.energy[c->charged ? ENERGY_COULOMB : ENERGY_LJ], energy(c, r), 2e-5 * size,
                "%s at %g nm", c->name, r);
    /* A step without energies runs through another kernel. */
    for (int with_energies = 1; with_energies >= 0; with_energies--) {
        const float force[3] = {seen->force[1].x, seen->force[1].y, seen->force[1].z};
        for (int d = 0; d < 3; d++)
            EXPECT_NEAR(force[d], push * direction[d], 2e-4 * size / r, "%s at %g nm, energies: %d", c->name, r,
                        with_energies);
        if (with_energies) {
            probe_restart(probe);
            seen = probe_advance(probe, 1, WANT_FORCES);
        }
    }
}

int main(int argc, char **argv)
{
    Rig rig = rig_start(&argc, &argv);
    for (size_t c = 0; c < COUNT(cases); c++) {
        Model *model = two_atoms(&cases[c]);
        Probe *probe = probe_open(&rig, model);
        for (size_t i = 0; i < COUNT(distances_nm); i++)
            check_distance(probe, &cases[c], distances_nm[i]);
        probe_close(probe);
        model_destroy(model);
    }
    rig_stop(&rig);
    return test_result();
}
