/* The settings of free energy. */
#include "io/mdp_alchemy.h"
#include "base/memory.h"
#include "model/growth.h"

#include <inttypes.h>

const char *lambda_vector_key(LambdaKind kind)
{
    static const char *const keys[N_LAMBDAS] = {"fep-lambdas",        "mass-lambdas",   "coul-lambdas",
                                                "vdw-lambdas",        "bonded-lambdas", "restraint-lambdas",
                                                "temperature-lambdas"};
    return keys[kind];
}

static bool is_given(Mdp *mdp, LambdaKind kind)
{
    return *mdp_setting(mdp, lambda_vector_key(kind))->text != '\0';
}

/* The key that a component's values come from. */
static const char *source_of(Mdp *mdp, LambdaKind kind)
{
    return is_given(mdp, kind) ? lambda_vector_key(kind) : is_given(mdp, LAMBDA_FEP) ? "fep-lambdas" : "init-lambda";
}

static void read_vectors(Alchemy *alchemy, Mdp *mdp)
{
    LambdaPath *path = &alchemy->path;
    const char *first_key = NULL;
    for (LambdaKind kind = 0; kind < N_LAMBDAS; kind++) {
        const char *key = lambda_vector_key(kind);
        double values[MAX_LAMBDA_STATES] = {0};
        mdp_next_topic(mdp);
        const int n = mdp_numbers(mdp, key, values, MAX_LAMBDA_STATES);
        if (n > MAX_LAMBDA_STATES) {
            error_cure(
                mdp_remark(mdp, PROBLEM, key, "%s has %d states, and the limit is %d", key, n, MAX_LAMBDA_STATES),
                "split the path among several sets of runs");
        } else if (n > 0 && first_key && n != path->n_states) {
            error_cure(
                mdp_remark(mdp, PROBLEM, key, "%s has %d values, but %s has %d", key, n, first_key, path->n_states),
                "give each list one value for every state");
        } else if (n > 0 && !first_key && !mdp->misled) {
            first_key = key;
            path->n_states = n;
        }
        alchemy->is_separate[kind] = n > 0 && kind != LAMBDA_TEMPERATURE;
        for (int s = 0; s < MIN(n, MAX_LAMBDA_STATES); s++)
            path->states[s].of[kind] = values[s];
    }
}

/* A vector that is not given follows fep-lambdas, and that follows init-lambda or is zero. */
static void fill_in_vectors(Alchemy *alchemy, Mdp *mdp)
{
    LambdaPath *path = &alchemy->path;
    for (LambdaKind kind = 0; kind < N_LAMBDAS; kind++)
        for (int s = 0, n = is_given(mdp, kind) ? 0 : path->n_states; s < n; s++)
            path->states[s].of[kind] = kind == LAMBDA_FEP ? path->first_lambda : path->states[s].of[LAMBDA_FEP];
    if (path->n_states == 0)
        alchemy->is_separate[LAMBDA_FEP] = true;
}

/* Continues the topic of fill_in_vectors, which has looked at all vectors. */
static void set_first_state(Alchemy *alchemy, Mdp *mdp)
{
    LambdaPath *path = &alchemy->path;
    const int64_t state = mdp_integer(mdp, "init-lambda-state");
    const bool has_lambda = mdp_real(mdp, "init-lambda") >= 0.0, grows = mdp_real(mdp, "delta-lambda") != 0.0;
    path->first_state = state >= 0 && state < path->n_states ? (int)state : NO_LAMBDA_STATE;
    int n_separate = 0;
    for (LambdaKind kind = 0; kind < N_LAMBDAS; kind++)
        n_separate += alchemy->is_separate[kind];
    if (state >= 0 && has_lambda)
        error_cure(mdp_remark(mdp, PROBLEM, "init-lambda", "both init-lambda and init-lambda-state are set"),
                   "keep init-lambda-state if there are lists of lambdas, and otherwise init-lambda");
    else if (state < 0 && !has_lambda)
        error_cure(mdp_remark(mdp, PROBLEM, "free-energy", "free-energy is on, but nothing says at which lambda"),
                   "set init-lambda-state, or init-lambda if there are no lists of lambdas");
    else if (state >= path->n_states)
        error_cure(mdp_remark(mdp, PROBLEM, "init-lambda-state",
                              "init-lambda-state = %" PRId64 ", but the lists of lambdas have %d states", state,
                              path->n_states),
                   path->n_states > 0 ? "count the states from 0"
                                      : "list the states, as in vdw-lambdas = 0 0.5 1, or set init-lambda instead");
    else if (has_lambda && !grows && path->n_states > 0)
        error_cure(mdp_remark(mdp, n_separate > 1 ? WARNING : NOTE, "init-lambda",
                              "init-lambda = %g sets every lambda, whatever the lists say", path->first_lambda),
                   "choose a state with init-lambda-state");
}

