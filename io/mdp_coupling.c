/* The settings of thermostats, annealing and barostats. */
#include "io/mdp_coupling.h"
#include "base/memory.h"
#include "io/spelling.h"
#include "physics/units.h"

#include <ctype.h>
#include <inttypes.h>

/* How often grompp wants each kind of coupling to act within its time constant. */
static const int THERMOSTAT_ACTS[] = {
    [THERMOSTAT_V_RESCALE] = 5, [THERMOSTAT_BERENDSEN] = 5, [THERMOSTAT_NOSE_HOOVER] = 20};
static const int BAROSTAT_ACTS[] = {
    [BAROSTAT_C_RESCALE] = 25, [BAROSTAT_BERENDSEN] = 25, [BAROSTAT_PARRINELLO_RAHMAN] = 200};

bool mdp_has_bath(Mdp *mdp)
{
    return mdp_is(mdp, "integrator", "sd") || !mdp_is(mdp, "tcoupl", "no");
}

/* For -1, the longest interval within `longest_steps` that divides the usual one, or is a multiple of `factor`. */
static int64_t resolve_interval(Mdp *mdp, const char *key, double longest_steps, int factor)
{
    Setting *interval = mdp_setting(mdp, key);
    if (interval->integer == 0)
        error_cure(mdp_remark(mdp, PROBLEM, key, "with %s = 0 the coupling would never act", key),
                   "give a number of steps, or -1 to have it chosen");
    if (interval->integer <= 0) {
        const double rounding = 1e-3;
        interval->integer = (int64_t)fmax(MAX(factor, 1), fmin(longest_steps + rounding, USUAL_INTERVAL));
        while (factor > 0 ? interval->integer % factor != 0 : USUAL_INTERVAL % interval->integer != 0)
            interval->integer--;
    }
    return interval->integer;
}

static void check_interval(Mdp *mdp, const char *interval_key, const char *tau_key, double tau_ps, int acts)
{
    const int64_t interval = mdp_integer(mdp, interval_key);
    const double least_tau_ps = (double)interval * acts * mdp_real(mdp, "dt"), rounding = 1e-6;
    if (least_tau_ps > tau_ps * (1.0 + rounding))
        error_cure(mdp_remark(mdp, WARNING, tau_key,
                              "with %s = %" PRId64 ", the coupling acts fewer than %d times in %s = %g ps",
                              interval_key, interval, acts, tau_key, tau_ps),
                   "lengthen %s to %g, or lower %s", tau_key, least_tau_ps, interval_key);
}

/* Notes a choice that the integrator sets aside. */
static void note_if_unused(Mdp *mdp, const char *key)
{
    mdp_next_topic(mdp);
    const Setting *choice = mdp_setting(mdp, key);
    if (mdp_is(mdp, key, "no") && !same_word(choice->text, "no"))
        mdp_remark(mdp, NOTE, key, "%s = %s has no effect with integrator = %s", key, choice->text,
                   mdp_setting(mdp, "integrator")->text);
}

static void read_thermostats(Params *p, Mdp *mdp)
{
    mdp_next_topic(mdp);
    const int n_groups = mdp_numbers(mdp, "tc-grps", NULL, 0);
    if (n_groups > MAX_THERMOSTATS)
        error_cure(mdp_remark(mdp, PROBLEM, "tc-grps", "tc-grps names %d groups, and at most %d are supported",
                              n_groups, MAX_THERMOSTATS),
                   "merge groups in an index file");
    p->n_thermostats = MIN(n_groups, MAX_THERMOSTATS);
    double tau_ps[MAX_THERMOSTATS] = {0}, reference_k[MAX_THERMOSTATS] = {0};
    mdp_next_topic(mdp);
    const int n_taus = mdp_numbers(mdp, "tau-t", tau_ps, MAX_THERMOSTATS);
    mdp_next_topic(mdp);
    const int n_references = mdp_numbers(mdp, "ref-t", reference_k, MAX_THERMOSTATS);
    const char *const odd_one = n_taus != n_groups ? "tau-t" : "ref-t";
    mdp_rests_on(mdp, "tc-grps");
    mdp_rests_on(mdp, odd_one);
    if (n_taus != n_groups || n_references != n_groups)
        error_cure(mdp_remark(mdp, PROBLEM, odd_one, "tc-grps, tau-t and ref-t have %d, %d and %d entries", n_groups,
                              n_taus, n_references),
                   "give one tau-t and one ref-t for each of the tc-grps");
    const int n_coupled = mdp_has_bath(mdp) ? p->n_thermostats : 0;
    for (int g = 0; g < MAX_THERMOSTATS; g++) {
        p->thermostats[g].tau_ps = g < n_coupled ? tau_ps[g] : -1.0;
        p->thermostats[g].reference_k = g < n_coupled ? reference_k[g] : 0.0;
    }
}

