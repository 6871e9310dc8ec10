/* Makes replicas of the simulations of -multidir. */
#include "run/replicas.h"
#include "base/memory.h"
#include "physics/barostat.h"
#include "run/likeness.h"
#include "run/replex.h"

#include <inttypes.h>
#include <stdlib.h>

static bool exchanges(const Run *run)
{
    return run->options.exchange_interval > 0 && run->member && run->member->n_simulations > 1;
}

/* NO_STEP where there is no sound one. */
typedef struct {
    int64_t latest, previous;
} Steps;

static int64_t step_of(const char *path)
{
    CptSummary summary;
    return cpt_read_summary(path, &summary, &(Error){0}) == OK ? summary.step : NO_STEP;
}

static bool all_have(const Steps *steps, int n, int64_t step)
{
    for (int r = 0; r < n; r++)
        if (steps[r].latest != step && steps[r].previous != step)
            return false;
    return true;
}

/* No replica writes a checkpoint before all have the one before it, so that of the slowest is common to all. */
void replicas_choose_checkpoints(Run *run)
{
    Options *options = &run->options;
    if (!exchanges(run) || !options->checkpoint_in)
        return;
    const int n = run->member->n_simulations;
    char *previous = with_ending(options->checkpoint_in, PREVIOUS_ENDING);
    const Steps mine = {step_of(options->checkpoint_in), step_of(previous)};
    Steps *all = NEW(Steps, n);
    int64_t common = NO_STEP;
    const bool shared = ensemble_share(run->member, &mine, sizeof mine, all);
    for (int r = 0; shared && r < n; r++)
        common = MIN(common, all[r].latest);
    const int64_t latest = all[run->member->index].latest;
    if (common != NO_STEP && latest != NO_STEP && latest != common && all_have(all, n, common)) {
        error_cause(remarks_add(&run->remarks, NOTE), (Origin){options->checkpoint_in, 0},
                    "not all replicas have reached step %" PRId64 ", so this one goes back to step %" PRId64 ", in %s",
                    latest, common, previous);
        free(options->checkpoint_in);
        options->checkpoint_in = copy_string(previous);
    }
    free(previous);
    free(all);
}

void replicas_part_noise(Run *run)
{
    static const uint64_t ODD_MIXER = 0x9e3779b97f4a7c15; /* 2^64 over the golden ratio */
    if (exchanges(run))
        run->input.params.coupling_seed ^= ODD_MIXER * (uint64_t)run->member->index;
}

typedef struct {
    Rung rung;
    Likeness likeness;
    int64_t first_step, last_step;
    int search_interval;
    uint64_t entropy;
} Replica;

/* 0 if there is no constant one. */
static double ensemble_temperature_k(const Params *p)
{
    if (p->has_ensemble_k)
        return p->ensemble_k;
    const bool stochastic = p->integrator == INTEGRATOR_SD;
    for (const Thermostat *t = p->thermostats; t < p->thermostats + p->n_thermostats; t++)
        if (t->tau_ps < 0.0 || t->reference_k != p->thermostats[0].reference_k || t->annealing.kind != ANNEAL_NO)
            return 0.0;
    return stochastic || p->nsttcouple > 0 ? p->thermostats[0].reference_k : 0.0;
}

/* As in GROMACS, the pressure is the mean over the lengths that can change. */
static Rung rung_of(const Params *p)
{
    Rung rung = {.temperature_k = ensemble_temperature_k(p), .lambda_state = p->alchemy.path.first_state};
    if (p->nstpcouple > 0 && p->pressure_shape == PRESSURE_SURFACE_TENSION) {
        rung.pressure_bar = p->pressure_bar[ZZ];
        rung.tension_bar_nm = lateral(p->pressure_bar);
        return rung;
    }
    int n_free = 0;
    for (int d = XX; p->nstpcouple > 0 && d <= ZZ; d++)
        if (p->compressibilities_per_bar[d] != 0.0)
            rung.pressure_bar += (p->pressure_bar[d] - rung.pressure_bar) / ++n_free;
    return rung;
}

static Error *new_problem(Run *run)
{
    return remarks_add(&run->remarks, PROBLEM);
}

static bool refuse(Run *run, const char *cause, const char *cure)
{
    Error *problem = new_problem(run);
    error_cause(problem, (Origin){run->options.tpr ? run->options.tpr : run->options.mdp, 0}, "%s", cause);
    error_cure(problem, "%s", cure);
    return false;
}

static bool suits_exchange(Run *run, const Ladder *ladder)
{
    const Params *p = &run->input.params;
    const Rung *own = &ladder->rungs[run->member->index];
    if (minimises(p))
        return refuse(run, "a minimisation has nothing to exchange", "leave out -replex");
    if (own->temperature_k <= 0.0)
        return refuse(run, "replica exchange needs one constant temperature in each replica",
                      "couple all groups to one ref-t, without annealing, or set ensemble-temperature");
    if (ladder->in_temperature && p->nsttcouple > 0 && p->thermostat == THERMOSTAT_BERENDSEN)
        return refuse(run,
                      "exchange in temperature needs canonical energies, which Berendsen's thermostat does not give",
                      "set tcoupl = v-rescale");
    if (ladder->in_lambda && (p->alchemy.path.per_step != 0.0 || own->lambda_state == NO_LAMBDA_STATE))
        return refuse(run, "exchange in lambda needs a fixed state in each replica",
                      "set init-lambda-state, and delta-lambda = 0");
    if (p->mts_factor > 0 && ladder->interval % p->mts_factor != 0)
        return refuse(run, "-replex is no multiple of mts-level2-factor", "make it one");
    return true;
}