static void set_foreign_states(Alchemy *alchemy, Mdp *mdp)
{
    const LambdaPath *path = &alchemy->path;
    const int reach = (int)MAX(-1, MIN(mdp_integer(mdp, "calc-lambda-neighbors"), MAX_LAMBDA_STATES));
    const bool all = reach < 0 || path->first_state == NO_LAMBDA_STATE;
    alchemy->first_foreign = all ? 0 : MAX(path->first_state - reach, 0);
    alchemy->end_foreign = all ? path->n_states : MIN(path->first_state + reach + 1, path->n_states);
}

static void set_soft_core(SoftCoreSettings *core, Mdp *mdp)
{
    mdp_next_topic(mdp);
    core->kind = (SoftCoreKind)mdp_choice(mdp, "sc-function", "beutler, gapsys");
    core->alpha = mdp_real(mdp, "sc-alpha");
    core->sigma_nm = mdp_real(mdp, "sc-sigma");
    core->gapsys_lj = mdp_real(mdp, "sc-gapsys-scale-linpoint-lj");
    core->gapsys_coulomb = mdp_real(mdp, "sc-gapsys-scale-linpoint-q");
    core->gapsys_sigma_nm = mdp_real(mdp, "sc-gapsys-sigma-lj");
    core->power = mdp_integer(mdp, "sc-power") == 2 ? 2 : 1;
    if (core->alpha > 0.0 && mdp_integer(mdp, "sc-power") != core->power)
        error_cure(
            mdp_remark(mdp, PROBLEM, "sc-power", "sc-power = %s is not supported", mdp_setting(mdp, "sc-power")->text),
            "choose 1 or 2");
    if (mdp_real(mdp, "sc-r-power") != 6.0)
        error_cure(
            mdp_remark(mdp, PROBLEM, "sc-r-power", "sc-r-power = %g is not supported", mdp_real(mdp, "sc-r-power")),
            "set it to 6, with an sc-alpha that suits it, such as 0.5");
    if (core->kind == SOFT_CORE_GAPSYS && core->gapsys_lj >= 1.0)
        error_cure(mdp_remark(mdp, NOTE, "sc-gapsys-scale-linpoint-lj",
                              "the soft core reaches into the attraction of the Lennard-Jones potential"),
                   "keep sc-gapsys-scale-linpoint-lj below 1");

    bool has_one_lambda = true;
    for (LambdaKind kind = LAMBDA_FEP + 1; kind < N_LAMBDAS; kind++)
        has_one_lambda = has_one_lambda && !is_given(mdp, kind);
    if (has_one_lambda && core->alpha > 0.0)
        mdp_setting(mdp, "sc-coul")->text = "yes";
    core->softens_coulomb = mdp_is(mdp, "sc-coul", "yes");
    core->least_sigma_nm = core->softens_coulomb ? core->sigma_nm : 0.0;
}

static bool is_underway(double lambda)
{
    return lambda > 0.0 && lambda < 1.0;
}

