/* The settings of the non-bonded forces and their pair list. */
#include "io/mdp_forces.h"

static void set_reaction_field(Mdp *mdp)
{
    const char *const cure = "raise epsilon-rf, or set it to 0 for infinity";
    Setting *inside = mdp_setting(mdp, "epsilon-r"), *outside = mdp_setting(mdp, "epsilon-rf");
    if (outside->real == 1.0 && inside->real != 1.0) {
        error_cure(mdp_remark(mdp, WARNING, "epsilon-r",
                              "epsilon-r = %g and epsilon-rf = 1 are taken as meant the other way round", inside->real),
                   "give the permittivity beyond the cut-off as epsilon-rf");
        outside->real = inside->real;
        inside->real = 1.0;
    }
    if (mdp_is(mdp, "coulombtype", "Reaction-Field-zero") && outside->real != 0.0) {
        error_cure(mdp_remark(mdp, WARNING, "epsilon-rf",
                              "Reaction-Field-zero replaces epsilon-rf = %g by 0, which is infinity", outside->real),
                   "set epsilon-rf = 0, or coulombtype = Reaction-Field");
        outside->real = 0.0;
    }
    if (outside->real != 0.0 && outside->real < inside->real)
        error_cure(mdp_remark(mdp, PROBLEM, "epsilon-rf", "epsilon-rf = %g is below epsilon-r = %g", outside->real,
                              inside->real),
                   "%s", cure);
    if (outside->real == inside->real && inside->real != 0.0)
        error_cure(
            mdp_remark(mdp, WARNING, "epsilon-rf", "with epsilon-rf equal to epsilon-r there is no reaction field"),
            "%s", cure);
}

static void set_mesh(Params *p, Mdp *mdp)
{
    static const char *const size_keys[3] = {"fourier-nx", "fourier-ny", "fourier-nz"};
    p->ewald_rtol = mdp_real(mdp, "ewald-rtol");
    mdp_next_topic(mdp);
    p->pme_order = (int)mdp_integer(mdp, "pme-order");
    const int least_size = 2 * (p->pme_order - 1);
    for (int d = 0; d < 3; d++) {
        p->fourier_spacing_nm = mdp_real(mdp, "fourierspacing");
        p->fourier_size[d] = (int)mdp_integer(mdp, size_keys[d]);
        if (p->fourier_size[d] == 0 && p->fourier_spacing_nm <= 0.0)
            error_cure(
                mdp_remark(mdp, PROBLEM, "fourierspacing", "neither fourierspacing nor %s is above 0", size_keys[d]),
                "give a spacing, such as 0.12");
        if (p->fourier_size[d] > 0 && p->fourier_size[d] < least_size)
            error_cure(mdp_remark(mdp, PROBLEM, size_keys[d], "%s = %d is too small for pme-order = %d", size_keys[d],
                                  p->fourier_size[d], p->pme_order),
                       "give at least %d, or 0 to follow fourierspacing", least_size);
    }
}

/* GROMACS has no switch of Coulomb forces any more, and runs PME-Switch as PME. grompp still checks the range. */
static void resolve_coulombtype(Mdp *mdp)
{
    mdp_next_topic(mdp);
    if (!mdp_is(mdp, "coulombtype", "PME-Switch"))
        return;
    const double start_nm = mdp_real(mdp, "rcoulomb-switch"), cutoff_nm = mdp_real(mdp, "rcoulomb");
    const double least_fraction = 0.9499;
    const Severity severity = start_nm >= cutoff_nm ? PROBLEM : start_nm < least_fraction * cutoff_nm ? WARNING : NOTE;
    error_cure(mdp_remark(mdp, severity, "coulombtype",
                          "coulombtype = PME-Switch is taken as PME, as mdrun does: nothing is switched%s",
                          severity == NOTE ? "" : ", and rcoulomb-switch is not in the last 5% below rcoulomb"),
               "set coulombtype = PME");
    mdp_setting(mdp, "coulombtype")->text = "PME";
}

static void set_coulomb(Params *p, Mdp *mdp)
{
    p->coulomb_shift = !mdp_is(mdp, "coulomb-modifier", "None");
    p->rcoulomb_nm = mdp_real(mdp, "rcoulomb");
    mdp_next_topic(mdp);
    p->coulomb = mdp_is(mdp, "coulombtype", "Cut-off") ? COULOMB_CUT
                 : mdp_is(mdp, "coulombtype", "PME")   ? COULOMB_PME
                                                       : COULOMB_REACTION_FIELD;
    if (p->coulomb == COULOMB_REACTION_FIELD)
        set_reaction_field(mdp);
    p->epsilon_r = mdp_real(mdp, "epsilon-r");
    p->epsilon_rf = mdp_real(mdp, "epsilon-rf");
    if (p->coulomb != COULOMB_CUT && p->epsilon_r == 0.0)
        error_cure(mdp_remark(mdp, PROBLEM, "epsilon-r",
                              "epsilon-r = 0 is infinity, which leaves nothing for %s to compute",
                              mdp_setting(mdp, "coulombtype")->text),
                   "set epsilon-r = 1, or coulombtype = Cut-off to run without electrostatics");
    if (p->coulomb == COULOMB_PME)
        set_mesh(p, mdp);
}

static void check_cutoffs(Mdp *mdp)
{
    mdp_next_topic(mdp);
    const Setting *vdw = mdp_setting(mdp, "rvdw"), *coulomb = mdp_setting(mdp, "rcoulomb");
    if (vdw->real > coulomb->real || (vdw->real < coulomb->real && !mdp_is(mdp, "coulombtype", "PME")))
        error_cure(mdp_remark(mdp, PROBLEM, vdw->given ? "rvdw" : "rcoulomb", "rvdw = %g differs from rcoulomb = %g",
                              vdw->real, coulomb->real),
                   "make them equal; with PME, rcoulomb may also be the longer");
}

