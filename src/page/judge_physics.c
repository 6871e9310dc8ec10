/* Judges the physics of a run. A deviation counts only if it is both beyond chance and large enough to matter. */
#include "base/memory.h"
#include "page/judge.h"
#include "physics/units.h"

#include <math.h>

static const double SIGMAS = 4.5;
/* In fewer coupling times, a run may be off its target merely because of where it started. */
static const double SETTLING_TAUS = 10.0;
/* Leap-frog and sd are off by up to about a percent at usual time steps. */
static const double TEMPERATURE_SHARE = 0.015, GROSS_TEMPERATURE_SHARE = 0.25, PRESSURE_BAR = 10.0;
static const double VOLUME_SHARE = 0.003, SIDE_SHARE = 0.05, NARROW_CUTOFFS = 2.2;
static const double WATER_COMPRESSIBILITY_PER_BAR = 4.5e-5;
/* kJ/mol/ps per atom: four times the default verlet-buffer-tolerance. It heats water by nearly 1 K a picosecond. */
static const double DRIFT = 0.02, DRIFT_TOLERANCES = 4.0, DRIFT_SHARE_OF_KINETIC = 0.05, LEAST_DRIFT_PS = 1.0;
/* A stochastic barostat's noise adds some kT every tau-p to the whole system, which shows in a small one. */
static const double BAROSTAT_KT = 10.0;
static const double MEAN_CONSTRAINT_ERROR = 1e-3, WORST_CONSTRAINT_ERROR = 1e-2;

/* Where the data cannot tell their error, they are taken for one sample. */
static double safe_error(const Summary *s)
{
    return has_trusted_error(s) ? s->fit.error : fmax(s->rms, s->fit.error);
}

static bool is_settled(const Digest *digest, double tau_ps)
{
    return digest->kept_ps >= SETTLING_TAUS * tau_ps &&
           digest->sources.trace.n_bins - digest->first_kept_bin >= LEAST_POINTS;
}

static bool is_frozen(const Summary *temperature)
{
    return temperature->mean == 0.0;
}

static void judge_temperatures(Digest *digest)
{
    const Conditions *c = &digest->conditions;
    int n_held = 0, n_off = 0;
    const HeatGroup *held = NULL;
    for (const HeatGroup *group = c->groups; group < c->groups + c->n_groups; group++) {
        const Summary *s = &digest->summaries[group->term];
        if (!(group->target_k > 0.0) || is_frozen(s))
            continue;
        held = group;
        n_held++;
        const bool settled = is_settled(digest, group->tau_ps);
        const double excess_k = s->mean - group->target_k, share = excess_k / group->target_k;
        if (fabs(share) <= TEMPERATURE_SHARE || fabs(excess_k) <= SIGMAS * s->fit.error)
            continue;
        n_off++;
        if (fabs(excess_k) <= SIGMAS * safe_error(s))
            continue;
        if (settled || share > GROSS_TEMPERATURE_SHARE)
            findings_add(&digest->findings, LEVEL_DOUBT, "The temperature is off its target",
                         "%s averages %s K, and its thermostat is set to %g K. %s", group->name, mean_phrase(s).text,
                         group->target_k,
                         share > 0.0
                             ? "Something heats it faster than the thermostat cools: a strained start, too long "
                               "a time step, an outside force or a hotter group."
                             : "Something cools it faster than the thermostat heats: loose constraints, too "
                               "long a time step or a colder group.");
        else
            findings_add(&digest->findings, LEVEL_REMARK, "The temperature has not reached its target yet",
                         "%s averages %s K against %g K, but %s is short beside tau-t = %g ps.", group->name,
                         mean_phrase(s).text, group->target_k, simulated_time(digest->kept_ps).text, group->tau_ps);
    }
    if (n_off > 0 || !held || isnan(digest->summaries[held->term].fit.error))
        return;
    if (n_held == 1)
        findings_add(&digest->findings, LEVEL_PASSED, "Temperature", "%s K, for a target of %g K.",
                     mean_phrase(&digest->summaries[held->term]).text, held->target_k);
    else
        findings_add(&digest->findings, LEVEL_PASSED, "Temperature", "Each of the %d groups keeps to its target.",
                     n_held);
}