/* Starts a topic that rests on the thermostats as read. */
static void turn_to_thermostats(Mdp *mdp)
{
    static const char *const keys[] = {"integrator", "tcoupl", "tc-grps", "tau-t", "ref-t"};
    mdp_next_topic(mdp);
    for (size_t k = 0; k < COUNT(keys); k++)
        mdp_rests_on(mdp, keys[k]);
}

static double slowest_tau_ps(const Params *p)
{
    double slowest_ps = 0.0;
    for (int g = 0; g < p->n_thermostats; g++)
        slowest_ps = fmax(slowest_ps, p->thermostats[g].tau_ps);
    return slowest_ps;
}

static bool have_one_reference(const Params *p)
{
    for (int g = 1; g < p->n_thermostats; g++)
        if (p->thermostats[g].reference_k != p->thermostats[0].reference_k)
            return false;
    return true;
}

/* A thermostat offsets the heating by missed pairs only at the price of a higher temperature. */
static void check_buffer_against_thermostat(const Params *p, Mdp *mdp)
{
    turn_to_thermostats(mdp);
    if (mdp_real(mdp, "verlet-buffer-tolerance") <= 0.0)
        return;
    double hottest_k = 0.0;
    bool all_coupled = true;
    for (int g = 0; g < p->n_thermostats; g++) {
        hottest_k = fmax(hottest_k, p->thermostats[g].reference_k);
        all_coupled = all_coupled && p->thermostats[g].tau_ps >= 0.0;
    }
    if (!all_coupled)
        error_cure(mdp_remark(mdp, WARNING, "tau-t",
                              "a group has no thermostat, so its temperature is unknown and the pair list's buffer "
                              "may be thin"),
                   "couple every group, or set rlist yourself with verlet-buffer-tolerance = -1");
    /* An atom has about two degrees of freedom, and half of the heat becomes potential energy. */
    const double slowest_ps = slowest_tau_ps(p), drift_per_tau = slowest_ps * p->buffer_tolerance;
    const double heat = 4.0 * BOLTZMANN_KJ_MOL_K * hottest_k, allowed = 0.002;
    if (mdp_is(mdp, "tcoupl", "V-rescale, Berendsen") && mdp_integer(mdp, "nstlist") > 1 && hottest_k > 0.0 &&
        drift_per_tau > allowed * heat)
        error_cure(mdp_remark(mdp, WARNING, "tau-t",
                              "with tau-t = %g and verlet-buffer-tolerance = %g, the temperature may be off by %.1f%%",
                              slowest_ps, p->buffer_tolerance, 100.0 * drift_per_tau / heat),
                   "shorten tau-t, or lower verlet-buffer-tolerance to %.1g", 0.5 * allowed * heat / slowest_ps);
}

static void set_thermostat_kind(Params *p, Mdp *mdp)
{
    mdp_next_topic(mdp);
    if (mdp_is(mdp, "tcoupl", "yes")) {
        mdp_remark(mdp, NOTE, "tcoupl", "tcoupl = yes is taken as Berendsen");
        mdp_setting(mdp, "tcoupl")->text = "Berendsen";
    }
    p->thermostat = (ThermostatKind)mdp_choice(mdp, "tcoupl", "V-rescale, Berendsen, Nose-Hoover");
    p->print_nose_hoover = mdp_is(mdp, "print-nose-hoover-chain-variables", "yes");
    if (p->thermostat == THERMOSTAT_BERENDSEN)
        error_cure(
            mdp_remark(mdp, WARNING, "tcoupl",
                       "the Berendsen thermostat lets the kinetic energy vary less than in a canonical ensemble"),
            "set tcoupl = V-rescale");
    if (p->thermostat == THERMOSTAT_NOSE_HOOVER && mdp_integer(mdp, "nh-chain-length") < 1)
        error_cure(mdp_remark(mdp, WARNING, "nh-chain-length", "nh-chain-length is below 1, and is taken as 1"),
                   "remove the line: with leap-frog, the chain always has one link");
}

