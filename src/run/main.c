/* The program. */
#include "io/backup.h"
#include "page/page.h"
#include "run/commands.h"
#include "run/convert.h"
#include "run/hardware.h"
#include "run/help.h"
#include "run/multidir.h"
#include "run/report.h"
#include "run/simulation.h"
#include "run/version.h"

#include <malloc.h>
#include <signal.h>
#include <stdlib.h>

/* Left alone, glibc soon takes even large arrays from its heap, where their untouched and freed pages still cost. */
enum { OWN_PAGES_FROM_BYTES = 1 << 20 };

/* What one rank does for all. */
static Status answer(const Options *options, Error *err)
{
    if (options->help)
        print_help(stdout, options->command);
    else if (options->version)
        version_print(stdout);
    else if (options->command == COMMAND_REPORT)
        return page_write((PageRequest){options->operand, options->energies, options->log, options->report_to,
                                        options->report_begin_ps},
                          stdout, err);
    else
        return convert_trajectory(options->convert_from, options->convert_to, err);
    return OK;
}

static int simulate(Run *run)
{
    const Options *options = &run->options;
    if (!options->back_up)
        turn_backups_off();
    if (options->command == COMMAND_MDRUN)
        listen_for_signals();
    run->n_rank_threads = choose_thread_count(options, run->ranks);
    if (options->folders.n > 0)
        return multidir_obey(run);
    const Status status = simulation_obey(run);
    return exit_status_of(status, run->stop);
}

static Status obey(Run *run, int *exit_status, Error *err)
{
    const Options *options = &run->options;
    TRY_ALL(run->ranks, options_parse(&run->options, run->command + 1, NULL, &run->remarks, err), err);
    if (!options->help && !options->version)
        TRY(ranks_check_launch(run->ranks, err));
    if (options->help || options->version || !simulates(options->command))
        return ranks_agree(run->ranks, ranks_index(run->ranks) == 0 ? answer(options, err) : OK, err);
    TRY_ALL(run->ranks, multidir_check_flags(options, &run->remarks, err), err);
    if (options->folders.n > ranks_count(run->ranks))
        TRY_ALL(run->ranks, ranks_check_threads(run->ranks, err), err);
    *exit_status = simulate(run);
    return OK;
}

int main(int argc, char **argv)
{
    Run run = {.started_s = wall_clock_s(), .console = stderr};
    mallopt(M_MMAP_THRESHOLD, OWN_PAGES_FROM_BYTES);
    run.ranks = ranks_start(&argc, &argv);
    run.command = argv;
    signal(SIGXFSZ, SIG_IGN); /* a file that passes `ulimit -f` then fails like one on a full disk */
    Error err = {0};
    int exit_status = EXIT_SUCCESS;
    const Status status = obey(&run, &exit_status, &err);
    if (status != OK)
        simulation_print_failure(&run, &err);
    run_destroy(&run);
    ranks_stop(run.ranks);
    return status == OK ? exit_status : EXIT_FAILURE;
}
