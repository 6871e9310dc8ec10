/* The choice of the pair lists' radii and lifetimes. docs/pair-lists.md has the reasons and the measurements. */
#include "model/list_plan.h"

#include "base/memory.h"
#include "model/list_loss.h"
#include "physics/units.h"

#define RESOLUTION_NM 0.001
#define ROOM_TEMPERATURE_K 300.0

/* GROMACS holds the mdp's tolerances against a cautious estimate for small clusters, and then uses large ones that lose
 * far less. Users rely on what that list really loses, so this is the budget of tarn's. */
static const ListKind mdp_estimate = {.cluster_atoms = {4, 4}, .mdp_ewald = true, .in_free_flight = true};
static const ListKind mdp_list = {.cluster_atoms = {8, 4}, .mdp_ewald = true};
enum { SHORTEST_MDP_LIFE = 5, LONGEST_MDP_LIFE = 100 };
#define MDP_PRESSURE_CAUTION 6.0 /* it counts the whole virial for each axis, and leaves half to its outer list */

/* Of that list's loss, as an estimate can fall short of the count by a quarter. */
#define SAFE_SHARE 0.75

/* Of the tolerances. That list loses less only where its estimate cancels by chance. */
#define LEAST_BUDGET 0.007
#define DEFAULT_TOLERANCE 0.005
#define DEFAULT_BAR 0.5

/* Of the tolerance, with PME. In GROMACS's list, dispersion cancels the drift from charges down to about this. */
#define MOST_PME_DRIFT 0.007

static const ListKind tarn_list = {.cluster_atoms = {6, 1}, .uncancelled = 0.2, .singles_perturbed = true};

/* Searches then fall on the steps that usually compute energies. */
static const int search_intervals[] = {1, 2, 4, 5, 10, 20, 25, 50, 100, 200};

/* The parts of the budget that are tried for the outer list. */
static const double outer_shares[] = {0.03, 0.1, 0.2, 0.35, 0.5};

/* Passes over a list are priced in pair kernels over a list of that size. */
typedef struct {
    double passes, us;
    double thin_ns; /* an atom: the work for each cluster, which shows where the lists are far shorter than in water */
} Price;

typedef struct {
    double pair_ns; /* an atom, at a cut-off of 1 nm in water */
    Price prune, search;
    double repartition_us, repartition_ns; /* the latter for each atom of the domain */
    double exchange_ns;                    /* an atom of the halo, on every step */
} Prices;

static const Prices gpu_prices = {0.47, {0.44, 2.0, 0.07}, {3.3, 120.0, 0.7}, 400.0, 1.5, 0.15};
static const Prices cpu_prices = {350.0, {0.3, 5.0, 0.0}, {2.7, 20.0, 0.0}, 1000.0, 40.0, 5.0};

#define IMAGE_LEEWAY 0.375 /* of the box: an entry of the GPU's list names its periodic image no better */

#define CLUSTER_RADIUS_NM 0.15 /* what the extent of a cluster adds to the radius of its list */
#define LARGEST_LIST_NM 1.45   /* in water, where it takes 1.2 KB an atom on a GPU */

/* Drifts in kJ/mol/ps an atom. */
typedef struct {
    double drift, coulomb_drift, bar; /* of real losses */
    double gross_drift, lj_bar;       /* as the mdp's tolerances count them */
} Budget;

static const Budget no_limit = {INFINITY, INFINITY, INFINITY, INFINITY, INFINITY};

typedef struct {
    const LossModel *model;
    Budget budget;
    double cutoff_nm, least_nm, most_nm; /* the last two bound a list's radius */
    double most_approach_nm;             /* within the life of a list */
    Prices prices;
    double kernel_us; /* without a buffer */
    double cluster_radius_nm;
    int n_ranks;
    double n_atoms, width_nm; /* of a domain, taken as a cube */
} Planner;

static bool has_thermostat(const Params *params)
{
    return params->nsttcouple > 0 || params->integrator == INTEGRATOR_SD;
}

