/* What a run was asked to do. */
#include "page/conditions.h"
#include "base/memory.h"

#include <fnmatch.h>
#include <math.h>
#include <string.h>

enum { MANY = 200 }; /* numbers of a setting that GROMACS logs once for each group */

double setting_number(const RunLog *log, const char *key)
{
    return number_in(log_entry(&log->settings, key), 0);
}

bool setting_is(const RunLog *log, const char *key, const char *word)
{
    return strcasecmp(log_entry(&log->settings, key), word) == 0;
}

static bool is_on(const RunLog *log, const char *key)
{
    return !setting_is(log, key, "") && !setting_is(log, key, "no") && !setting_is(log, key, "false");
}

/* Among the first numbers of any setting whose key fits the pattern. */
static bool has_nonzero(const RunLog *log, const char *pattern, int n_numbers)
{
    for (size_t e = 0; e < log->settings.n; e++)
        for (int i = 0; i < n_numbers && fnmatch(pattern, log->settings.of[e].key, 0) == 0; i++)
            if (fabs(number_in(log->settings.of[e].text, i)) > 0.0)
                return true;
    return false;
}

static const char *find_changing_driver(const RunLog *log)
{
    if (is_on(log, "pull") && (has_nonzero(log, "pull-coord*-rate", 1) || has_nonzero(log, "rate", MANY)))
        return "the moving pull coordinate";
    if (has_nonzero(log, "delta-lambda", 1))
        return "the changing lambda";
    if (has_nonzero(log, "deform", 3))
        return "the deformation of the box";
    if (is_on(log, "awh") || is_on(log, "rotation") || is_on(log, "swapcoords") || is_on(log, "simulated-tempering") ||
        setting_is(log, "free-energy", "expanded"))
        return "the changing bias";
    return NULL;
}

static const char *find_steady_driver(const RunLog *log)
{
    if (log->latest.exchanges_replicas)
        return "the exchange of replicas";
    if (has_nonzero(log, "electric-field-?", 1) || has_nonzero(log, "E0", 3))
        return "the electric field";
    return has_nonzero(log, "acc", MANY) || has_nonzero(log, "cos-acceleration", 1) ? "the acceleration" : NULL;
}

static void find_groups(Conditions *c, const RunLog *log, const Trace *trace)
{
    const char *targets = log_entry(&log->settings, "ref-t"), *taus = log_entry(&log->settings, "tau-t");
    const bool langevin = setting_is(log, "integrator", "sd");
    const bool is_steady =
        !c->is_annealed && !is_on(log, "simulated-tempering") && !setting_is(log, "integrator", "bd");
    for (int t = 0; t < trace->n_terms && c->n_groups < MAX_HEAT_GROUPS; t++) {
        const char *name = trace->terms[t].label.name;
        if (strncmp(name, "T-", 2) != 0)
            continue;
        const double tau_ps = number_in(taus, c->n_groups);
        const bool is_held = c->has_thermostat && is_steady && (langevin ? tau_ps > 0.0 : tau_ps >= 0.0);
        const HeatGroup group = {name + 2, t, is_held ? number_in(targets, c->n_groups) : NAN, tau_ps};
        c->target_k = c->n_groups == 0 || c->target_k == group.target_k ? group.target_k : NAN;
        c->tau_t_ps = fmax(c->tau_t_ps, c->has_thermostat ? tau_ps : 0.0);
        c->groups[c->n_groups++] = group;
    }
}

/* Of a setting with one number for all axes, one for x and y and one for z, or one for each. */
static double along(const RunLog *log, const char *key, int axis)
{
    const char *text = log_entry(&log->settings, key);
    return number_in(text, !isnan(number_in(text, 2)) ? axis : !isnan(number_in(text, 1)) ? axis / 2 : 0);
}

static void find_pressures(Conditions *c, const RunLog *log)
{
    const bool sets_tension = strcasestr(log_entry(&log->settings, "pcoupltype"), "tension");
    c->is_isotropic = setting_is(log, "pcoupltype", "isotropic");
    c->couples_x_to_y = !setting_is(log, "pcoupltype", "anisotropic");
    c->tau_p_ps = fmax(0.0, c->has_barostat ? setting_number(log, "tau-p") : 0.0);
    c->compressibility_per_bar = NAN;
    for (int axis = 0; axis < 3; axis++) {
        const double compressibility = c->has_barostat ? along(log, "compressibility", axis) : NAN;
        c->target_bar[axis] = compressibility > 0.0 && !(sets_tension && axis < 2) ? along(log, "ref-p", axis) : NAN;
        c->compressibility_per_bar = fmax(c->compressibility_per_bar, compressibility);
    }
}

static RunKind kind_of(const RunLog *log, const Trace *trace)
{
    if (trace->n_terms > 0)
        return trace->counts_frames                          ? KIND_RERUN
               : trace_find(trace, "Temperature") == NO_TERM ? KIND_MINIMISATION
                                                             : KIND_DYNAMICS;
    const bool minimises = setting_is(log, "integrator", "steep") || setting_is(log, "integrator", "cg") ||
                           setting_is(log, "integrator", "l-bfgs");
    return log->latest.is_rerun ? KIND_RERUN : minimises ? KIND_MINIMISATION : KIND_DYNAMICS;
}

Conditions conditions_of(const Sources *sources)
{
    const RunLog *log = &sources->log;
    const char *annealing = log_entry(&log->settings, "annealing");
    Conditions c = {.kind = kind_of(log, &sources->trace),
                    .is_known = is_on(log, "integrator") && log->n_atoms > 0.0,
                    .has_thermostat = is_on(log, "tcoupl") || setting_is(log, "integrator", "sd") ||
                                      setting_is(log, "integrator", "bd"),
                    .has_barostat = is_on(log, "pcoupl"),
                    .is_annealed = strcasestr(annealing, "single") || strcasestr(annealing, "periodic"),
                    .driver = find_changing_driver(log),
                    .target_k = NAN,
                    .cutoff_nm = fmax(setting_number(log, "rcoulomb"), setting_number(log, "rvdw")),
                    .dt_ps = setting_number(log, "dt"),
                    .drift_tolerance = setting_number(log, "verlet-buffer-tolerance")};
    c.is_steady = !c.driver && !c.is_annealed;
    if (!c.driver)
        c.driver = find_steady_driver(log);
    find_groups(&c, log, &sources->trace);
    find_pressures(&c, log);
    return c;
}
