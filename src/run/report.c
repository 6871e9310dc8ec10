/* What a run tells its user, on stderr and in the log. */
#include "run/report.h"
#include "base/memory.h"
#include "base/printable.h"
#include "run/ladder_log.h"
#include "run/methods.h"
#include "run/replex.h"
#include "run/version.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

static void print_remarks(FILE *stream, const Remarks *remarks, size_t first)
{
    static const char *const labels[] = {[NOTE] = "note", [WARNING] = "warning", [PROBLEM] = "error"};
    for (size_t r = first; r < remarks->n; r++)
        print_message(stream, labels[remarks->items[r].severity], &remarks->items[r].text);
}

void report_new_remarks(Run *run)
{
    if (ranks_index(run->ranks) == 0)
        print_remarks(run->console, &run->remarks, run->n_remarks_shown);
    run->n_remarks_shown = run->remarks.n;
}

/* So that a shell reads it back as the same word. */
static void print_quoted(FILE *log, const char *word)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=./,:@%";
    if (*word && !word[strspn(word, plain)]) {
        fputs(word, log);
        return;
    }
    char *printable = make_printable(copy_string(word));
    const bool escaped = strcmp(printable, word) != 0;
    fputs(escaped ? "$'" : "'", log);
    for (size_t i = 0; word[i]; i++)
        if (escaped && (printable[i] != word[i] || word[i] == '\'' || word[i] == '\\'))
            fprintf(log, "\\x%02x", (unsigned char)word[i]);
        else if (word[i] == '\'')
            fputs("'\\''", log);
        else
            fputc(word[i], log);
    fputc('\'', log);
    free(printable);
}

static void log_provenance(FILE *log, const Run *run)
{
    char date[64] = "", host[HOST_NAME_MAX + 1] = "", folder[PATH_MAX];
    const time_t now = time(NULL);
    struct tm local;
    strftime(date, sizeof date, "%F %T %z", localtime_r(&now, &local));
    gethostname(host, sizeof host - 1);
    version_print(log);
    fprintf(log, "Started:    %s on %s (%ld cores)\nFolder:     %s\nCommand:   ", date, host,
            sysconf(_SC_NPROCESSORS_ONLN), getcwd(folder, sizeof folder) ? make_printable(folder) : "unknown");
    for (char **word = run->command; *word; word++) {
        fputc(' ', log);
        print_quoted(log, *word);
    }
    fputs("\nSystem:     ", log);
    put_printable(log, run->input.system.title);
    fputs("\n\n", log);
}

static void print_summary(FILE *stream, const Run *run, const EngineReport *engine)
{
    const int n_ranks = ranks_count(run->ranks);
    const Params *p = &run->input.params;
    fprintf(stream, "Running on the %s (%s): %d rank%s, %d thread%s a rank\n",
            run->backend == &cpu_backend ? "CPU" : "GPU", engine->hardware, n_ranks, n_ranks == 1 ? "" : "s",
            run->n_threads, run->n_threads == 1 ? "" : "s");
    if (ranks_mirror_link(run->ranks))
        fprintf(stream, "Mirror: %d of the %d ranks are images of this one, behind the delays of %s\n", n_ranks - 1,
                n_ranks, ranks_mirror_link(run->ranks)->name);
    fprintf(stream, "%" PRId32 " atoms, ", run->input.system.n_atoms);
    if (run->rerun) {
        fputs("in the frames of ", stream);
        put_printable(stream, run->options.rerun);
        fprintf(stream, ", with virtual sites %s\n", run->options.rebuild_sites ? "built anew" : "as stored");
    } else if (minimises(p) && p->n_steps < 0)
        fprintf(stream, "minimised until Fmax < %g\n", p->em_tolerance);
    else if (minimises(p))
        fprintf(stream, "minimised until Fmax < %g, for at most %" PRId64 " steps\n", p->em_tolerance, p->n_steps);
    else if (p->n_steps < 0)
        fprintf(stream, "steps of %g fs without end\n", 1e3 * p->dt_ps);
    else
        fprintf(stream, "%" PRId64 " steps of %g fs (%g ps)\n", p->n_steps, 1e3 * p->dt_ps,
                (double)p->n_steps * p->dt_ps);
    if (run->start.resumes) {
        fprintf(stream, "Resuming at step %" PRId64 " (%.9g ps) from ", run->start.first_step,
                run->start.summary.time_ps);
        put_printable(stream, run->options.checkpoint_in);
        fputc('\n', stream);
    }
}

