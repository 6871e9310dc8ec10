/* What the log says of replica exchange. */
#include "run/ladder_log.h"

#include <inttypes.h>

void log_ladder(FILE *log, const Ladder *ladder)
{
    fprintf(log, "Repl  There are %d replicas:\n\nReplica exchange in %s", ladder->n,
            !ladder->in_lambda       ? "temperature"
            : ladder->in_temperature ? "temperature and lambda state"
                                     : "lambda");
    for (int r = 0; ladder->in_temperature && r < ladder->n; r++)
        fprintf(log, "%s %5.1f", r == 0 ? "\n" : "", ladder->rungs[r].temperature_k);
    for (int r = 0; ladder->in_lambda && r < ladder->n; r++)
        fprintf(log, "%s %*d", r == 0 ? "\n" : "", ladder->in_temperature ? 5 : 3, ladder->rungs[r].lambda_state);
    for (int r = 0; ladder->has_pressure && r < ladder->n; r++)
        fprintf(log, "%s %5.2f", r == 0 ? "\n\nRepl  p" : "", ladder->rungs[r].pressure_bar);
    fprintf(log, "\n\nReplica exchange interval: %" PRId64 "\n\nReplica random seed: %" PRId64 "\n\n", ladder->interval,
            (int64_t)ladder->seed);
}

/* An x stands between two that have changed places. */
static void print_rungs(FILE *log, const char *label, int n, const int *source)
{
    fprintf(log, "Repl %2s  0", label);
    for (int r = 1; r < n; r++)
        fprintf(log, " %c %2d", source && source[r] == r - 1 ? 'x' : ' ', r);
    fputc('\n', log);
}

static void print_fraction(FILE *log, double fraction)
{
    char text[32];
    snprintf(text, sizeof text, "%.2f", fraction);
    fprintf(log, "  %s", text[0] == '0' ? text + 1 : "1.0");
}

static void log_neighbours(FILE *log, const Ladder *ladder, int own, int64_t step)
{
    const int upper = has_turn(ladder, own, step) ? own : own + 1;
    if (upper < ladder->n && has_turn(ladder, upper, step)) {
        const SwapCost cost = swap_cost(ladder, upper - 1, upper, upper - 1, upper);
        fprintf(log, "Repl %d <-> %d  dE_term = %10.3e (kT)\n", upper - 1, upper, cost.energy);
        if (ladder->has_pressure)
            fprintf(log, "  dpV = %10.3e  d = %10.3e\n", cost.volume, cost.energy + cost.volume);
    }
    print_rungs(log, "ex", ladder->n, ladder->source);
    fputs("Repl pr ", log);
    for (int r = 1; r < ladder->n; r++)
        if (has_turn(ladder, r, step))
            print_fraction(log, swap_probability(swap_cost(ladder, r - 1, r, r - 1, r)));
        else
            fputs("     ", log);
}

static void log_permutation(FILE *log, const Ladder *ladder)
{
    fputs("\nAccepted Exchanges:   ", log);
    for (int r = 0; r < ladder->n; r++)
        fprintf(log, "%d ", ladder->source[r]);
    fputs("\nOrder After Exchange: ", log);
    for (int r = 0; r < ladder->n; r++)
        fprintf(log, "%.0f ", ladder->tally.walker[r]);
}

void log_attempt(FILE *log, const Ladder *ladder, int own, int64_t step, double time_ps)
{
    fprintf(log, "Replica exchange at step %" PRId64 " time %.5f\n", step, time_ps);
    if (tries_neighbours(ladder))
        log_neighbours(log, ladder, own, step);
    else
        log_permutation(log, ladder);
    fputs("\n\n", log);
}

static double share_of(double part, double whole)
{
    return whole > 0.0 ? part / whole : 0.0;
}

static void print_heading(FILE *log, const char *heading, int n)
{
    fprintf(log, "Repl  %s:\n", heading);
    print_rungs(log, "", n, NULL);
    fputs("Repl    ", log);
}

static void print_rates(FILE *log, const Ladder *ladder, const char *heading, const double *sums)
{
    print_heading(log, heading, ladder->n);
    for (int r = 1; r < ladder->n; r++)
        print_fraction(log, share_of(sums[r], ladder->tally.n_attempts[r % 2]));
    fputc('\n', log);
}

static void print_matrix(FILE *log, const Ladder *ladder, double n_attempts)
{
    const int n = ladder->n;
    fprintf(log, "\n\nRepl%*sEmpirical Transition Matrix\nRepl", 4 * n, "");
    for (int to = 0; to < n; to++)
        fprintf(log, "%8d", to + 1);
    for (int from = 0; from < n; from++) {
        fputs("\nRepl", log);
        for (int to = 0; to < n; to++)
            fprintf(log, "%8.4f", share_of(ladder->tally.n_moves[(size_t)from * n + to], 2.0 * n_attempts));
        fprintf(log, "%3d", from);
    }
    fputs("\n\n", log);
}

void log_tally(FILE *log, const Ladder *ladder)
{
    const SwapTally *tally = &ladder->tally;
    const double n_attempts = tally->n_attempts[0] + tally->n_attempts[1];
    fprintf(log, "\nReplica exchange statistics\nRepl  %.0f attempts, ", n_attempts);
    if (tries_neighbours(ladder)) {
        fprintf(log, "%.0f odd, %.0f even\n", tally->n_attempts[1], tally->n_attempts[0]);
        print_rates(log, ladder, "average probabilities", tally->probability);
        print_heading(log, "number of exchanges", ladder->n);
        for (int r = 1; r < ladder->n; r++)
            fprintf(log, " %4.0f", tally->n_exchanged[r]);
        fputc('\n', log);
        print_rates(log, ladder, "average number of exchanges", tally->n_exchanged);
    } else {
        fprintf(log, "each of %" PRId64 " random swaps, of which %.4f were accepted\n", ladder->n_trials,
                share_of(tally->n_exchanged[0], n_attempts * (double)ladder->n_trials));
    }
    print_matrix(log, ladder, n_attempts);
}
