/* Turns the settings of an .mdp file into run parameters, by grompp's rules. */
#include "io/mdp_params.h"
#include "base/memory.h"
#include "physics/units.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    USUAL_INTERVAL = 100, /* steps */
    THERMOSTAT_ACTS_PER_TAU = 5,
    BAROSTAT_ACTS_PER_TAU = 25
};

static double real(const Mdp *mdp, const char *key)
{
    return mdp_setting(mdp, key)->real;
}

static int64_t integer(const Mdp *mdp, const char *key)
{
    return mdp_setting(mdp, key)->integer;
}

static Origin origin(const Mdp *mdp, const char *key)
{
    return mdp_setting(mdp, key)->origin;
}

/* Stores the first `most` numbers of a list, and counts them all. */
static Status read_list(const Setting *setting, double *values, int most, int *n, Error *err)
{
    char *words = copy_string(setting->text), *rest = words;
    Status status = OK;
    *n = 0;
    for (const char *word; status == OK && (word = next_word(&rest)); ++*n) {
        double value;
        if (!parse_double(word, &value)) {
            error_cause(err, setting->origin, "%s needs numbers, not '%s'", setting->key, word);
            error_cure(err, "write numbers without units, with spaces between them; a comment starts with ';'");
            status = BAD_INPUT;
        } else if (*n < most) {
            values[*n] = value;
        }
    }
    free(words);
    return status;
}

/* A drawn seed has 31 bits, so that any mdp file can repeat it. */
static uint64_t resolve_seed(Setting *seed, uint64_t *entropy)
{
    *entropy = *entropy * 6364136223846793005U + 1442695040888963407U; /* Knuth's MMIX generator */
    if (seed->integer == -1)
        seed->integer = (int64_t)(*entropy >> 33);
    return (uint64_t)seed->integer;
}

static Status set_start(Params *p, Mdp *mdp, uint64_t entropy, Remarks *remarks, Error *err)
{
    p->dt_ps = real(mdp, "dt");
    p->t0_ps = real(mdp, "tinit");
    p->first_step = integer(mdp, "init-step");
    p->n_steps = integer(mdp, "nsteps");
    p->continuation = mdp_is(mdp, "continuation", "yes");
    p->constraints = mdp_is(mdp, "constraints", "h-bonds") ? CONSTRAIN_H_BONDS : CONSTRAIN_NONE;
    p->generate_velocities = mdp_is(mdp, "gen-vel", "yes");
    p->generate_k = real(mdp, "gen-temp");
    p->velocity_seed = resolve_seed(mdp_setting(mdp, "gen-seed"), &entropy);
    p->coupling_seed = resolve_seed(mdp_setting(mdp, "ld-seed"), &entropy);
    if (p->generate_velocities && p->continuation) {
        error_cause(err, origin(mdp, "gen-vel"),
                    "gen-vel = yes would discard the velocities of the run that "
                    "continuation = yes continues");
        error_cure(err, "set one of the two to no");
        return BAD_INPUT;
    }
    if (p->n_steps == 0 && !p->continuation) {
        Error *note = remarks_add(remarks, NOTE);
        error_cause(note, origin(mdp, "nsteps"),
                    "with nsteps = 0, the energy is that of the structure after its "
                    "constraints are applied");
        error_cure(note, "set continuation = yes to evaluate the structure as it is");
    }
    return OK;
}

static Status set_output(Params *p, Mdp *mdp, Remarks *remarks, Error *err)
{
    Setting *computed = mdp_setting(mdp, "nstcalcenergy"), *written = mdp_setting(mdp, "nstenergy");
    if (computed->integer == -1)
        computed->integer = USUAL_INTERVAL;
    if (written->integer > 0 && computed->integer > written->integer) {
        error_cause(remarks_add(remarks, NOTE), computed->origin,
                    "nstcalcenergy is lowered from %" PRId64 " to nstenergy, %" PRId64, computed->integer,
                    written->integer);
        computed->integer = written->integer;
    }
    if (computed->integer > 0 && written->integer % computed->integer != 0) {
        written->integer += computed->integer - written->integer % computed->integer;
        Error *warning = remarks_add(remarks, WARNING);
        error_cause(warning, written->origin, "nstenergy is raised from %s to %" PRId64 ", a multiple of nstcalcenergy",
                    written->text, written->integer);
        error_cure(warning, "make nstenergy a multiple of nstcalcenergy (%" PRId64 ")", computed->integer);
    }
    p->nstcalcenergy = computed->integer;
    p->nstenergy = written->integer;
    p->nstlog = integer(mdp, "nstlog");
    p->nstxout = integer(mdp, "nstxout");
    p->nstvout = integer(mdp, "nstvout");
    p->nstfout = integer(mdp, "nstfout");
    p->nstxout_compressed = integer(mdp, "nstxout-compressed");
    p->compressed_precision = real(mdp, "compressed-x-precision");
    if (p->nstxout_compressed > 0 && p->compressed_precision <= 0.0) {
        error_cause(err, origin(mdp, "compressed-x-precision"), "compressed-x-precision must be above 0");
        error_cure(err, "give the steps a nanometre is divided into, such as 1000");
        return BAD_INPUT;
    }
    return OK;
}