/* vdwtype = Shift and Switch are old ways to name a modifier. */
static void resolve_vdwtype(Mdp *mdp)
{
    if (mdp_is(mdp, "vdwtype", "Cut-off"))
        return;
    Setting *type = mdp_setting(mdp, "vdwtype"), *modifier = mdp_setting(mdp, "vdw-modifier");
    if (mdp_is(mdp, "vdw-modifier", "Force-switch, Potential-switch")) {
        error_cure(mdp_remark(mdp, PROBLEM, "vdwtype", "vdwtype = %s cannot be combined with vdw-modifier = %s",
                              type->text, modifier->text),
                   "set vdwtype = Cut-off");
        return;
    }
    modifier->text = mdp_is(mdp, "vdwtype", "Shift") ? "Force-switch" : "Potential-switch";
    mdp_remark(mdp, NOTE, "vdwtype", "vdwtype = %s is taken as Cut-off with vdw-modifier = %s", type->text,
               modifier->text);
    type->text = "Cut-off";
}

static void set_switch(Params *p, Mdp *mdp)
{
    const char *const cure = "start the switch where the force field prescribes, usually 0.1 to 0.2 nm below rvdw";
    p->rvdw_switch_nm = mdp_real(mdp, "rvdw-switch");
    const bool forgotten = p->rvdw_switch_nm == 0.0 && p->lj_form == LJ_POTENTIAL_SWITCH;
    if (p->rvdw_switch_nm >= mdp_real(mdp, "rvdw") || p->rvdw_switch_nm < 0.0)
        error_cure(mdp_remark(mdp, PROBLEM, "rvdw-switch", "rvdw-switch = %g is not between 0 and rvdw = %g",
                              p->rvdw_switch_nm, p->rvdw_nm),
                   "%s", cure);
    else if (p->rvdw_switch_nm < 0.5 * p->rvdw_nm)
        error_cure(mdp_remark(mdp, forgotten ? WARNING : NOTE, "rvdw-switch",
                              "rvdw-switch = %g alters the Lennard-Jones potential over most of its range",
                              p->rvdw_switch_nm),
                   "%s", cure);
}

static void set_lennard_jones(Params *p, Mdp *mdp)
{
    p->rvdw_nm = mdp_real(mdp, "rvdw");
    p->corrects_repulsion = mdp_is(mdp, "DispCorr", "AllEner, AllEnerPres");
    p->dispersion_correction = (DispersionCorrection)mdp_choice(
        mdp, "DispCorr", p->corrects_repulsion ? "no, AllEner, AllEnerPres" : "no, Ener, EnerPres");
    mdp_next_topic(mdp);
    resolve_vdwtype(mdp);
    if (mdp_is(mdp, "vdw-modifier", "Force-switch"))
        p->lj_form = LJ_FORCE_SWITCH;
    else if (mdp_is(mdp, "vdw-modifier", "Potential-switch"))
        p->lj_form = LJ_POTENTIAL_SWITCH;
    p->lj_shift = p->lj_form == LJ_CUT && !mdp_is(mdp, "vdw-modifier", "None");
    if (p->lj_form != LJ_CUT)
        set_switch(p, mdp);
}

static double resolve_tolerance(Mdp *mdp, const char *key)
{
    mdp_next_topic(mdp);
    const double tolerance = mdp_real(mdp, key);
    if (tolerance == 0.0)
        error_cure(mdp_remark(mdp, PROBLEM, key, "no buffer can meet %s = 0", key),
                   "give a value above 0, or -1 to turn the tolerance off");
    return tolerance > 0.0 ? tolerance : -1.0;
}

static void set_pair_list(Params *p, Mdp *mdp)
{
    const char *const cure = "lengthen rlist, or let verlet-buffer-tolerance = 0.005 set it";
    p->buffer_tolerance = resolve_tolerance(mdp, "verlet-buffer-tolerance");
    mdp_next_topic(mdp);
    p->nstlist = mdp_integer(mdp, "nstlist");
    Setting *radius = mdp_setting(mdp, "rlist");
    const double cutoff_nm = mdp_real(mdp, "rcoulomb");
    if (mdp_real(mdp, "verlet-buffer-tolerance") >= 0.0) {
        if (radius->origin.line > 0 && radius->real > cutoff_nm)
            mdp_remark(mdp, NOTE, "rlist", "rlist has no effect, because verlet-buffer-tolerance sets the buffer");
        radius->real = cutoff_nm;
    } else {
        if (radius->real < cutoff_nm)
            error_cure(mdp_remark(mdp, PROBLEM, "rlist", "rlist = %g is shorter than the cut-off of %g nm",
                                  radius->real, cutoff_nm),
                       "%s", cure);
        if (radius->real == cutoff_nm && p->nstlist > 1)
            error_cure(
                mdp_remark(mdp, NOTE, "rlist", "rlist leaves no buffer, so pairs will be missed between searches"),
                "%s", cure);
        mdp_setting(mdp, "verlet-buffer-pressure-tolerance")->real = -1.0;
    }
    p->rlist_nm = radius->real;
    p->buffer_pressure_tolerance_bar = resolve_tolerance(mdp, "verlet-buffer-pressure-tolerance");
}

void mdp_set_forces(Params *params, Mdp *mdp)
{
    resolve_coulombtype(mdp);
    set_coulomb(params, mdp);
    check_cutoffs(mdp);
    set_lennard_jones(params, mdp);
    set_pair_list(params, mdp);
}