/* Without a thermostat a cold start says little of what is to come. */
static double highest_reference_k(const Params *params, const Thermostat *thermostat)
{
    const bool is_sd = params->integrator == INTEGRATOR_SD;
    if (!has_thermostat(params) || thermostat->tau_ps < 0.0 || (is_sd && thermostat->tau_ps == 0.0))
        return ROOM_TEMPERATURE_K;
    const Annealing *annealing = &thermostat->annealing;
    double highest = annealing->kind == ANNEAL_NO ? thermostat->reference_k : 0.0;
    for (int k = 0; k < annealing->n_points && annealing->kind != ANNEAL_NO; k++)
        highest = fmax(highest, annealing->temperature_k[k]);
    return highest;
}

static double highest_temperature_k(const Setup *setup, const State *state)
{
    const Params *params = setup->params;
    const System *system = setup->system;
    double highest = 0.0, twice_kinetic = 0.0;
    for (int t = 0; t < params->n_thermostats; t++)
        highest = fmax(highest, highest_reference_k(params, &params->thermostats[t]));
    for (int32_t i = 0; i < system->n_atoms; i++)
        twice_kinetic += system->mass_u[i] * vec_dot(state->velocity[i], state->velocity[i]);
    /* A fluctuation about the thermostat's temperature should not change the plan. */
    const double now_k = twice_kinetic / (fmax(setup->coupling.freedom, 1.0) * BOLTZMANN_KJ_MOL_K);
    return fmax(now_k > 1.05 * highest ? now_k : highest, 1.0);
}

static double drift_of(ListLoss loss)
{
    return loss.lj_drift + loss.coulomb_drift;
}

static double pressure_bar_of(ListLoss loss)
{
    return loss.lj_bar + loss.coulomb_bar;
}

static bool is_within(ListLoss loss, Budget budget)
{
    return drift_of(loss) <= budget.drift && loss.coulomb_drift <= budget.coulomb_drift &&
           pressure_bar_of(loss) <= budget.bar && loss.lj_drift + loss.gross_coulomb_drift <= budget.gross_drift &&
           loss.lj_bar <= budget.lj_bar;
}

/* The least radius from least_nm on that keeps the budget, or else the first beyond most_nm. */
static double least_radius_nm(const LossModel *model, ListKind kind, int64_t life, Budget budget, double least_nm,
                              double most_nm)
{
    int fails = -1, keeps = (int)lround((most_nm - least_nm) / RESOLUTION_NM) + 1;
    while (keeps - fails > 1) {
        const int tried = (fails + keeps) / 2;
        if (is_within(list_loss(model, kind, life, least_nm + tried * RESOLUTION_NM), budget))
            keeps = tried;
        else
            fails = tried;
    }
    return least_nm + keeps * RESOLUTION_NM;
}

/* With a thermostat, that list lives just long enough to need a buffer; otherwise for nstlist steps. */
static ListLoss loss_of_mdp_list(const LossModel *model, const Params *params, double cutoff_nm)
{
    if (params->buffer_tolerance <= 0.0)
        return list_loss(model, mdp_list, params->nstlist, fmax(params->rlist_nm, cutoff_nm));
    Budget tolerance = no_limit;
    tolerance.gross_drift = params->buffer_tolerance;
    if (params->buffer_pressure_tolerance_bar > 0.0)
        tolerance.lj_bar = params->buffer_pressure_tolerance_bar / MDP_PRESSURE_CAUTION;
    int64_t life = params->nstlist;
    if (has_thermostat(params) && life > 1) {
        life = SHORTEST_MDP_LIFE;
        while (life < LONGEST_MDP_LIFE && is_within(list_loss(model, mdp_estimate, life, cutoff_nm), tolerance))
            life++;
    }
    const double radius_nm = least_radius_nm(model, mdp_estimate, life, tolerance, cutoff_nm, 2.0 * cutoff_nm);
    return list_loss(model, mdp_list, life, radius_nm);
}