static void set_drift_removal(Params *p, Mdp *mdp, Remarks *remarks)
{
    const int64_t harmless_steps = 10;
    Setting *interval = mdp_setting(mdp, "nstcomm");
    const bool removed = mdp_is(mdp, "comm-mode", "Linear");
    if (removed && interval->integer < 0) {
        interval->integer = -interval->integer;
        Error *warning = remarks_add(remarks, WARNING);
        error_cause(warning, interval->origin, "nstcomm = %s is taken as %" PRId64, interval->text, interval->integer);
        error_cure(warning, "remove the minus sign");
    }
    p->nstcomm = removed ? interval->integer : 0;
    if (p->nstcomm == 0 && p->n_steps > harmless_steps) {
        Error *warning = remarks_add(remarks, WARNING);
        error_cause(warning, removed ? interval->origin : origin(mdp, "comm-mode"),
                    "the motion of the centre of mass is never removed, so it can gather kinetic energy");
        error_cure(warning, "set comm-mode = Linear and nstcomm = %d", USUAL_INTERVAL);
    }
}

static Status set_reaction_field(Params *p, Mdp *mdp, Remarks *remarks, Error *err)
{
    Setting *inside = mdp_setting(mdp, "epsilon-r"), *outside = mdp_setting(mdp, "epsilon-rf");
    if (outside->real == 1.0 && inside->real != 1.0) {
        Error *warning = remarks_add(remarks, WARNING);
        error_cause(warning, inside->origin, "epsilon-r = %g and epsilon-rf = 1 are taken as meant the other way round",
                    inside->real);
        error_cure(warning, "give the permittivity beyond the cut-off as epsilon-rf");
        outside->real = inside->real;
        inside->real = 1.0;
    }
    if (mdp_is(mdp, "coulombtype", "Reaction-Field-zero") && outside->real != 0.0) {
        Error *warning = remarks_add(remarks, WARNING);
        error_cause(warning, outside->origin, "Reaction-Field-zero replaces epsilon-rf = %g by 0, which is infinity",
                    outside->real);
        error_cure(warning, "set epsilon-rf = 0, or coulombtype = Reaction-Field");
        outside->real = 0.0;
    }
    if (outside->real != 0.0 && outside->real < inside->real) {
        error_cause(err, outside->origin, "epsilon-rf = %g is below epsilon-r = %g", outside->real, inside->real);
        error_cure(err, "raise epsilon-rf, or set it to 0 for infinity");
        return BAD_INPUT;
    }
    if (outside->real == inside->real) {
        Error *warning = remarks_add(remarks, WARNING);
        error_cause(warning, outside->origin, "with epsilon-rf equal to epsilon-r there is no reaction field");
        error_cure(warning, "raise epsilon-rf, or set it to 0 for infinity");
    }
    p->epsilon_r = inside->real;
    p->epsilon_rf = outside->real;
    return OK;
}