static void set_thermostat_interval(Params *p, Mdp *mdp)
{
    turn_to_thermostats(mdp);
    double fastest_ps = INFINITY;
    bool instant = false;
    for (int g = 0; g < p->n_thermostats; g++) {
        instant = instant || p->thermostats[g].tau_ps == 0.0;
        if (p->thermostats[g].tau_ps > 0.0)
            fastest_ps = fmin(fastest_ps, p->thermostats[g].tau_ps);
    }
    const int acts = THERMOSTAT_ACTS[p->thermostat];
    const bool is_stated = mdp_integer(mdp, "nsttcouple") > 0;
    p->nsttcouple = resolve_interval(mdp, "nsttcouple", fastest_ps / (acts * p->dt_ps), 0);
    /* A short interval that the input states repeats mdrun's steps. */
    enum { LONGEST_AS_MDRUN = 10 };
    p->symmetric_nose_hoover =
        p->thermostat == THERMOSTAT_NOSE_HOOVER && p->nsttcouple > (is_stated ? LONGEST_AS_MDRUN : 1);
    if (p->thermostat != THERMOSTAT_V_RESCALE) /* which is exact at any interval */
        check_interval(mdp, "nsttcouple", "tau-t", instant ? 0.0 : fastest_ps, acts);
}

static void set_thermostats(Params *p, Mdp *mdp)
{
    note_if_unused(mdp, "tcoupl");
    read_thermostats(p, mdp);
    turn_to_thermostats(mdp);
    if (!mdp_has_bath(mdp))
        return;
    if (p->n_thermostats == 0)
        error_cure(mdp_remark(mdp, PROBLEM, p->integrator == INTEGRATOR_SD ? "tc-grps" : "tcoupl",
                              "the thermostat has no groups to act on"),
                   "add tc-grps = System, with a tau-t and a ref-t");
    for (int g = 0; g < p->n_thermostats; g++)
        if (p->thermostats[g].reference_k < 0.0)
            error_cure(
                mdp_remark(mdp, PROBLEM, "ref-t", "ref-t = %g is below absolute zero", p->thermostats[g].reference_k),
                "give the temperature in kelvin");
    if (p->integrator == INTEGRATOR_MD) {
        set_thermostat_kind(p, mdp);
        set_thermostat_interval(p, mdp);
    }
    check_buffer_against_thermostat(p, mdp);
    turn_to_thermostats(mdp);
    for (int g = 0; g < p->n_thermostats; g++)
        if (p->thermostats[g].tau_ps == 0.0 && !mdp_is(mdp, "tcoupl", "V-rescale")) {
            mdp_remark(mdp, NOTE, "tau-t", "tau-t = 0 leaves group %d uncoupled, as -1 does", g + 1);
            p->thermostats[g].tau_ps = -1.0;
        }
}

/* Only the first letter of a choice counts. Returns whether any group is annealed. */
static bool read_annealing_kinds(AnnealingKind *kinds, int n_groups, Mdp *mdp)
{
    Words words = mdp_words(mdp, "annealing");
    bool any = false;
    for (int g = 0; g < words.n; g++) {
        const int letter = tolower((unsigned char)words.word[g][0]);
        const AnnealingKind kind = letter == 's' ? ANNEAL_SINGLE : letter == 'p' ? ANNEAL_PERIODIC : ANNEAL_NO;
        any = any || kind != ANNEAL_NO;
        if (g < n_groups)
            kinds[g] = kind;
        if (kind == ANNEAL_NO && letter != 'n')
            error_cure(mdp_remark(mdp, WARNING, "annealing", "annealing = %s is taken as no", words.word[g]),
                       "choose among: no, single, periodic");
    }
    const bool fits = words.n == n_groups || !any;
    if (!fits)
        error_cure(mdp_remark(mdp, PROBLEM, "annealing", "annealing has %d entries for %d tc-grps", words.n, n_groups),
                   "give no, single or periodic for each of the tc-grps");
    mdp_words_destroy(&words);
    return any && fits;
}

