/* Writes energies to the log. */
#include "io/energy_log.h"
#include "base/memory.h"

#include <inttypes.h>
#include <string.h>

enum { TERMS_PER_ROW = 5 };

void log_energies(FILE *log, const EnergyTerms *terms, int64_t step, double time_ps, const double *values)
{
    fprintf(log, "%15s%15s\n%15" PRId64 "%15.5f\n\n   Energies (kJ/mol)\n", "Step", "Time", step, time_ps);
    for (int first = 0; first < terms->n_main; first += TERMS_PER_ROW) {
        const int end = MIN(first + TERMS_PER_ROW, terms->n_main);
        for (int i = first; i < end; i++) {
            const char *name = terms->labels[i].name;
            if (strcmp(terms->labels[i].unit, "bar") == 0)
                fprintf(log, "%9s (bar)", name);
            else
                fprintf(log, "%15s", name);
        }
        fputc('\n', log);
        for (int i = first; i < end; i++)
            fprintf(log, "%15.5e", values[i]);
        fputc('\n', log);
    }
    fputc('\n', log);
}

void log_averages(FILE *log, const EnergyTerms *terms, const EnergyStatistics *statistics)
{
    if (statistics->n_samples == 0)
        return;
    fprintf(log, "Averages over %" PRId64 " samples\n", statistics->n_samples);
    fprintf(log, "  %-20s%16s%14s\n", "", "mean", "rms deviation");
    for (int i = 0; i < terms->n; i++)
        fprintf(log, "  %-20s%16.8g%14.5g  %s\n", terms->labels[i].name, statistics->mean[i],
                sqrt(statistics->squared_deviations[i] / (double)statistics->n_samples), terms->labels[i].unit);
    fputc('\n', log);
}