static void log_member(FILE *log, const Run *run)
{
    const Member *member = run->member;
    fprintf(log, "Simulation %d of %d (counted from 0), in ", member->index, member->n_simulations);
    put_printable(log, run->options.folder);
    if (member->n_in_process > 1)
        fprintf(log, "; %d share this rank", member->n_in_process);
    fputc('\n', log);
}

static void log_mesh(FILE *log, const char *whose, const MeshSummary *mesh)
{
    fprintf(log, "PME %-11s order %d, grid %d x %d x %d, estimated rms force error %.3g kJ/mol/nm\n", whose,
            mesh->order, mesh->size[0], mesh->size[1], mesh->size[2], mesh->error_estimate);
}

static void log_plan(FILE *log, const Run *run)
{
    char domains[1024];
    domain_describe(run->domain, domains, sizeof domains);
    fprintf(log, "Decomposition:  %s\n", domains);
    if (run->input.params.coulomb == COULOMB_PME) {
        log_mesh(log, "of the mdp:", &run->setup.mesh_of_mdp);
        log_mesh(log, "as run:", &run->setup.mesh_chosen);
        if (ranks_count(run->ranks) > 1)
            fprintf(log, "PME transforms: on %d of the %d ranks\n", domain_mesh(run->domain)->n_transforming,
                    ranks_count(run->ranks));
    }
    const ListPlan *list = &run->setup.list;
    if (minimises(&run->input.params)) {
        fprintf(log, "Pair list:      searched to %.3f nm before any pair can be missed\n\n", list->outer_nm);
        return;
    }
    fprintf(log, "Pair list:      searched to %.3f nm every %d steps, pruned to %.3f nm every %d\n", list->outer_nm,
            list->search_interval, list->inner_nm, list->prune_interval);
    fprintf(log, "Missed pairs:   estimated drift %.2g kJ/mol/ps per atom, pressure error %.2g bar\n\n",
            list->drift_estimate, list->pressure_estimate_bar);
}

void report_start(const Run *run)
{
    if (!run->output)
        return;
    FILE *log = output_log(run->output);
    EngineReport engine = {0};
    run->backend->report(run->engine, &engine);
    log_provenance(log, run);
    fputs("Parameters, as read from ", log);
    put_printable(log, run->options.tpr ? run->options.tpr : run->options.mdp);
    fprintf(log, "\n%s\n", run->input.mdp_as_read);
    print_remarks(log, &run->remarks, 0);
    if (run->remarks.n > 0)
        fputc('\n', log);
    if (run->member)
        log_member(log, run);
    print_summary(log, run, &engine);
    print_summary(run->console, run, &engine);
    if (!run->rerun)
        log_methods(log, &run->setup);
    log_plan(log, run);
    if (run->replex)
        log_ladder(log, replex_ladder(run->replex));
    fflush(log);
}

void report_warning(const Run *run, const Error *warning)
{
    if (!run->output)
        return;
    print_message(output_log(run->output), "warning", warning);
    print_message(run->console, "warning", warning);
}

static void log_stages(FILE *log, const EngineReport *engine, Span timed)
{
    fprintf(log, "\nTime by stage on rank 0; stages on different streams overlap\n");
    fprintf(log, "  %-24s%12s%12s%12s%12s%10s\n", "", "calls", "seconds", "us a call", "us a step", "% of wall");
    for (int s = 0; s < engine->n_stages; s++) {
        const double seconds = engine->stages[s].seconds;
        const int64_t calls = engine->stages[s].calls;
        if (calls > 0)
            fprintf(log, "  %-24s%12" PRId64 "%12.4f%12.2f%12.2f%10.1f\n", engine->stages[s].name, calls, seconds,
                    1e6 * seconds / (double)calls, 1e6 * seconds / (double)timed.n_steps,
                    100.0 * seconds / timed.seconds);
    }
}

static void log_overlap(FILE *log, Overlap sum)
{
    const double us = 1e6 / (double)sum.n_steps;
    fprintf(log, "Halo exchange: %.1f us a step, %.1f%% of it behind the local pairs (%" PRId64 " steps sampled)\n",
            us * sum.halo_s, 100.0 * sum.hidden_s / sum.halo_s, sum.n_steps);
    fprintf(log, "Forces are ready after: local %.1f us, nonlocal %.1f us, mesh %.1f us\n", us * sum.local_s,
            us * sum.nonlocal_s, us * sum.mesh_s);
}