static Budget budget_of(const LossModel *model, const Params *params, double cutoff_nm)
{
    const ListLoss loss = loss_of_mdp_list(model, params, cutoff_nm);
    Budget budget = no_limit;
    budget.drift = SAFE_SHARE * drift_of(loss);
    budget.bar = SAFE_SHARE * pressure_bar_of(loss);
    if (params->buffer_tolerance <= 0.0)
        return budget;
    budget.drift = fmax(budget.drift, LEAST_BUDGET * params->buffer_tolerance);
    /* A tight tolerance of energy is meant for the pressure too. */
    const double of_default = fmin(params->buffer_tolerance / DEFAULT_TOLERANCE, 1.0);
    const double tolerance_bar = params->buffer_pressure_tolerance_bar;
    budget.bar = fmax(budget.bar, LEAST_BUDGET * of_default * (tolerance_bar > 0.0 ? tolerance_bar : DEFAULT_BAR));
    if (params->coulomb == COULOMB_PME)
        budget.coulomb_drift = MOST_PME_DRIFT * params->buffer_tolerance;
    return budget;
}

static double relative_list_size(const Planner *planner, double radius_nm)
{
    return pow((radius_nm + planner->cluster_radius_nm) / (planner->cutoff_nm + planner->cluster_radius_nm), 3.0);
}

static double step_cost_us(const Planner *planner, ListPlan plan)
{
    const Prices *prices = &planner->prices;
    const double outer_pass_us = planner->kernel_us * relative_list_size(planner, plan.outer_nm);
    const double surroundings = fmin(pow(1.0 + 2.0 * plan.outer_nm / planner->width_nm, 3.0), planner->n_ranks) - 1.0;
    return planner->kernel_us * relative_list_size(planner, plan.inner_nm) +
           1e-3 * prices->exchange_ns * 0.5 * surroundings * planner->n_atoms +
           (prices->prune.passes * outer_pass_us + prices->prune.us) / plan.prune_interval +
           (prices->search.passes * outer_pass_us + prices->search.us) / plan.search_interval;
}

/* Beside the budget, which is about the many pairs near the cut-off, no pair may ever be missed until it collides. */
static double radius_for(const Planner *planner, int life, double share)
{
    Budget part = planner->budget;
    part.drift *= share;
    part.coulomb_drift *= share;
    part.bar *= share;
    const double approach_nm = loss_model_farthest_approach_nm(planner->model, life);
    if (approach_nm > planner->most_approach_nm)
        return INFINITY;
    const double overlap_nm = loss_model_overlap_nm(planner->model);
    return fmax(least_radius_nm(planner->model, tarn_list, life, part, planner->least_nm, planner->most_nm),
                overlap_nm > 0.0 ? overlap_nm + approach_nm : 0.0);
}

static void keep_cheaper(const Planner *planner, ListPlan tried, ListPlan *best)
{
    if (tried.outer_nm <= planner->most_nm && tried.inner_nm <= tried.outer_nm &&
        step_cost_us(planner, tried) < step_cost_us(planner, *best))
        *best = tried;
}

static void try_search_interval(const Planner *planner, int search, ListPlan *best)
{
    const double single_nm = radius_for(planner, search, 1.0);
    keep_cheaper(planner, (ListPlan){search, search, single_nm, single_nm, 0.0, 0.0}, best);
    for (size_t s = 0; s < COUNT(outer_shares) && single_nm <= planner->most_nm; s++) {
        const double outer_nm = radius_for(planner, search, outer_shares[s]);
        for (int prune = 1; 2 * prune <= search; prune++) {
            ListPlan tried = {search, prune, outer_nm, planner->least_nm, 0.0, 0.0};
            if (search % prune != 0 || step_cost_us(planner, tried) >= step_cost_us(planner, *best))
                continue;
            tried.inner_nm = radius_for(planner, prune, 1.0 - outer_shares[s]);
            keep_cheaper(planner, tried, best);
        }
    }
}

/* How much farther apart the atoms are than in water. Clusters stop growing at about the cut-off. */
static double thinning(double crowding)
{
    return fmin(fmax(1.0 / cbrt(crowding), 1.0), 2.5);
}