static Status set_mesh(Params *p, const Mdp *mdp, Error *err)
{
    static const char *const size_keys[3] = {"fourier-nx", "fourier-ny", "fourier-nz"};
    p->pme_order = (int)integer(mdp, "pme-order");
    p->ewald_rtol = real(mdp, "ewald-rtol");
    p->fourier_spacing_nm = real(mdp, "fourierspacing");
    const int least_size = 2 * (p->pme_order - 1);
    for (int d = 0; d < 3; d++) {
        p->fourier_size[d] = (int)integer(mdp, size_keys[d]);
        if (p->fourier_size[d] == 0 && p->fourier_spacing_nm <= 0.0) {
            error_cause(err, origin(mdp, "fourierspacing"), "neither fourierspacing nor %s is above 0", size_keys[d]);
            error_cure(err, "give a spacing, such as 0.12");
            return BAD_INPUT;
        }
        if (p->fourier_size[d] > 0 && p->fourier_size[d] < least_size) {
            error_cause(err, origin(mdp, size_keys[d]), "%s = %d is too small for pme-order = %d", size_keys[d],
                        p->fourier_size[d], p->pme_order);
            error_cure(err, "give at least %d, or 0 to follow fourierspacing", least_size);
            return BAD_INPUT;
        }
    }
    return OK;
}

static Status set_coulomb(Params *p, Mdp *mdp, Remarks *remarks, Error *err)
{
    p->coulomb_shift = !mdp_is(mdp, "coulomb-modifier", "None");
    p->rcoulomb_nm = real(mdp, "rcoulomb");
    p->epsilon_r = real(mdp, "epsilon-r");
    p->epsilon_rf = real(mdp, "epsilon-rf");
    if (mdp_is(mdp, "coulombtype", "Cut-off")) {
        p->coulomb = COULOMB_CUT;
        return OK;
    }
    if (p->epsilon_r == 0.0) {
        error_cause(err, origin(mdp, "epsilon-r"), "epsilon-r = 0 is infinity, which leaves nothing for %s to compute",
                    mdp_setting(mdp, "coulombtype")->text);
        error_cure(err, "set epsilon-r = 1, or coulombtype = Cut-off to run without electrostatics");
        return BAD_INPUT;
    }
    p->coulomb = mdp_is(mdp, "coulombtype", "PME") ? COULOMB_PME : COULOMB_REACTION_FIELD;
    return p->coulomb == COULOMB_PME ? set_mesh(p, mdp, err) : set_reaction_field(p, mdp, remarks, err);
}

/* vdwtype = Shift and Switch are old ways to name a modifier. */
static Status resolve_vdwtype(Mdp *mdp, Remarks *remarks, Error *err)
{
    if (mdp_is(mdp, "vdwtype", "Cut-off"))
        return OK;
    Setting *type = mdp_setting(mdp, "vdwtype"), *modifier = mdp_setting(mdp, "vdw-modifier");
    if (mdp_is(mdp, "vdw-modifier", "Force-switch") || mdp_is(mdp, "vdw-modifier", "Potential-switch")) {
        error_cause(err, type->origin, "vdwtype = %s cannot be combined with vdw-modifier = %s", type->text,
                    modifier->text);
        error_cure(err, "set vdwtype = Cut-off");
        return BAD_INPUT;
    }
    modifier->text = mdp_is(mdp, "vdwtype", "Shift") ? "Force-switch" : "Potential-switch";
    error_cause(remarks_add(remarks, NOTE), type->origin, "vdwtype = %s is taken as Cut-off with vdw-modifier = %s",
                type->text, modifier->text);
    type->text = "Cut-off";
    return OK;
}

static Status set_switch(Params *p, const Mdp *mdp, Remarks *remarks, Error *err)
{
    const Origin at = origin(mdp, "rvdw-switch");
    p->rvdw_switch_nm = real(mdp, "rvdw-switch");
    if (p->rvdw_switch_nm < 0.0 || p->rvdw_switch_nm >= p->rvdw_nm) {
        error_cause(err, at, "rvdw-switch = %g is not between 0 and rvdw = %g", p->rvdw_switch_nm, p->rvdw_nm);
        error_cure(err, "start the switch where the force field prescribes, usually 0.1 to 0.2 nm below rvdw");
        return BAD_INPUT;
    }
    if (p->rvdw_switch_nm < 0.5 * p->rvdw_nm) {
        const bool forgotten = p->rvdw_switch_nm == 0.0 && p->lj_form == LJ_POTENTIAL_SWITCH;
        Error *remark = remarks_add(remarks, forgotten ? WARNING : NOTE);
        error_cause(remark, at, "rvdw-switch = %g alters the Lennard-Jones potential over most of its range",
                    p->rvdw_switch_nm);
        error_cure(remark, "start the switch where the force field prescribes, usually 0.1 to 0.2 nm below rvdw");
    }
    return OK;
}

