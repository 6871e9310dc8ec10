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

/* Of the tolerance, with PME. In GROMACS's list, dispersion cancels the drift from charges down to about this. */
#define MOST_PME_DRIFT 0.007

static const ListKind tarn_list = {.cluster_atoms = {6, 1}, .uncancelled = 0.2};

/* Searches then fall on the steps that usually compute energies. */
static const int search_intervals[] = {1, 2, 4, 5, 10, 20, 25, 50, 100, 200};

/* The parts of the budget that are tried for the outer list. */
static const double outer_shares[] = {0.03, 0.1, 0.2, 0.35, 0.5};

/* Passes over a list are priced in pair kernels over a list of that size. */
typedef struct {
    double pair_ns; /* an atom, at a cut-off of 1 nm in water */
    double prune_passes, prune_us, search_passes, search_us;
} Prices;

static const Prices gpu_prices = {0.47, 0.44, 2.0, 3.3, 120.0}, cpu_prices = {350.0, 0.3, 5.0, 2.7, 20.0};

/* A repartition, with the trip of the atoms through the host. */
#define REPARTITION_US 1000.0
#define REPARTITION_NS_AN_ATOM 40.0
#define EXCHANGE_NS_AN_ATOM 5.0 /* of the halo, on every step */

#define WATER_ATOMS_PER_NM3 100.0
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
    Prices prices;
    double kernel_us; /* without a buffer */
    int n_ranks;
    double n_atoms, width_nm; /* of a domain, taken as a cube */
} Planner;

/* Without a thermostat a cold start says little of what is to come. */
static double highest_temperature_k(const Setup *setup, const State *state)
{
    const Params *params = setup->params;
    const System *system = setup->system;
    double highest = 0.0, twice_kinetic = 0.0;
    for (int t = 0; t < params->n_thermostats; t++) {
        const bool is_coupled = params->nsttcouple > 0 && params->thermostats[t].tau_ps >= 0.0;
        highest = fmax(highest, is_coupled ? params->thermostats[t].reference_k : ROOM_TEMPERATURE_K);
    }
    double freedoms = -3.0 * (double)(system->n_sites + system->n_settles) - (double)system->n_constraints;
    for (int32_t i = 0; i < system->n_atoms; i++) {
        twice_kinetic += system->mass_u[i] * vec_dot(state->velocity[i], state->velocity[i]);
        freedoms += 3.0;
    }
    /* A fluctuation about the thermostat's temperature should not change the plan. */
    const double now_k = twice_kinetic / (fmax(freedoms, 1.0) * BOLTZMANN_KJ_MOL_K);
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
    if (params->nsttcouple > 0 && life > 1) {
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
    if (params->buffer_tolerance > 0.0 && params->coulomb == COULOMB_PME)
        budget.coulomb_drift = MOST_PME_DRIFT * params->buffer_tolerance;
    return budget;
}

static double relative_list_size(const Planner *planner, double radius_nm)
{
    return pow((radius_nm + CLUSTER_RADIUS_NM) / (planner->cutoff_nm + CLUSTER_RADIUS_NM), 3.0);
}

static double step_cost_us(const Planner *planner, ListPlan plan)
{
    const Prices *prices = &planner->prices;
    const double outer_pass_us = planner->kernel_us * relative_list_size(planner, plan.outer_nm);
    const double surroundings = fmin(pow(1.0 + 2.0 * plan.outer_nm / planner->width_nm, 3.0), planner->n_ranks) - 1.0;
    return planner->kernel_us * relative_list_size(planner, plan.inner_nm) +
           1e-3 * EXCHANGE_NS_AN_ATOM * 0.5 * surroundings * planner->n_atoms +
           (prices->prune_passes * outer_pass_us + prices->prune_us) / plan.prune_interval +
           (prices->search_passes * outer_pass_us + prices->search_us) / plan.search_interval;
}

static double radius_for(const Planner *planner, int life, double share)
{
    Budget part = planner->budget;
    part.drift *= share;
    part.coulomb_drift *= share;
    part.bar *= share;
    return least_radius_nm(planner->model, tarn_list, life, part, planner->least_nm, planner->most_nm);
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

/* A thicker one would take too much memory, or reach around a small box. */
static double thickest_buffer_nm(double radius_nm, double crowding, Box box)
{
    const double fits_memory_nm = (LARGEST_LIST_NM + CLUSTER_RADIUS_NM) / cbrt(crowding) - CLUSTER_RADIUS_NM;
    double heights[3];
    box_heights(box, heights);
    const double wanted_nm = fmin(fmax(fits_memory_nm - radius_nm, 0.25), 0.5);
    return fmin(wanted_nm, 0.2 * fmin(heights[0], fmin(heights[1], heights[2])));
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
                       .prices = options.on_gpu ? gpu_prices : cpu_prices,
                       .n_ranks = n_ranks,
                       .n_atoms = n_atoms,
                       .width_nm = cbrt(box_volume(box) / n_ranks)};

    const double crowding = loss_model_density_per_nm3(model) / WATER_ATOMS_PER_NM3;
    planner.most_nm = planner.least_nm + thickest_buffer_nm(planner.least_nm, crowding, box);
    planner.kernel_us = 1e-3 * planner.prices.pair_ns * n_atoms * crowding * pow(cutoff_nm, 3.0);
    if (n_ranks > 1)
        planner.prices.search_us += REPARTITION_US + 1e-3 * REPARTITION_NS_AN_ATOM * n_atoms;
    return planner;
}

Status list_plan_choose(Setup *setup, const State *state, SetupOptions options, Remarks *remarks, Error *err)
{
    (void)remarks, (void)err;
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
    return OK;
}