static void check_states(const Alchemy *alchemy, Mdp *mdp)
{
    const SoftCoreSettings *core = &alchemy->soft_core;
    const bool hard_charges =
        core->alpha > 0.0 && (core->kind == SOFT_CORE_BEUTLER ? !core->softens_coulomb
                                                              : core->gapsys_lj > 0.0 && core->gapsys_coulomb == 0.0);
    for (int s = 0; s < alchemy->path.n_states; s++) {
        const double *lambda = alchemy->path.states[s].of;
        for (LambdaKind kind = 0; kind < N_LAMBDAS; kind++) {
            const bool softened = has_soft_core(alchemy) && (kind == LAMBDA_COULOMB || kind == LAMBDA_VDW);
            if (lambda[kind] >= 0.0 && (lambda[kind] <= 1.0 || !softened))
                continue;
            const char *key = source_of(mdp, kind);
            error_cure(mdp_remark(mdp, PROBLEM, key, "%s has %g for state %d", key, lambda[kind], s),
                       lambda[kind] < 0.0 ? "give values of at least 0" : "with a soft core, give values from 0 to 1");
            return;
        }
        if (hard_charges && is_underway(lambda[LAMBDA_COULOMB]) && is_underway(lambda[LAMBDA_VDW])) {
            error_cure(
                mdp_remark(
                    mdp, PROBLEM, source_of(mdp, LAMBDA_COULOMB),
                    "in state %d, charges without a soft core could meet: coul-lambdas has %g and vdw-lambdas %g", s,
                    lambda[LAMBDA_COULOMB], lambda[LAMBDA_VDW]),
                "change charges and Lennard-Jones in separate stages, or give the charges a soft core too");
            return;
        }
    }
}

/* Lambda goes by the step's number, and so starts past its first value where init-step is above 0. */
static bool outlasts_path(const Params *params)
{
    const LambdaPath *path = &params->alchemy.path;
    return path->per_step != 0.0 &&
           (params->n_steps < 0 || arrival_step(path) < (double)(params->first_step + params->n_steps));
}

/* Only a lambda that no list caps can. */
static bool passes_state_b(const Params *params)
{
    const LambdaPath *path = &params->alchemy.path;
    const bool capped = path->n_states > 0 && (path->per_step != 0.0 || path->first_state != NO_LAMBDA_STATE);
    return !capped &&
           (lambda_at(path, LAMBDA_VDW, params->first_step) > 1.0 || (path->per_step > 0.0 && outlasts_path(params)));
}

static void check_growth(const Params *params, Mdp *mdp)
{
    const LambdaPath *path = &params->alchemy.path;
    mdp_rests_on(mdp, "nsteps");
    if (passes_state_b(params) && has_soft_core(&params->alchemy))
        error_cure(mdp_remark(mdp, PROBLEM, path->first_lambda > 1.0 ? "init-lambda" : "delta-lambda",
                              "lambda goes above 1, where a soft core is not defined"),
                   "keep init-lambda + delta-lambda * (init-step + nsteps) within 0 and 1");
    else if (path->per_step != 0.0 && path->n_states == 1)
        error_cure(mdp_remark(mdp, WARNING, "delta-lambda", "delta-lambda has no effect on a list of one state"),
                   "list the states to pass through");
    else if (path->per_step < 0.0 && path->first_lambda > 1.0 && path->n_states > 0)
        error_cure(mdp_remark(mdp, WARNING, "init-lambda",
                              "the lambdas stay those of the last state until init-lambda has fallen to 1"),
                   "set init-lambda = 1");
    else if (outlasts_path(params) && (path->n_states > 0 || path->per_step < 0.0))
        error_cure(mdp_remark(mdp, WARNING, "delta-lambda",
                              "the lambdas stop changing at step %.0f, before the run ends", arrival_step(path)),
                   "match delta-lambda to nsteps");
}

void mdp_check_extrapolation(const Params *params, Mdp *mdp)
{
    const LambdaPath *path = &params->alchemy.path;
    const char *key = passes_state_b(params) ? (path->first_lambda > 1.0 ? "init-lambda" : "delta-lambda") : NULL;
    mdp_next_topic(mdp);
    for (LambdaKind kind = LAMBDA_MASS; kind <= LAMBDA_BONDED; kind++)
        for (int s = 0; s < path->n_states && !key; s++)
            key = path->states[s].of[kind] > 1.0 ? source_of(mdp, kind) : NULL;
    if (!key)
        return;
    mdp_rests_on(mdp, key);
    error_cure(mdp_remark(mdp, WARNING, key, "%s takes lambda above 1, which extrapolates beyond state B", key),
               "keep lambda within 0 and 1");
}

