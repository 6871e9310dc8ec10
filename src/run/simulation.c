/* One simulation, from its options to its exit status. */
#include "run/simulation.h"
#include "run/minimise.h"
#include "run/report.h"
#include "run/rerun.h"

#include <stdlib.h>
#include <unistd.h>

static Status open_output(Run *run, Error *err)
{
    run->keeper = (Keeper){.options = &run->options, .setup = &run->setup, .start = &run->start};
    OutputStart start = keeper_output_start(&run->keeper);
    if (!writes_checkpoints(&run->options, &run->input.params))
        start.write_checkpoint = NULL;
    return output_open(&run->output, &run->options, &run->input, &run->setup, &start, err);
}

static Status take_steps(Run *run, Error *err)
{
    const bool speaks = run->output && (!run->member || run->member->index == 0);
    run->progress =
        (Progress){.schedule = &run->schedule, .enabled = speaks && (run->options.verbose || isatty(STDERR_FILENO))};
    run->steps_began_s = wall_clock_s();
    const Status status = run->rerun                      ? rerun_to_end(run, err)
                          : minimises(&run->input.params) ? minimise_to_end(run, err)
                                                          : run_to_end(run, err);
    progress_end(&run->progress);
    return status;
}

/* The output is opened only once nothing in the input of any simulation can stop the run. */
static Status simulate(Run *run, Error *err)
{
    Ranks *ranks = run->ranks;
    TRY(run_plan(run, err));
    report_new_remarks(run);
    if (!run_meets_others(run))
        return OK;
    TRY(run_load(run, err));
    if (!run_meets_others(run))
        return OK;
    TRY_ALL(ranks, ranks_index(ranks) == 0 ? open_output(run, err) : OK, err);
    report_start(run);
    if (run_meets_others(run))
        TRY(take_steps(run, err));
    report_end(run);
    return OK;
}

static Status simulate_and_close(Run *run, Error *err)
{
    const Status status = simulate(run, err);
    if (status == OK)
        return ranks_agree(run->ranks, output_close(run->output, err), err);
    if (run->output && output_log(run->output))
        print_message(output_log(run->output), "error", err);
    output_close(run->output, &(Error){0});
    return status;
}

static Status check(Run *run, Error *err)
{
    TRY(run_plan(run, err));
    report_new_remarks(run);
    if (run_meets_others(run) && ranks_index(run->ranks) == 0 && (!run->member || run->member->index == 0))
        puts("No problems: mdrun would start.");
    return OK;
}

void simulation_print_failure(Run *run, const Error *err)
{
    if (ranks_index(run->ranks) > 0)
        return;
    flockfile(stderr);
    report_new_remarks(run);
    print_message(run->console, "error", err);
    funlockfile(stderr);
}

Status simulation_obey(Run *run)
{
    Error err = {0};
    const Status status = run->options.command == COMMAND_CHECK ? check(run, &err) : simulate_and_close(run, &err);
    if (status != OK)
        simulation_print_failure(run, &err);
    return status;
}

/* Job scripts rely on those of mdrun. */
int exit_status_of(Status status, Stop stop)
{
    static const int of_stop[] = {
        [GO_ON] = 0, [STOP_FOR_TIME] = 0, [STOP_FOR_OTHER] = 1, [STOP_FOR_SIGNAL] = 1, [STOP_FOR_SECOND_SIGNAL] = 2};
    return status == OK ? of_stop[stop] : EXIT_FAILURE;
}