/* Scripts look for the two lines of a simulation as mdrun writes them. */
static void print_performance(FILE *stream, const Run *run)
{
    if (run->rerun) {
        fprintf(stream, "Rerun: %" PRId64 " frame%s, %.3f ms a frame\n", run->timed.n_steps,
                run->timed.n_steps == 1 ? "" : "s", 1e3 * run->timed.seconds / (double)run->timed.n_steps);
        return;
    }
    if (minimises(&run->input.params)) {
        fprintf(stream, "Minimisation: %.3f s, %.4f ms a step\n", run->timed.seconds,
                1e3 * run->timed.seconds / (double)MAX(run->timed.n_steps, 1));
        return;
    }
    const double speed = ns_per_day(run->timed, run->input.params.dt_ps);
    const double step_s = run->timed.seconds / (double)run->timed.n_steps;
    fprintf(stream, "%12s %12s %12s %12s %16s\n", "", "(ns/day)", "(hour/ns)", "(ms/step)", "(Matom*steps/s)");
    fprintf(stream, "%12s %12.3f %12.3f %12.4f %16.3f\n", "Performance:", speed, 24.0 / speed, 1e3 * step_s,
            1e-6 * run->input.system.n_atoms / step_s);
}

typedef struct {
    double first_mb, others_mb;
} PeakMemory;

static PeakMemory peak_memory(Ranks *ranks)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    const double mine_mb = 1024e-6 * (double)usage.ru_maxrss;
    double *all_mb = NEW(double, ranks_count(ranks));
    ranks_share(ranks, &mine_mb, sizeof mine_mb, all_mb);
    PeakMemory peak = {.first_mb = all_mb[0]};
    for (int r = 1; r < ranks_count(ranks); r++)
        peak.others_mb = fmax(peak.others_mb, all_mb[r]);
    free(all_mb);
    return peak;
}

/* Without the folder of -multidir. */
static const char *as_typed(const Options *options, const char *path)
{
    const size_t length = strlen(options->folder);
    if (length == 0 || strncmp(path, options->folder, length) != 0)
        return path;
    return path + length + strspn(path + length, "/");
}

/* Job scripts look for the start of this line. */
static void print_stop(FILE *stream, const Run *run)
{
    const Params *p = &run->input.params;
    fprintf(stream, "Stopped early by %s",
            run->stop == STOP_FOR_TIME    ? "-maxh"
            : run->stop == STOP_FOR_OTHER ? "the failure of another simulation"
                                          : "a signal");
    if (run->steps_began_s == 0.0) {
        fputc('\n', stream);
        return;
    }
    const bool in_order = !run->replex || run->stop != STOP_FOR_OTHER; /* else it resumes at an earlier step */
    if (!run->rerun && in_order)
        fprintf(stream, " at step %" PRId64, run->last_step_done);
    if (writes_checkpoints(&run->options, p)) {
        fputs(". To go on, add -cpi ", stream);
        print_quoted(stream, as_typed(&run->options, run->options.checkpoint));
    }
    fputc('\n', stream);
}

void report_end(const Run *run)
{
    const PeakMemory peak = peak_memory(run->ranks);
    if (!run->output)
        return;
    FILE *log = output_log(run->output);
    EngineReport engine = {0};
    run->backend->report(run->engine, &engine);
    if (run->stop != GO_ON) {
        print_stop(log, run);
        print_stop(run->console, run);
    }
    if (run->first_step_done_s == 0.0)
        return;
    output_log_statistics(run->output);
    if (run->replex)
        log_tally(log, replex_ladder(run->replex));
    fprintf(log, "From start to the end of the first step: %.3f s\n", run->first_step_done_s - run->started_s);
    fprintf(log, "Peak host memory on rank 0: %.1f MB\n", peak.first_mb);
    if (ranks_count(run->ranks) > 1)
        fprintf(log, "Peak host memory on any other rank: %.1f MB\n", peak.others_mb);
    if (engine.device_bytes > 0)
        fprintf(log, "Peak GPU memory on rank 0: %.1f MB, or %.0f bytes per atom of the system\n",
                1e-6 * (double)engine.device_bytes, (double)engine.device_bytes / run->input.system.n_atoms);
    const Imbalance load = domain_imbalance(run->domain);
    if (load.n_searches > 0)
        fprintf(log,
                "Load imbalance (counted work of the busiest rank above the mean): %.1f%% at first, %.1f%% on average, "
                "%.1f%% at last\n",
                100.0 * load.first, 100.0 * load.mean, 100.0 * load.last);
    fprintf(log, "Timed: the last %" PRId64 " steps, in %.3f s\n", run->timed.n_steps, run->timed.seconds);
    if (engine.overlap.n_steps > 0)
        log_overlap(log, engine.overlap);
    if (run->options.time_stages || run->backend == &cpu_backend) /* a GPU pays for it, and a CPU does not */
        log_stages(log, &engine, run->timed);
    fputc('\n', log);
    print_performance(log, run);
    print_performance(run->console, run);
}