static Status set_lennard_jones(Params *p, Mdp *mdp, Remarks *remarks, Error *err)
{
    TRY(resolve_vdwtype(mdp, remarks, err));
    p->rvdw_nm = real(mdp, "rvdw");
    if (p->rvdw_nm > p->rcoulomb_nm || (p->rvdw_nm < p->rcoulomb_nm && p->coulomb != COULOMB_PME)) {
        error_cause(err, origin(mdp, origin(mdp, "rvdw").line > 0 ? "rvdw" : "rcoulomb"),
                    "rvdw = %g differs from rcoulomb = %g", p->rvdw_nm, p->rcoulomb_nm);
        error_cure(err, "make them equal; with PME, rcoulomb may also be the longer");
        return BAD_INPUT;
    }
    if (mdp_is(mdp, "DispCorr", "Ener"))
        p->dispersion_correction = DISPERSION_ENERGY;
    else if (mdp_is(mdp, "DispCorr", "EnerPres"))
        p->dispersion_correction = DISPERSION_ENERGY_PRESSURE;
    if (mdp_is(mdp, "vdw-modifier", "Force-switch"))
        p->lj_form = LJ_FORCE_SWITCH;
    else if (mdp_is(mdp, "vdw-modifier", "Potential-switch"))
        p->lj_form = LJ_POTENTIAL_SWITCH;
    p->lj_shift = p->lj_form == LJ_CUT && !mdp_is(mdp, "vdw-modifier", "None");
    return p->lj_form == LJ_CUT ? OK : set_switch(p, mdp, remarks, err);
}

static Status resolve_tolerance(Setting *tolerance, double *value, Error *err)
{
    if (tolerance->real == 0.0) {
        error_cause(err, tolerance->origin, "no buffer can meet %s = 0", tolerance->key);
        error_cure(err, "give a value above 0, or -1 to turn the tolerance off");
        return BAD_INPUT;
    }
    *value = tolerance->real > 0.0 ? tolerance->real : -1.0;
    return OK;
}

static Status set_pair_list(Params *p, Mdp *mdp, Remarks *remarks, Error *err)
{
    Setting *radius = mdp_setting(mdp, "rlist"), *pressure = mdp_setting(mdp, "verlet-buffer-pressure-tolerance");
    p->nstlist = integer(mdp, "nstlist");
    TRY(resolve_tolerance(mdp_setting(mdp, "verlet-buffer-tolerance"), &p->buffer_tolerance, err));
    if (p->buffer_tolerance > 0.0) {
        if (radius->origin.line > 0 && radius->real > p->rcoulomb_nm)
            error_cause(remarks_add(remarks, NOTE), radius->origin,
                        "rlist has no effect, because verlet-buffer-tolerance sets the buffer");
        radius->real = p->rcoulomb_nm;
    } else {
        pressure->real = -1.0;
        if (radius->real < p->rcoulomb_nm) {
            error_cause(err, radius->origin, "rlist = %g is shorter than the cut-off of %g nm", radius->real,
                        p->rcoulomb_nm);
            error_cure(err, "lengthen rlist, or let verlet-buffer-tolerance = 0.005 set it");
            return BAD_INPUT;
        }
        if (radius->real == p->rcoulomb_nm && p->nstlist > 1) {
            Error *note = remarks_add(remarks, NOTE);
            error_cause(note, radius->origin, "rlist leaves no buffer, so pairs will be missed between searches");
            error_cure(note, "lengthen rlist, or let verlet-buffer-tolerance = 0.005 set it");
        }
    }
    p->rlist_nm = radius->real;
    return resolve_tolerance(pressure, &p->buffer_pressure_tolerance_bar, err);
}

/* For -1, the longest divisor of the usual interval that lets the coupling act often enough. */
static Status resolve_interval(Setting *interval, double longest_steps, Error *err)
{
    if (interval->integer == 0) {
        error_cause(err, interval->origin, "with %s = 0 the coupling would never act", interval->key);
        error_cure(err, "give a number of steps, or -1 to have it chosen");
        return BAD_INPUT;
    }
    if (interval->integer == -1) {
        const double rounding = 1e-3;
        interval->integer = (int64_t)fmax(1.0, fmin(longest_steps + rounding, USUAL_INTERVAL));
        while (USUAL_INTERVAL % interval->integer != 0)
            interval->integer--;
    }
    return OK;
}

