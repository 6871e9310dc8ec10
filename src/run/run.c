/* Takes a run from its command line to its first step. */
#include "run/run.h"
#include "io/tpr.h"
#include "model/growth.h"
#include "run/accord.h"
#include "run/hardware.h"
#include "run/mirror.h"
#include "run/output_plan.h"
#include "run/replex.h"
#include "run/replicas.h"
#include "run/rerun.h"
#include "run/watch.h"

#include <inttypes.h>
#include <malloc.h>
#include <omp.h>
#include <stdlib.h>

static Status read_files(Run *run, Remarks *remarks, Error *err)
{
    const Options *options = &run->options;
    TRY(start_find(&run->start, options, run->ranks, err));
    if (options->tpr)
        return tpr_read(&run->input, options->tpr, remarks, err);
    InputFiles files = {.mdp = options->mdp,
                        .structure = options->structure,
                        .topology = options->topology,
                        .index = options->index,
                        .restraints = options->restraints,
                        .restraints_b = options->restraints_b,
                        .folder = options->folder,
                        .start = options->start,
                        .start_time_ps = options->start_time_ps,
                        .entropy = run->start.record.entropy};
    return input_read(&run->input, files, remarks, err);
}

/* The readers give up at problems among their remarks, so those of the flags are kept from them. */
static Status read_input(Run *run, Error *err)
{
    Remarks remarks = {0};
    const Status status = read_files(run, &remarks, err);
    for (size_t r = 0; r < remarks.n; r++)
        *remarks_add(&run->remarks, remarks.items[r].severity) = remarks.items[r].text;
    remarks_destroy(&remarks);
    return status;
}

/* Warnings about a .tpr file stop nothing, as in mdrun. */
static Status count_warnings(const Run *run, Error *err)
{
    const int64_t n_warnings = (int64_t)remarks_count(&run->remarks, WARNING);
    if (run->options.tpr || n_warnings <= run->options.max_warnings)
        return OK;
    error_cause(err, NO_ORIGIN, "the input has %" PRId64 " warning%s, and -maxwarn allows %" PRId64, n_warnings,
                n_warnings == 1 ? "" : "s", run->options.max_warnings);
    error_cure(err, "correct the input or, if you are sure of it, add -maxwarn %" PRId64, n_warnings);
    return BAD_INPUT;
}

/* As in mdrun, -nsteps counts from the checkpoint. */
static Status plan_schedule(Run *run, Error *err)
{
    const Options *options = &run->options;
    Params *p = &run->input.params;
    const int64_t first_step = run->start.first_step;
    int64_t n_steps = p->n_steps < 0 ? -1 : p->n_steps - (first_step - p->first_step);
    if (options->n_steps != NSTEPS_FROM_MDP) {
        error_cause(remarks_add(&run->remarks, NOTE), NO_ORIGIN,
                    "-nsteps %" PRId64 " replaces the input's %" PRId64 "%s", options->n_steps, p->n_steps,
                    run->start.resumes ? ", and counts from the checkpoint" : "");
        n_steps = options->n_steps;
    }
    const int64_t most_steps = NO_STEP - 1 - first_step;
    if (n_steps > most_steps || most_steps < 0) {
        error_cause(err, NO_ORIGIN, "%" PRId64 " steps from step %" PRId64 " would overflow the step counter", n_steps,
                    first_step);
        error_cure(err, "for a run without end, set nsteps to -1");
        return BAD_INPUT;
    }
    p->first_step = run->start.record.first_step;
    p->n_steps = n_steps < 0 ? -1 : first_step + n_steps - p->first_step;
    run->schedule = (Schedule){.params = p,
                               .first_step = first_step,
                               .last_step = n_steps < 0 ? NO_STEP : first_step + n_steps,
                               .reset_step = NO_STEP,
                               .pull_interval = pull_sample_interval(run->input.system.pull),
                               .final_structure = options->write_final_structure};
    const int64_t untimed = options->reset_halfway && n_steps >= 0 ? n_steps / 2 : options->reset_step;
    if (untimed != NO_RESET && untimed < (n_steps < 0 ? most_steps : n_steps))
        run->schedule.reset_step = first_step + untimed;
    else if (untimed != NO_RESET || options->reset_halfway)
        error_cause(remarks_add(&run->remarks, NOTE), NO_ORIGIN,
                    "the timings are not reset, since the step for it is not inside the run");
    return options->rerun ? OK : check_growth_to(&p->alchemy, run->schedule.last_step, err);
}

static Status split_box(Run *run, bool on_gpu, Error *err)
{
    const Options *options = &run->options;
    const int pme_ranks = options->pme_ranks == NPME_ALL ? ranks_count(run->ranks) : (int)options->pme_ranks;
    const DomainOptions split = {.cells = {(int)options->cells[0], (int)options->cells[1], (int)options->cells[2]},
                                 .n_transforming = pme_ranks == NPME_AUTO ? 0 : pme_ranks,
                                 .equal_cells = options->balance == BALANCE_NO,
                                 .on_gpu = on_gpu,
                                 .memory = run->start.memory};
    return domain_create(&run->domain, run->ranks, &run->setup, &run->input.state, split, err);
}