/* Returns the number of points of all groups, or 0 after a problem. */
static int read_annealing_counts(double *counts, const AnnealingKind *kinds, int n_groups, Mdp *mdp)
{
    const char *const key = "annealing-npoints";
    const int n_counts = mdp_numbers(mdp, key, counts, n_groups);
    if (n_counts != n_groups) {
        error_cure(mdp_remark(mdp, PROBLEM, key, "%s has %d entries for %d tc-grps", key, n_counts, n_groups),
                   "give a number for each of the tc-grps, 0 for one that is not annealed");
        return 0;
    }
    int total = 0;
    for (int g = 0; g < n_groups; g++) {
        const bool usable = counts[g] >= 2.0 && counts[g] <= MAX_ANNEALING_POINTS && counts[g] == floor(counts[g]);
        if (!usable && (counts[g] != 0.0 || kinds[g] != ANNEAL_NO)) {
            error_cure(mdp_remark(mdp, PROBLEM, key, "%s = %g is outside the supported range", key, counts[g]),
                       "give an annealed group 2 to %d points", MAX_ANNEALING_POINTS);
            return 0;
        }
        total += (int)counts[g];
    }
    return total;
}

static bool read_annealing_points(Mdp *mdp, const char *key, double *values, int total)
{
    const int n = mdp_numbers(mdp, key, values, total);
    if (n != total)
        error_cure(mdp_remark(mdp, PROBLEM, key, "%s has %d entries, but annealing-npoints asks for %d", key, n, total),
                   "list the points of the first group, then those of the next");
    return n == total;
}

static void check_annealing(const Annealing *a, Mdp *mdp)
{
    const double rounding_ps = 1e-7;
    if (a->time_ps[0] > mdp_real(mdp, "tinit") + rounding_ps)
        error_cure(mdp_remark(mdp, PROBLEM, "annealing-time", "annealing-time starts at %g ps, after tinit = %g ps",
                              a->time_ps[0], mdp_real(mdp, "tinit")),
                   "add a point at tinit");
    for (int k = 0; k < a->n_points; k++) {
        if (k > 0 && a->time_ps[k] < a->time_ps[k - 1])
            error_cure(mdp_remark(mdp, PROBLEM, "annealing-time", "annealing-time goes back from %g to %g ps",
                                  a->time_ps[k - 1], a->time_ps[k]),
                       "list the times of each group in rising order");
        if (a->temperature_k[k] < 0.0)
            error_cure(mdp_remark(mdp, PROBLEM, "annealing-temp", "annealing-temp = %g is below absolute zero",
                                  a->temperature_k[k]),
                       "give the temperature in kelvin");
    }
    if (a->kind != ANNEAL_PERIODIC)
        return;
    if (a->time_ps[a->n_points - 1] <= 0.0)
        error_cure(mdp_remark(mdp, PROBLEM, "annealing-time", "the period of annealing, its last time, is not above 0"),
                   "end annealing-time with the period");
    if (a->temperature_k[a->n_points - 1] != a->temperature_k[0])
        mdp_remark(mdp, NOTE, "annealing-temp", "the temperature jumps whenever the annealing starts anew");
}

static void set_annealing(Params *p, Mdp *mdp)
{
    enum { MAX_POINTS = MAX_THERMOSTATS * MAX_ANNEALING_POINTS };
    const bool has_bath = mdp_has_bath(mdp);
    mdp_next_topic(mdp);
    mdp_rests_on(mdp, "tc-grps");
    const int n_groups = MAX(p->n_thermostats, 1);
    AnnealingKind kinds[MAX_THERMOSTATS] = {0};
    double counts[MAX_THERMOSTATS] = {0}, times_ps[MAX_POINTS] = {0}, temperatures_k[MAX_POINTS] = {0};
    if (!read_annealing_kinds(kinds, n_groups, mdp))
        return;
    const int total = read_annealing_counts(counts, kinds, n_groups, mdp);
    if (total == 0)
        return;
    const bool timed = read_annealing_points(mdp, "annealing-time", times_ps, total);
    if (!read_annealing_points(mdp, "annealing-temp", temperatures_k, total) || !timed)
        return;
    for (int g = 0, next = 0; g < n_groups; g++) {
        Annealing annealing = {.kind = kinds[g], .n_points = (int)counts[g]};
        for (int k = 0; k < annealing.n_points; k++, next++) {
            annealing.time_ps[k] = times_ps[next];
            annealing.temperature_k[k] = temperatures_k[next];
        }
        if (annealing.n_points > 0)
            check_annealing(&annealing, mdp);
        if (has_bath && annealing.kind != ANNEAL_NO)
            p->thermostats[g].annealing = annealing;
    }
    if (!mdp_has_bath(mdp))
        mdp_remark(mdp, NOTE, "annealing", "annealing has no effect without a thermostat");
}