static void set_output(Alchemy *alchemy, Mdp *mdp)
{
    mdp_next_topic(mdp);
    if (mdp_is(mdp, "dhdl-print-energy", "yes"))
        mdp_setting(mdp, "dhdl-print-energy")->text = "total";
    alchemy->printed_energy = (DhdlEnergy)mdp_choice(mdp, "dhdl-print-energy", "no, total, potential");
    alchemy->prints_slopes = mdp_is(mdp, "dhdl-derivatives", "yes");
    alchemy->has_own_file = mdp_is(mdp, "separate-dhdl-file", "yes");
    alchemy->histogram_bins = (int)mdp_integer(mdp, "dh-hist-size");
    alchemy->histogram_spacing = mdp_real(mdp, "dh-hist-spacing");
    if (alchemy->histogram_bins > 0 && alchemy->histogram_spacing <= 0.0)
        error_cure(mdp_remark(mdp, PROBLEM, "dh-hist-spacing", "dh-hist-spacing must be above 0"),
                   "give the width of a bin in kJ/mol, such as 0.1");
}

Decoupling mdp_decoupling(Mdp *mdp)
{
    static const char *const keys[N_END_STATES] = {"couple-lambda0", "couple-lambda1"};
    const Setting *type = mdp_setting(mdp, "couple-moltype");
    Decoupling decoupling = {.molecule_type = mdp_is(mdp, "free-energy", "no") || !*type->text ? NULL : type->text,
                             .origin = type->origin,
                             .is_intramolecular = mdp_is(mdp, "couple-intramol", "yes")};
    for (int state = 0; state < N_END_STATES; state++) {
        decoupling.has_charges[state] = mdp_is(mdp, keys[state], "vdw-q, q");
        decoupling.has_lennard_jones[state] = mdp_is(mdp, keys[state], "vdw-q, vdw");
    }
    return decoupling;
}

static void check_decoupling(const Params *params, Mdp *mdp)
{
    mdp_next_topic(mdp);
    const Decoupling ends = mdp_decoupling(mdp);
    const bool *charged = ends.has_charges, *solid = ends.has_lennard_jones;
    if (!ends.molecule_type)
        return;
    if (charged[STATE_A] == charged[STATE_B] && solid[STATE_A] == solid[STATE_B])
        error_cure(mdp_remark(mdp, WARNING, "couple-moltype",
                              "couple-lambda0 and couple-lambda1 are the same, so nothing is decoupled"),
                   "set one of them to none");
    else if (solid[STATE_A] && solid[STATE_B] && params->alchemy.path.n_states == 0 &&
             params->alchemy.soft_core.alpha > 0.0)
        error_cure(mdp_remark(mdp, WARNING, "sc-alpha",
                              "a soft core only slows the sampling where no atom loses its Lennard-Jones repulsion"),
                   "set sc-alpha = 0");
    if (params->integrator == INTEGRATOR_MD &&
        !((charged[STATE_A] || solid[STATE_A]) && (charged[STATE_B] || solid[STATE_B])))
        error_cure(mdp_remark(mdp, NOTE, "couple-moltype",
                              "a decoupled molecule exchanges no heat with the rest, so md samples it poorly"),
                   "set integrator = sd");
}

void mdp_set_alchemy(Params *params, Mdp *mdp)
{
    Alchemy *alchemy = &params->alchemy;
    mdp_next_topic(mdp);
    alchemy->on = !mdp_is(mdp, "free-energy", "no");
    if (!alchemy->on) {
        if (*mdp_setting(mdp, "couple-moltype")->text)
            mdp_remark(mdp, NOTE, "couple-moltype", "nothing is decoupled, because free-energy is off");
        return;
    }
    set_soft_core(&alchemy->soft_core, mdp);
    read_vectors(alchemy, mdp);
    mdp_next_topic(mdp);
    alchemy->path.first_lambda = fmax(mdp_real(mdp, "init-lambda"), 0.0);
    alchemy->path.per_step = minimises(params) ? 0.0 : mdp_real(mdp, "delta-lambda");
    fill_in_vectors(alchemy, mdp);
    set_first_state(alchemy, mdp);
    set_foreign_states(alchemy, mdp);
    check_states(alchemy, mdp);
    mdp_rests_on(mdp, "init-lambda");
    mdp_rests_on(mdp, "init-lambda-state");
    mdp_rests_on(mdp, "free-energy");
    check_growth(params, mdp);
    set_output(alchemy, mdp);
    check_decoupling(params, mdp);
}