static Status read_thermostats(Params *p, const Mdp *mdp, Error *err)
{
    const Setting *groups = mdp_setting(mdp, "tc-grps");
    char *names = copy_string(groups->text);
    const size_t n_groups = split_words(names, NULL, 0);
    free(names);
    if (n_groups > MAX_THERMOSTATS) {
        error_cause(err, groups->origin, "tc-grps names %zu groups, and at most %d are supported", n_groups,
                    MAX_THERMOSTATS);
        error_cure(err, "merge groups in an index file");
        return BAD_INPUT;
    }
    double tau_ps[MAX_THERMOSTATS] = {0}, reference_k[MAX_THERMOSTATS] = {0};
    int n_taus, n_references;
    TRY(read_list(mdp_setting(mdp, "tau-t"), tau_ps, MAX_THERMOSTATS, &n_taus, err));
    TRY(read_list(mdp_setting(mdp, "ref-t"), reference_k, MAX_THERMOSTATS, &n_references, err));
    p->n_thermostats = (int)n_groups;
    if (n_taus != p->n_thermostats || n_references != p->n_thermostats) {
        error_cause(err, origin(mdp, n_taus != p->n_thermostats ? "tau-t" : "ref-t"),
                    "tc-grps, tau-t and ref-t have %zu, %d and %d entries", n_groups, n_taus, n_references);
        error_cure(err, "give one tau-t and one ref-t for each of the tc-grps");
        return BAD_INPUT;
    }
    const bool coupled = mdp_is(mdp, "tcoupl", "V-rescale");
    for (int g = 0; g < MAX_THERMOSTATS; g++)
        p->thermostats[g] = coupled && g < p->n_thermostats
                                ? (Thermostat){.tau_ps = tau_ps[g], .reference_k = reference_k[g]}
                                : (Thermostat){.tau_ps = -1.0};
    return OK;
}

/* A thermostat offsets the heating by missed pairs only at the price of a higher temperature. */
static void check_buffer_against_thermostat(const Params *p, const Mdp *mdp, Remarks *remarks)
{
    double hottest_k = 0.0, slowest_ps = 0.0;
    bool all_coupled = true;
    for (int g = 0; g < p->n_thermostats; g++) {
        hottest_k = fmax(hottest_k, p->thermostats[g].reference_k);
        slowest_ps = fmax(slowest_ps, p->thermostats[g].tau_ps);
        all_coupled = all_coupled && p->thermostats[g].tau_ps >= 0.0;
    }
    if (!all_coupled) {
        Error *warning = remarks_add(remarks, WARNING);
        error_cause(warning, origin(mdp, "tau-t"),
                    "a group has no thermostat, so its temperature is unknown and the pair list's buffer may be thin");
        error_cure(warning, "couple every group, or set rlist yourself with verlet-buffer-tolerance = -1");
    }
    /* An atom has about two degrees of freedom, and half of the heat becomes potential energy. */
    const double drift_per_tau = slowest_ps * p->buffer_tolerance, heat = 4.0 * BOLTZMANN_KJ_MOL_K * hottest_k;
    const double allowed = 0.002;
    if (p->nstlist > 1 && hottest_k > 0.0 && drift_per_tau > allowed * heat) {
        Error *warning = remarks_add(remarks, WARNING);
        error_cause(warning, origin(mdp, "tau-t"),
                    "with tau-t = %g and verlet-buffer-tolerance = %g, the temperature may be off by %.1f%%",
                    slowest_ps, p->buffer_tolerance, 100.0 * drift_per_tau / heat);
        error_cure(warning, "shorten tau-t, or lower verlet-buffer-tolerance to %.1g",
                   0.5 * allowed * heat / slowest_ps);
    }
}