static void set_ensemble_temperature(Params *p, Mdp *mdp)
{
    const char *const key = "ensemble-temperature-setting";
    turn_to_thermostats(mdp);
    const bool agreed = mdp_has_bath(mdp) && have_one_reference(p);
    p->has_ensemble_k = mdp_is(mdp, key, "constant");
    if (p->has_ensemble_k) {
        p->ensemble_k = mdp_real(mdp, "ensemble-temperature");
        if (agreed && p->ensemble_k != p->thermostats[0].reference_k)
            error_cure(mdp_remark(mdp, WARNING, "ensemble-temperature",
                                  "ensemble-temperature = %g differs from ref-t = %g", p->ensemble_k,
                                  p->thermostats[0].reference_k),
                       "set %s = auto", key);
        return;
    }
    bool annealed = false;
    for (int g = 0; g < p->n_thermostats; g++)
        annealed = annealed || p->thermostats[g].annealing.kind != ANNEAL_NO;
    const bool known =
        annealed ? p->n_thermostats == 1 && mdp_is(mdp, key, "auto, variable") : agreed && mdp_is(mdp, key, "auto");
    if (mdp_is(mdp, "pcoupl", "C-rescale") && !known)
        error_cure(mdp_remark(mdp, PROBLEM, "pcoupl", "C-rescale needs one temperature for the whole system"),
                   "use a thermostat with the same ref-t for every group, or one group if it is annealed, and %s = "
                   "auto; or set that to constant, with an ensemble-temperature",
                   key);
}

/* Like grompp, it passes over the words that the shape does not need. */
static bool read_tensor(Mdp *mdp, const char *key, PressureShape shape, double tensor[N_TENSOR])
{
    const int needed = shape == PRESSURE_ISOTROPIC ? 1 : shape == PRESSURE_ANISOTROPIC ? N_TENSOR : 2;
    mdp_next_topic(mdp);
    const Setting *type = mdp_setting(mdp, "pcoupltype");
    const int n = mdp_numbers(mdp, key, tensor, needed);
    if (n == 0)
        error_cure(mdp_remark(mdp, PROBLEM, key, "the barostat needs %s, which has no default", key),
                   "for water at 1 bar, set ref-p = 1 and compressibility = 4.5e-5");
    else if (n < needed)
        error_cure(
            mdp_remark(mdp, PROBLEM, key, "pcoupltype = %s needs %d values of %s, not %d", type->text, needed, key, n),
            "give them for %s", needed == 2 ? "xy and z" : "xx, yy, zz, xy, xz and yz");
    if (needed < N_TENSOR) {
        tensor[ZZ] = tensor[needed - 1];
        tensor[YY] = tensor[XX];
    }
    return n >= needed;
}

static void set_pressure_tensors(Params *p, Mdp *mdp)
{
    const double *bar = p->pressure_bar, *per_bar = p->compressibilities_per_bar;
    if (read_tensor(mdp, "ref-p", p->pressure_shape, p->pressure_bar) && bar[XY] != 0.0 && bar[XZ] != 0.0 &&
        bar[YZ] != 0.0)
        error_cure(mdp_remark(mdp, WARNING, "ref-p", "ref-p shears the box in all three planes"),
                   "unless that is meant, make the last three values 0");
    if (!read_tensor(mdp, "compressibility", p->pressure_shape, p->compressibilities_per_bar))
        return;
    double largest = 0.0;
    for (int t = 0; t < N_TENSOR; t++)
        largest = fmax(largest, per_bar[t]);
    if (largest == 0.0 || fmin(per_bar[XX], fmin(per_bar[YY], per_bar[ZZ])) < 0.0)
        error_cure(mdp_remark(mdp, PROBLEM, "compressibility", "the compressibility must be above 0"),
                   "give 4.5e-5 for water, or set pcoupl = no for a fixed box");
}