/* Of groups that have one target, or all none. */
static void judge_equipartition(Digest *digest)
{
    const Conditions *c = &digest->conditions;
    const HeatGroup *hot = NULL, *cold = NULL;
    double widest_k = 0.0;
    if (!c->is_known || c->is_annealed || !is_settled(digest, fmax(c->tau_t_ps, 1.0)))
        return;
    for (const HeatGroup *a = c->groups; a < c->groups + c->n_groups; a++)
        for (const HeatGroup *b = c->groups; b < c->groups + c->n_groups; b++) {
            const Summary *above = &digest->summaries[a->term], *below = &digest->summaries[b->term];
            const double gap_k = above->mean - below->mean;
            if ((a->target_k == b->target_k || !c->has_thermostat) && !is_frozen(below) && gap_k > widest_k &&
                gap_k > 2.0 * TEMPERATURE_SHARE * above->mean &&
                gap_k > SIGMAS * hypot(safe_error(above), safe_error(below))) {
                widest_k = gap_k;
                hot = a;
                cold = b;
            }
        }
    if (hot)
        findings_add(&digest->findings, LEVEL_DOUBT, "Groups are at different temperatures",
                     "%s averages %s K and %s %s K, so heat keeps flowing between them. Suspect the time step, or the "
                     "constraints of the colder group.",
                     hot->name, mean_phrase(&digest->summaries[hot->term]).text, cold->name,
                     mean_phrase(&digest->summaries[cold->term]).text);
}

static double mean_of(const Digest *digest, const char *name)
{
    const int term = digest_term(digest, name);
    return term == NO_TERM ? NAN : digest->summaries[term].mean;
}

/* kT/V: barostats differ by this much in what they call the pressure. */
static double thermal_pressure_bar(const Digest *digest)
{
    return BAR_PER_KJ_MOL_NM3 * BOLTZMANN_KJ_MOL_K * mean_of(digest, "Temperature") / mean_of(digest, "Volume");
}

static void judge_pressure(Digest *digest, const char *where, const char *name, const char *other_name, int axis)
{
    const Conditions *c = &digest->conditions;
    const int term = digest_term(digest, name), other = digest_term(digest, other_name);
    if (term == NO_TERM || other == NO_TERM || isnan(c->target_bar[axis]))
        return;
    const Summary s = digest_summary(digest, term, other);
    const double target_bar = c->target_bar[axis];
    const double slack_bar = PRESSURE_BAR + fmax(0.0, 2.0 * thermal_pressure_bar(digest)) + 0.01 * fabs(target_bar);
    if (isnan(s.fit.error))
        return;
    const double off_bar = fabs(s.mean - target_bar);
    if (off_bar <= fmax(slack_bar, SIGMAS * s.fit.error))
        findings_add(&digest->findings, LEVEL_PASSED, "Pressure", "%s bar%s, for a target of %g bar.",
                     mean_phrase(&s).text, where, target_bar);
    else if (is_settled(digest, c->tau_p_ps) && c->is_steady && off_bar > SIGMAS * safe_error(&s))
        findings_add(&digest->findings, LEVEL_DOUBT, "The pressure is off its target",
                     "It averages %s bar%s, and the barostat is set to %g bar. The box is still adjusting, or cannot: "
                     "check the compressibility, and look for a void or for atoms that are held in place.",
                     mean_phrase(&s).text, where, target_bar);
    else
        findings_add(
            &digest->findings, LEVEL_REMARK, "The pressure has not reached its target yet",
            "It averages %s bar%s against %g bar, but with tau-p = %g ps the box may not have had time to settle.",
            mean_phrase(&s).text, where, target_bar, c->tau_p_ps);
}

static void judge_pressures(Digest *digest)
{
    if (digest->conditions.is_isotropic) {
        judge_pressure(digest, "", "Pressure", "Pressure", 0);
        return;
    }
    if (digest->conditions.couples_x_to_y) {
        judge_pressure(digest, " in the xy plane", "Pres-XX", "Pres-YY", 0);
    } else {
        judge_pressure(digest, " along x", "Pres-XX", "Pres-XX", 0);
        judge_pressure(digest, " along y", "Pres-YY", "Pres-YY", 1);
    }
    judge_pressure(digest, " along z", "Pres-ZZ", "Pres-ZZ", 2);
}

/* Its change over the kept time, as a share of its mean, or 0 if that is within chance. A run too short to know its
 * own fluctuations needs a change beyond `wander`. */