static Status set_thermostats(Params *p, Mdp *mdp, Remarks *remarks, Error *err)
{
    TRY(read_thermostats(p, mdp, err));
    if (mdp_is(mdp, "tcoupl", "no"))
        return OK;
    if (p->n_thermostats == 0) {
        error_cause(err, origin(mdp, "tcoupl"), "the thermostat has no groups to act on");
        error_cure(err, "add tc-grps = System, with a tau-t and a ref-t");
        return BAD_INPUT;
    }
    double fastest_ps = INFINITY;
    for (int g = 0; g < p->n_thermostats; g++) {
        if (p->thermostats[g].reference_k < 0.0) {
            error_cause(err, origin(mdp, "ref-t"), "ref-t = %g is below absolute zero", p->thermostats[g].reference_k);
            error_cure(err, "give the temperature in kelvin");
            return BAD_INPUT;
        }
        if (p->thermostats[g].tau_ps > 0.0)
            fastest_ps = fmin(fastest_ps, p->thermostats[g].tau_ps);
    }
    TRY(resolve_interval(mdp_setting(mdp, "nsttcouple"), fastest_ps / (THERMOSTAT_ACTS_PER_TAU * p->dt_ps), err));
    p->nsttcouple = integer(mdp, "nsttcouple");
    if (p->buffer_tolerance > 0.0)
        check_buffer_against_thermostat(p, mdp, remarks);
    return OK;
}

/* Isotropic coupling takes the first value of a list. */
static Status read_first(const Mdp *mdp, const char *key, double *value, Error *err)
{
    int n;
    TRY(read_list(mdp_setting(mdp, key), value, 1, &n, err));
    if (n > 0)
        return OK;
    error_cause(err, origin(mdp, "pcoupl"), "the barostat needs %s, which has no default", key);
    error_cure(err, "for water at 1 bar, set ref-p = 1 and compressibility = 4.5e-5");
    return BAD_INPUT;
}

static Status set_barostat(Params *p, Mdp *mdp, Remarks *remarks, Error *err)
{
    if (mdp_is(mdp, "pcoupl", "no"))
        return OK;
    bool one_temperature = p->nsttcouple > 0;
    for (int g = 1; g < p->n_thermostats; g++)
        one_temperature = one_temperature && p->thermostats[g].reference_k == p->thermostats[0].reference_k;
    if (!one_temperature) {
        error_cause(err, origin(mdp, "pcoupl"), "C-rescale needs one temperature for the whole system");
        error_cure(err, "set tcoupl = V-rescale, with the same ref-t for every group");
        return BAD_INPUT;
    }
    TRY(read_first(mdp, "ref-p", &p->reference_bar, err));
    TRY(read_first(mdp, "compressibility", &p->compressibility_per_bar, err));
    if (p->compressibility_per_bar <= 0.0) {
        error_cause(err, origin(mdp, "compressibility"), "the compressibility must be above 0");
        error_cure(err, "give 4.5e-5 for water, or set pcoupl = no for a fixed box");
        return BAD_INPUT;
    }
    p->tau_p_ps = real(mdp, "tau-p");
    const double longest_steps = p->tau_p_ps / (BAROSTAT_ACTS_PER_TAU * p->dt_ps), rounding = 1e-6;
    TRY(resolve_interval(mdp_setting(mdp, "nstpcouple"), longest_steps, err));
    p->nstpcouple = integer(mdp, "nstpcouple");
    if ((double)p->nstpcouple > longest_steps * (1.0 + rounding)) {
        Error *warning = remarks_add(remarks, WARNING);
        error_cause(warning, origin(mdp, "tau-p"),
                    "with nstpcouple = %" PRId64 ", the barostat acts fewer than %d times in tau-p = %g ps",
                    p->nstpcouple, BAROSTAT_ACTS_PER_TAU, p->tau_p_ps);
        error_cure(warning, "lengthen tau-p to %g, or lower nstpcouple",
                   (double)p->nstpcouple * BAROSTAT_ACTS_PER_TAU * p->dt_ps);
    }
    return OK;
}

Status mdp_to_params(Params *params, Mdp *mdp, uint64_t entropy, Remarks *remarks, Error *err)
{
    *params = (Params){0};
    TRY(set_start(params, mdp, entropy, remarks, err));
    TRY(set_output(params, mdp, remarks, err));
    set_drift_removal(params, mdp, remarks);
    TRY(set_coulomb(params, mdp, remarks, err));
    TRY(set_lennard_jones(params, mdp, remarks, err));
    TRY(set_pair_list(params, mdp, remarks, err));
    TRY(set_thermostats(params, mdp, remarks, err));
    return set_barostat(params, mdp, remarks, err);
}