/* Before the first search, at which a rank's memory peaks. */
static void release_input(Input *input)
{
    system_slim(&input->system);
    free(input->state.position);
    free(input->state.velocity);
    input->state.position = NULL;
    input->state.velocity = NULL;
    malloc_trim(0);
}

/* A failure on any rank becomes a problem on all. */
static bool passes(Run *run, Status status, Error *err)
{
    return remarks_survive(&run->remarks, ranks_agree(run->ranks, status, err), err);
}

static Status plan_mirror(Run *run, bool on_gpu, Error *err)
{
    if (on_gpu && !run->options.rerun && !minimises(&run->input.params))
        return mirror_run(&run->input, run->ranks, run->options.mirror == MIRROR_NVLINK ? &nvlink : &infiniband, err);
    error_cause(err, NO_ORIGIN, "-mirror times a simulation on a GPU, and does not go with %s",
                on_gpu ? "-rerun or a minimiser" : "the CPU");
    error_cure(err, "leave it out");
    return BAD_INPUT;
}

static Status plan_steps(Run *run, SetupOptions *wishes, Error *err)
{
    if (run->options.mirror != MIRROR_NO)
        TRY(plan_mirror(run, wishes->on_gpu, err));
    wishes->n_ranks = ranks_count(run->ranks);
    if (minimises(&run->input.params)) /* it counts from 0, whatever init-step is */
        run->input.state.step = run->input.params.first_step = 0;
    TRY(start_apply(&run->start, &run->options, &run->input, wishes, &run->remarks, err));
    if (run->options.rerun)
        return rerun_prepare(&run->rerun, &run->options, &run->input, &run->still, err);
    return plan_schedule(run, err);
}

static int count_sharing(const Run *run)
{
    return run->member ? run->member->n_in_process : 1;
}

/* A simulation that misses one meeting comes to no later one. */
static Status plan_setup(Run *run, SetupOptions wishes, Error *err)
{
    accord_check_outputs(run);
    replicas_part_noise(run);
    accord_check_seeds(run);
    TRY(accord_create_setup(run, run->rerun ? &run->still : &run->input.params, wishes, err));
    replicas_join(run);
    return OK;
}

/* Simulations of an ensemble are judged by each other's tuning, and a mirror by its own. */
static bool checks_only(const Run *run)
{
    return run->options.command == COMMAND_CHECK && !run->member && run->options.mirror == MIRROR_NO;
}

/* Each check is made unless it needs what an earlier one failed to provide. */
Status run_plan(Run *run, Error *err)
{
    run->n_threads = share_threads(run->n_rank_threads, count_sharing(run), &run->remarks);
    omp_set_num_threads(run->n_threads);
    const bool on_gpu = choose_backend(&run->backend, &run->options, run->ranks, &run->remarks);
    SetupOptions wishes = {.on_gpu = on_gpu, .tune_pme = run->options.tune_pme, .checks_only = checks_only(run)};
    replicas_choose_checkpoints(run);
    const bool has_input = passes(run, read_input(run, err), err) && passes(run, plan_steps(run, &wishes, err), err);
    if (ranks_index(run->ranks) == 0)
        output_check(&run->options, &run->input, &run->remarks);
    if (has_input && passes(run, plan_setup(run, wishes, err), err))
        passes(run, split_box(run, on_gpu, err), err);
    passes(run, count_warnings(run, err), err);
    return ranks_agree(run->ranks, remarks_verdict(&run->remarks, err), err);
}

Status run_load(Run *run, Error *err)
{
    Ranks *ranks = run->ranks;
    const EngineOptions wishes = {.n_threads = run->n_threads,
                                  .n_sharing = count_sharing(run),
                                  .time_stages = run->options.time_stages,
                                  .n_gpu_ids = run->options.gpus.n,
                                  .gpu_ids = run->options.gpus.ids,
                                  .reproducible = run->options.reproducible,
                                  .memory = run->start.memory};
    TRY_ALL(ranks, run->backend->load(&run->engine, &run->setup, ranks, run->domain, wishes, err), err);
    TRY_ALL(ranks, run->backend->set_state(run->engine, &run->input.state, err), err);
    if (ranks_index(ranks) > 0 && !run->rerun)
        release_input(&run->input);
    return OK;
}

bool run_meets_others(Run *run)
{
    if (!run->member || ensemble_meet(run->member))
        return true;
    run->stop = STOP_FOR_OTHER;
    return false;
}

Stop run_agree_on_stop(const Run *run)
{
    return agree_on_stop(run->ranks, run->member, &run->options, run->started_s);
}

void run_destroy(Run *run)
{
    if (run->engine)
        run->backend->destroy(run->engine);
    if (run->domain)
        domain_destroy(run->domain);
    replex_destroy(run->replex);
    rerun_destroy(run->rerun);
    keeper_destroy(&run->keeper);
    start_destroy(&run->start);
    setup_destroy(&run->setup);
    input_destroy(&run->input);
    remarks_destroy(&run->remarks);
    options_destroy(&run->options);
}
