/* -multidir: the same command in each of several folders, at once. */
#include "run/multidir.h"
#include "base/memory.h"
#include "run/console.h"
#include "run/hardware.h"
#include "run/simulation.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static void check_folder(const char *folder, Remarks *remarks)
{
    struct stat about;
    const bool found = stat(folder, &about) == 0;
    if (found && S_ISDIR(about.st_mode))
        return;
    const char *cause = strerror(found ? ENOTDIR : errno);
    Error *problem = remarks_add(remarks, PROBLEM);
    error_cause(problem, NO_ORIGIN, "-multidir cannot use '%s': %s", folder, cause);
    error_cure(problem, "name one existing folder for each simulation, with its input in it");
}

static void refuse(Remarks *remarks, const char *cause, const char *cure)
{
    Error *problem = remarks_add(remarks, PROBLEM);
    error_cause(problem, NO_ORIGIN, "%s", cause);
    error_cure(problem, "%s", cure);
}

Status multidir_check_flags(const Options *options, Remarks *remarks, Error *err)
{
    const Names folders = options->folders;
    if (options->exchange_interval > 0 && folders.n < 2)
        refuse(remarks, "-replex needs at least two replicas", "name their folders with -multidir");
    else if (options->exchange_interval > 0 && options->rerun)
        refuse(remarks, "-replex does not go with -rerun", "leave one of them out");
    if (folders.n == 0)
        return OK;
    if (options->mirror != MIRROR_NO)
        refuse(remarks, "-mirror does not go with -multidir", "leave one of them out");
    for (int f = 0; f < folders.n; f++)
        check_folder(folders.names[f], remarks);
    return remarks_verdict(remarks, err);
}

typedef struct {
    Run run;
    Status status;
} Outcome;

/* The times count from a moment at which all simulations met. */
typedef struct {
    double ns, n_steps, from_s, to_s;
} Timed;

/* From the first start of a timing to the last end, so that simulations that ran alone for a while gain nothing. */
static void print_joint_speed(const Timed *all, int n)
{
    Timed sum = all[0];
    for (int s = 1; s < n; s++)
        sum = (Timed){sum.ns + all[s].ns, sum.n_steps + all[s].n_steps, fmin(sum.from_s, all[s].from_s),
                      fmax(sum.to_s, all[s].to_s)};
    const double seconds = sum.to_s - sum.from_s;
    if (sum.ns > 0.0)
        fprintf(stderr, "All %d simulations together: %.3f ns/day, or a step every %.2f us\n", n,
                sum.ns * SECONDS_PER_DAY / seconds, 1e6 * seconds / sum.n_steps);
}

static void report_joint_speed(Run *run)
{
    Member *member = run->member;
    Timed mine = {0}, *all = NEW(Timed, member->n_simulations);
    if (run->timed_from_s > 0.0 && !run->rerun) {
        const double n_steps = (double)run->timed.n_steps, from_s = run->timed_from_s - run->steps_began_s;
        mine = (Timed){1e-3 * run->input.params.dt_ps * n_steps, n_steps, from_s, from_s + run->timed.seconds};
    }
    if (ensemble_share(member, &mine, sizeof mine, all) && member->index == 0 && ranks_index(run->ranks) == 0)
        print_joint_speed(all, member->n_simulations);
    free(all);
}

static void *simulate_in_folder(Member *member, void *context)
{
    const Run *job = context;
    const char *folder = job->options.folders.names[member->index];
    Outcome *outcome = NEW(Outcome, 1);
    Run *run = &outcome->run;
    *run = (Run){.ranks = member->ranks,
                 .member = member,
                 .command = job->command,
                 .started_s = job->started_s,
                 .console = console_open(folder),
                 .n_rank_threads = job->n_rank_threads};
    Error err;
    outcome->status =
        ranks_agree(run->ranks, options_parse(&run->options, run->command + 1, folder, &run->remarks, &err), &err);
    if (outcome->status == OK)
        outcome->status = simulation_obey(run);
    else
        simulation_print_failure(run, &err);
    if (outcome->status == OK && run->stop != STOP_FOR_OTHER)
        report_joint_speed(run);
    else if (ranks_index(run->ranks) == 0)
        ensemble_alarm(member, STOP_FOR_OTHER);
    return outcome;
}

/* Not while others still run, since freeing a GPU's memory waits for all its work. */
static int clear_up(void *result)
{
    Outcome *outcome = result;
    const int exit_status = exit_status_of(outcome->status, outcome->run.stop);
    fclose(outcome->run.console);
    run_destroy(&outcome->run);
    free(outcome);
    return exit_status;
}

int multidir_obey(const Run *job)
{
    const int n = job->options.folders.n;
    if (ensemble_count_in_process(job->ranks, n) > 1)
        widen_gpu_queues();
    return ensemble_run(job->ranks, n, (Routine){simulate_in_folder, clear_up, (void *)job});
}