static double trend_share(const Digest *digest, int term, double wander)
{
    const Summary *s = &digest->summaries[term];
    const double share = s->fit.slope * digest->kept_ps / fabs(s->mean);
    const bool knows_noise = s->fit.n_independent_about_line >= 2 * LEAST_INDEPENDENT &&
                             is_settled(digest, 2.0 * fmax(digest->conditions.tau_p_ps, digest->conditions.tau_t_ps));
    return fabs(s->fit.slope) > SIGMAS * s->fit.slope_error && (knows_noise || fabs(share) > wander) ? share : 0.0;
}

static void judge_density(Digest *digest)
{
    const Conditions *c = &digest->conditions;
    const int term = digest_term(digest, "Density");
    if (term == NO_TERM || !c->is_steady || !c->is_known || isnan(digest->summaries[term].fit.error))
        return;
    const Summary *s = &digest->summaries[term];
    const double thermal_share =
        sqrt(thermal_pressure_bar(digest) * fmax(c->compressibility_per_bar, WATER_COMPRESSIBILITY_PER_BAR));
    const double share = trend_share(digest, term, SIGMAS * thermal_share);
    if (fabs(share) > VOLUME_SHARE)
        findings_add(&digest->findings, LEVEL_DOUBT, "The density is still moving",
                     "It %s by %.1f%% over the last %s, to %s kg/m³. The system is not in equilibrium, and the means "
                     "will change: run on until it levels off.",
                     share > 0.0 ? "rose" : "fell", 100.0 * fabs(share), simulated_time(digest->kept_ps).text,
                     with_digits(digest->sources.trace.terms[term].last, 4).text);
    else if (has_trusted_error(s))
        findings_add(&digest->findings, LEVEL_PASSED, "Density", "Steady at %s kg/m³.", mean_phrase(s).text);
}

static void judge_box(Digest *digest)
{
    static const char *const names[] = {"Box-X", "Box-Y", "Box-Z"};
    const Conditions *c = &digest->conditions;
    for (int axis = 0; axis < 3; axis++) {
        const int term = digest_term(digest, names[axis]);
        if (term == NO_TERM)
            continue;
        const TracedTerm *side = &digest->sources.trace.terms[term];
        const bool has_shrunk = side->last < (1.0 - SIDE_SHARE) * side->first;
        const bool is_narrow = has_shrunk && side->last < NARROW_CUTOFFS * c->cutoff_nm;
        const bool goes_on = c->is_steady && trend_share(digest, term, SIDE_SHARE) < -SIDE_SHARE;
        if (!is_narrow && !(has_shrunk && goes_on))
            continue;
        findings_add(
            &digest->findings, LEVEL_DOUBT, "The box is shrinking",
            "Along %c it went from %.3g to %.3g nm%s. A run fails once the box is narrower than twice the cutoff%s, "
            "and a solute meets its own image sooner. %s",
            'x' + axis, side->first, side->last, goes_on ? ", and it has not stopped" : "",
            isnan(c->cutoff_nm) ? "" : phrase(", %g nm", 2.0 * c->cutoff_nm).text,
            c->is_isotropic ? "Look for a void, or too little solvent."
                            : "Nothing holds the shape of a liquid whose axes are coupled apart.");
        return;
    }
}

static double allowed_drift(const Digest *digest)
{
    const Conditions *c = &digest->conditions;
    const double of_barostat = BAROSTAT_KT * BOLTZMANN_KJ_MOL_K * mean_of(digest, "Temperature") / c->tau_p_ps;
    return fmax(DRIFT, DRIFT_TOLERANCES * c->drift_tolerance) +
           (c->tau_p_ps > 0.0 ? of_barostat / digest->sources.log.n_atoms : 0.0);
}

/* The same drift does more harm the longer no thermostat removes it. */
static void judge_drift(Digest *digest)
{
    const Conditions *c = &digest->conditions;
    const Trace *trace = &digest->sources.trace;
    const Estimate *fit = &digest->drift;
    const double span_ps = trace->last_ps - trace->first_ps, per_atom = fit->slope / digest->sources.log.n_atoms;
    if (digest->conserved == NO_TERM || !c->is_known || !isfinite(per_atom) || isnan(fit->slope_error))
        return;
    const Phrase rate = phrase("%s kJ/mol/ps per atom", with_digits(per_atom, 2).text);
    const double share = fit->slope * span_ps / mean_of(digest, "Kinetic En.");
    const bool is_real = fabs(fit->slope) > SIGMAS * fit->slope_error && span_ps >= LEAST_DRIFT_PS;
    const char *causes = "Suspect too long a time step, loose constraints, a thin pair-list buffer or a potential that "
                         "jumps at its cutoff.";
    if (c->driver)
        findings_add(&digest->findings, LEVEL_REMARK, "The drift is not judged",
                     "The conserved energy changes by %s, but %s changes it too.", rate.text, c->driver);
    else if (is_real && !c->has_thermostat && fabs(share) > DRIFT_SHARE_OF_KINETIC)
        findings_add(&digest->findings, LEVEL_DOUBT, "The energy drifts",
                     "It %s by %.0f%% of the kinetic energy (%s), and no thermostat makes up for it. %s",
                     share > 0.0 ? "rose" : "fell", 100.0 * fabs(share), rate.text, causes);
    else if (is_real && fabs(per_atom) > allowed_drift(digest))
        findings_add(&digest->findings, LEVEL_DOUBT, "The energy drifts",
                     "The conserved energy changes by %s, where sound runs stay below %.2g. %s", rate.text,
                     allowed_drift(digest), causes);
    else if (span_ps >= LEAST_DRIFT_PS)
        findings_add(&digest->findings, LEVEL_PASSED, "Energy drift", "%s.", rate.text);
}