/* A thicker one would take too much memory, or reach around a small box. */
static double thickest_buffer_nm(double radius_nm, double crowding, Box box)
{
    const double fits_memory_nm = (LARGEST_LIST_NM + CLUSTER_RADIUS_NM) / cbrt(crowding) - CLUSTER_RADIUS_NM;
    const double wanted_nm = fmin(fmax(fits_memory_nm - radius_nm, 0.25), 0.5 * thinning(crowding));
    return fmin(wanted_nm, 0.2 * box_least_height(box));
}

static Planner planner_of(const LossModel *model, const Setup *setup, Box box, SetupOptions options)
{
    const Params *params = setup->params;
    const double cutoff_nm = longest_cutoff_nm(params);
    const int n_ranks = MAX(options.n_ranks, 1);
    const double n_atoms = (double)setup->system->n_atoms / n_ranks;
    Planner planner = {.model = model,
                       .budget = budget_of(model, params, cutoff_nm),
                       .cutoff_nm = cutoff_nm,
                       .least_nm = params->buffer_tolerance > 0.0 ? cutoff_nm : fmax(cutoff_nm, params->rlist_nm),
                       .most_approach_nm = options.on_gpu ? IMAGE_LEEWAY * box_least_height(box) : INFINITY,
                       .prices = options.on_gpu ? gpu_prices : cpu_prices,
                       .n_ranks = n_ranks,
                       .n_atoms = n_atoms,
                       .width_nm = cbrt(box_volume(box) / n_ranks)};

    const double crowding = loss_model_density_per_nm3(model) / WATER_ATOMS_PER_NM3;
    planner.most_nm = planner.least_nm + thickest_buffer_nm(planner.least_nm, crowding, box);
    planner.cluster_radius_nm = CLUSTER_RADIUS_NM * thinning(crowding);
    const double reach_nm = cutoff_nm * (cutoff_nm + planner.cluster_radius_nm) / (cutoff_nm + CLUSTER_RADIUS_NM);
    Prices *prices = &planner.prices;
    planner.kernel_us = 1e-3 * prices->pair_ns * n_atoms * crowding * pow(reach_nm, 3.0);
    const double thin_atoms = n_atoms * fmax(1.0 - crowding, 0.0);
    prices->prune.us += 1e-3 * prices->prune.thin_ns * thin_atoms;
    prices->search.us += 1e-3 * prices->search.thin_ns * thin_atoms;
    if (n_ranks > 1)
        prices->search.us += prices->repartition_us + 1e-3 * prices->repartition_ns * n_atoms;
    return planner;
}

void list_plan_choose(Setup *setup, const State *state, SetupOptions options)
{
    const Params *params = setup->params;
    LossModel *model = loss_model_create(setup, state, highest_temperature_k(setup, state));
    const Planner planner = planner_of(model, setup, state->globals.box, options);

    /* A search on every step loses nothing, so there is always a plan. nstlist = 1 asks for just that. */
    ListPlan *plan = &setup->list;
    *plan = (ListPlan){1, 1, planner.least_nm, planner.least_nm, 0.0, 0.0};
    const int longest = search_intervals[COUNT(search_intervals) - 1];
    const bool has_ceiling = params->buffer_tolerance <= 0.0 || params->nstlist == 1;
    const int ceiling = has_ceiling ? (int)MIN(MAX(params->nstlist, 1), longest) : longest;
    try_search_interval(&planner, ceiling, plan);
    for (int k = (int)COUNT(search_intervals) - 1; k >= 0; k--)
        if (search_intervals[k] < ceiling)
            try_search_interval(&planner, search_intervals[k], plan);

    ListLoss loss = list_loss(model, tarn_list, plan->search_interval, plan->outer_nm), of_pruning = {0};
    if (plan->prune_interval < plan->search_interval)
        of_pruning = list_loss(model, tarn_list, plan->prune_interval, plan->inner_nm);
    plan->drift_estimate = drift_of(loss) + drift_of(of_pruning);
    plan->pressure_estimate_bar = pressure_bar_of(loss) + pressure_bar_of(of_pruning);
    loss_model_destroy(model);
}
