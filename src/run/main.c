/* The program: it alone prints an error and sets the exit status. */
#include "io/backup.h"
#include "run/convert.h"
#include "run/flags.h"
#include "run/minimise.h"
#include "run/report.h"
#include "run/rerun.h"

#include <malloc.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

/* Left alone, glibc soon takes even large arrays from its heap, where their untouched and freed pages still cost. */
enum { OWN_PAGES_FROM_BYTES = 1 << 20 };

static Status open_output(Run *run, Error *err)
{
    run->keeper = (Keeper){.options = &run->options, .setup = &run->setup, .start = &run->start};
    OutputStart start = keeper_output_start(&run->keeper);
    if (!writes_checkpoints(&run->options, &run->input.params))
        start.write_checkpoint = NULL;
    return output_open(&run->output, &run->options, &run->input, &run->setup, &start, err);
}

/* The output is opened only once nothing in the input can stop the run. */
static Status simulate(Run *run, Error *err)
{
    Ranks *ranks = run->ranks;
    listen_for_signals();
    TRY(run_plan(run, err));
    report_new_remarks(run);
    TRY(run_load(run, err));
    TRY_ALL(ranks, ranks_index(ranks) == 0 ? open_output(run, err) : OK, err);
    report_start(run);
    run->progress = (Progress){.schedule = &run->schedule,
                               .enabled = run->output && (run->options.verbose || isatty(STDERR_FILENO))};
    const Status status = run->rerun                      ? rerun_to_end(run, err)
                          : minimises(&run->input.params) ? minimise_to_end(run, err)
                                                          : run_to_end(run, err);
    progress_end(&run->progress);
    TRY(status);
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
    if (ranks_index(run->ranks) == 0)
        puts("No problems: mdrun would start.");
    return OK;
}

/* What one rank does for all. */
static Status answer(const Options *options, Error *err)
{
    if (options->help)
        print_help(stdout, options->command);
    else if (options->version)
        print_version(stdout);
    else
        return convert_trajectory(options->convert_from, options->convert_to, err);
    return OK;
}

static Status obey(Run *run, Error *err)
{
    const Options *options = &run->options;
    TRY_ALL(run->ranks, options_parse(&run->options, run->command + 1, &run->remarks, err), err);
    if (!options->help && !options->version)
        TRY(ranks_check_launch(run->ranks, err));
    if (options->help || options->version || options->command == COMMAND_CONVERT)
        return ranks_agree(run->ranks, ranks_index(run->ranks) == 0 ? answer(options, err) : OK, err);
    if (!options->back_up)
        turn_backups_off();
    return options->command == COMMAND_CHECK ? check(run, err) : simulate_and_close(run, err);
}

/* Job scripts rely on those of mdrun. */
static const int exit_statuses[] = {
    [GO_ON] = 0, [STOP_FOR_TIME] = 0, [STOP_FOR_SIGNAL] = 1, [STOP_FOR_SECOND_SIGNAL] = 2};

int main(int argc, char **argv)
{
    Run run = {.started_s = wall_clock_s(), .console = stderr};
    mallopt(M_MMAP_THRESHOLD, OWN_PAGES_FROM_BYTES);
    run.ranks = ranks_start(&argc, &argv);
    run.command = argv;
    signal(SIGXFSZ, SIG_IGN); /* a file that passes `ulimit -f` then fails like one on a full disk */
    Error err = {0};
    const Status status = obey(&run, &err);
    if (status != OK && ranks_index(run.ranks) == 0) {
        report_new_remarks(&run);
        print_message(stderr, "error", &err);
    }
    run_destroy(&run);
    ranks_stop(run.ranks);
    return status == OK ? exit_statuses[run.stop] : EXIT_FAILURE;
}