/* Without the first bin, where a structure may not meet its constraints yet. */
static void judge_constraints(Digest *digest)
{
    const Trace *trace = &digest->sources.trace;
    const int term = digest_term(digest, "Constr. rmsd");
    if (term == NO_TERM || trace->n_bins < 2)
        return;
    const Cell all = trace_merged(trace, term, 1, trace->n_bins, &(Bin){0});
    const Phrase size = phrase("Lengths are off by %s of their value on average, and %s at worst (rms).",
                               with_digits(all.value, 2).text, with_digits(all.most, 2).text);
    if (all.value > MEAN_CONSTRAINT_ERROR || all.most > WORST_CONSTRAINT_ERROR)
        findings_add(&digest->findings, LEVEL_DOUBT, "The constraints are not met",
                     "%s That drains energy from the constrained molecules. Shorten the time step, or in GROMACS raise "
                     "lincs-order and lincs-iter.",
                     size.text);
    else
        findings_add(&digest->findings, LEVEL_PASSED, "Constraints", "%s", size.text);
}

static void judge_sampling(Digest *digest)
{
    const Conditions *c = &digest->conditions;
    const int term = digest_term(digest, "Potential"), density = digest_term(digest, "Density");
    if (term == NO_TERM || digest->course.state == STATE_FAILED)
        return;
    const Summary *s = &digest->summaries[term];
    const Summary *slowest = density != NO_TERM && digest->summaries[density].fit.n_independent < s->fit.n_independent
                                 ? &digest->summaries[density]
                                 : s;
    const double change = s->fit.slope * digest->kept_ps;
    if (!c->is_steady)
        findings_add(&digest->findings, LEVEL_REMARK, "The run is not meant to be steady",
                     "The means are over the changes that %s brings, and are not those of an equilibrium.%s",
                     c->is_annealed ? "annealing" : c->driver,
                     c->is_annealed ? " The temperature is not compared with a target." : "");
    else if (isnan(s->fit.error))
        findings_add(
            &digest->findings, LEVEL_REMARK, "The run is too short to judge",
            "Error bars, and most checks, need at least %d energy frames after the first. Run on, or lower nstenergy.",
            LEAST_POINTS);
    else if (c->has_thermostat && trend_share(digest, term, INFINITY) != 0.0 && fabs(change) > s->rms)
        findings_add(&digest->findings, LEVEL_REMARK, "The potential energy is still moving",
                     "It %s by %s kJ/mol over the last %s, which is more than it fluctuates. Something slow is still "
                     "relaxing, so the means may yet change.",
                     change > 0.0 ? "rose" : "fell", with_digits(fabs(change), 2).text,
                     simulated_time(digest->kept_ps).text);
    else if (!has_trusted_error(slowest))
        findings_add(&digest->findings, LEVEL_REMARK, "The run is too short for firm error bars",
                     "Its %s holds only about %s. Errors marked * are likely too small, and a small "
                     "fault would go unseen.",
                     slowest == s ? "potential energy" : "density",
                     counted(fmax(1.0, floor(slowest->fit.n_independent)), "independent sample").text);
}

void judge_physics(Digest *digest)
{
    if (!digest->summaries || digest->conditions.kind != KIND_DYNAMICS)
        return;
    judge_temperatures(digest);
    judge_equipartition(digest);
    judge_pressures(digest);
    judge_density(digest);
    judge_box(digest);
    judge_drift(digest);
    judge_constraints(digest);
    judge_sampling(digest);
}