static void set_barostat_kind(Params *p, Mdp *mdp)
{
    if (mdp_is(mdp, "pcoupl", "Isotropic")) {
        mdp_remark(mdp, NOTE, "pcoupl", "pcoupl = Isotropic is taken as Berendsen");
        mdp_setting(mdp, "pcoupl")->text = "Berendsen";
    } else if (mdp_is(mdp, "pcoupl", "Berendsen")) {
        error_cure(mdp_remark(mdp, WARNING, "pcoupl",
                              "the Berendsen barostat lets the volume vary less than in an isobaric ensemble"),
                   "set pcoupl = C-rescale");
    }
    p->barostat = (BarostatKind)mdp_choice(mdp, "pcoupl", "C-rescale, Berendsen, Parrinello-Rahman");
    if (p->barostat == BAROSTAT_PARRINELLO_RAHMAN && p->generate_velocities)
        error_cure(mdp_remark(mdp, WARNING, "pcoupl",
                              "Parrinello-Rahman can make the box swing when a run starts far from equilibrium, as "
                              "gen-vel = yes suggests"),
                   "equilibrate with pcoupl = C-rescale first");
    p->pressure_shape =
        (PressureShape)mdp_choice(mdp, "pcoupltype", "isotropic, semiisotropic, anisotropic, surface-tension");
    if (p->barostat == BAROSTAT_C_RESCALE && p->pressure_shape == PRESSURE_ANISOTROPIC)
        error_cure(mdp_remark(mdp, PROBLEM, "pcoupltype", "pcoupltype = anisotropic is not supported with C-rescale"),
                   "set pcoupl = Parrinello-Rahman");
    if (p->barostat == BAROSTAT_PARRINELLO_RAHMAN && p->pressure_shape == PRESSURE_SURFACE_TENSION)
        error_cure(mdp_remark(mdp, NOTE, "pcoupltype",
                              "as in GROMACS, Parrinello-Rahman gives a surface tension of ref-p times the box's "
                              "height over its width"),
                   "set pcoupl = C-rescale to get the tension that ref-p states");
}

static void set_barostat_interval(Params *p, Mdp *mdp)
{
    mdp_next_topic(mdp);
    const int acts = BAROSTAT_ACTS[p->barostat];
    p->tau_p_ps = mdp_real(mdp, "tau-p");
    p->nstpcouple = resolve_interval(mdp, "nstpcouple", p->tau_p_ps / (acts * p->dt_ps), p->mts_factor);
    if (p->mts_factor > 0 && p->nstpcouple % mdp_integer(mdp, "mts-level2-factor") != 0)
        error_cure(mdp_remark(mdp, PROBLEM, "nstpcouple",
                              "with mts, nstpcouple = %" PRId64 " falls on steps without the slow forces",
                              p->nstpcouple),
                   "make it a multiple of mts-level2-factor, %d", p->mts_factor);
    check_interval(mdp, "nstpcouple", "tau-p", p->tau_p_ps, acts);
    const double safe_ratio = 1.9;
    if (p->barostat == BAROSTAT_PARRINELLO_RAHMAN && mdp_is(mdp, "tcoupl", "Nose-Hoover") &&
        p->tau_p_ps < safe_ratio * slowest_tau_ps(p))
        error_cure(mdp_remark(mdp, WARNING, "tau-p",
                              "Parrinello-Rahman with tau-p = %g can resonate with Nose-Hoover at tau-t = %g",
                              p->tau_p_ps, slowest_tau_ps(p)),
                   "make tau-p at least twice tau-t");
}

static void set_barostat(Params *p, Mdp *mdp)
{
    p->reference_scaling = (ReferenceScaling)mdp_choice(mdp, "refcoord-scaling", "no, all, com");
    note_if_unused(mdp, "pcoupl");
    if (mdp_is(mdp, "pcoupl", "no"))
        return;
    set_barostat_kind(p, mdp);
    set_pressure_tensors(p, mdp);
    set_barostat_interval(p, mdp);
}

void mdp_set_coupling(Params *params, Mdp *mdp)
{
    set_thermostats(params, mdp);
    set_annealing(params, mdp);
    set_barostat(params, mdp);
    set_ensemble_temperature(params, mdp);
}