static bool matches_first(Run *run, const Replica *own, const Replica *first)
{
    const char *folder = run->options.folders.names[0],
               *difference = likeness_differs(&own->likeness, &first->likeness);
    if (!difference && own->first_step == first->first_step && own->last_step == first->last_step)
        return true;
    Error *problem = new_problem(run);
    if (difference) {
        error_cause(problem, NO_ORIGIN, "this replica and that in %s differ in their %s", folder, difference);
        error_cure(problem, "let replicas differ in ref-t, ref-p and init-lambda-state; any other difference of the "
                            "energy must be one between lambda states, or the exchange would not see it");
    } else if (own->first_step != first->first_step) {
        error_cause(problem, NO_ORIGIN, "this replica would start at step %" PRId64 ", but that in %s at step %" PRId64,
                    own->first_step, folder, first->first_step);
        error_cure(problem,
                   "give all one init-step; with -cpi, give each folder its checkpoint of one and the same step");
    } else {
        error_cause(problem, NO_ORIGIN, "this replica and that in %s would end on different steps", folder);
        error_cure(problem, "give all one nsteps, or use -nsteps");
    }
    return false;
}

/* As in GROMACS, where both temperature and lambda vary, any order is taken as meant. */
static void check_order(Run *run, const Ladder *ladder)
{
    const int r = run->member->index;
    const Rung *own = &ladder->rungs[r];
    if (r == 0 && !ladder->in_temperature && !ladder->in_lambda)
        refuse(run, "all replicas have one temperature and one lambda state, so there is nothing to exchange",
               "give each its own ref-t or init-lambda-state, or leave out -replex");
    if (r == 0 || ladder->in_temperature == ladder->in_lambda ||
        (ladder->in_lambda ? own->lambda_state > own[-1].lambda_state : own->temperature_k > own[-1].temperature_k))
        return;
    const char *what = ladder->in_lambda ? "lambda state" : "temperature";
    Error *problem = new_problem(run);
    error_cause(problem, NO_ORIGIN, "this replica's %s is not above that of the one before it, in %s", what,
                run->options.folders.names[r - 1]);
    error_cure(problem, "list the folders by rising %s; a shell's * puts 10 before 2", what);
}

static Ladder ladder_of(const Run *run, const Replica *all)
{
    const Options *options = &run->options;
    const int n = run->member->n_simulations;
    Ladder ladder = {.n = n,
                     .rungs = NEW(Rung, n),
                     .has_pressure = run->input.params.nstpcouple > 0,
                     .interval = options->exchange_interval,
                     .n_trials = options->n_exchange_trials,
                     .seed = options->exchange_seed == SEED_FROM_ENTROPY ? all[0].entropy & INT32_MAX
                                                                         : (uint64_t)options->exchange_seed};
    for (int r = 0; r < n; r++) {
        ladder.rungs[r] = all[r].rung;
        ladder.in_temperature |= all[r].rung.temperature_k != all[0].rung.temperature_k;
        ladder.in_lambda |= all[r].rung.lambda_state != all[0].rung.lambda_state;
    }
    ladder_start(&ladder);
    return ladder;
}

/* A list that is searched for sooner than planned misses fewer pairs. */
static void share_search_interval(Setup *setup, const Replica *all, int n)
{
    for (int r = 0; r < n; r++)
        setup->list.search_interval = MIN(setup->list.search_interval, all[r].search_interval);
    setup->list.prune_interval = MIN(setup->list.prune_interval, setup->list.search_interval);
    setup->choices.list = setup->list;
}

void replicas_join(Run *run)
{
    if (run->options.exchange_interval == 0 && run->options.n_exchange_trials > 0)
        error_cause(remarks_add(&run->remarks, NOTE), NO_ORIGIN, "-nex has no effect without -replex");
    if (!exchanges(run))
        return;
    const int n = run->member->n_simulations;
    const Replica own = {.rung = rung_of(&run->input.params),
                         .likeness = likeness_of(&run->input, run->start.record.system),
                         .first_step = run->schedule.first_step,
                         .last_step = run->schedule.last_step,
                         .search_interval = run->setup.list.search_interval,
                         .entropy = run->start.record.entropy};
    Replica *all = NEW(Replica, n);
    if (ensemble_share(run->member, &own, sizeof own, all)) {
        Ladder ladder = ladder_of(run, all);
        if (suits_exchange(run, &ladder) && matches_first(run, &own, &all[0]))
            check_order(run, &ladder);
        share_search_interval(&run->setup, all, n);
        tally_decode(&ladder.tally, run->start.record.exchanges, run->start.record.n_exchange_bytes);
        run->replex = replex_create(ladder, &run->setup);
        run->schedule.exchange_interval = ladder.interval;
    }
    free(all);
}
