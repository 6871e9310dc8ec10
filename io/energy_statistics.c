/* The means and deviations of energy terms. */
#include "io/energy_statistics.h"
#include "base/memory.h"

#include <stdlib.h>

EnergyStatistics energy_statistics_create(int n_terms)
{
    return (EnergyStatistics){
        .n_terms = n_terms, .mean = NEW(double, n_terms), .squared_deviations = NEW(double, n_terms)};
}

void energy_statistics_destroy(EnergyStatistics *statistics)
{
    free(statistics->mean);
    free(statistics->squared_deviations);
}

void energy_statistics_clear(EnergyStatistics *statistics)
{
    statistics->n_samples = 0;
    for (int i = 0; i < statistics->n_terms; i++)
        statistics->mean[i] = statistics->squared_deviations[i] = 0.0;
}

/* Welford's update, which loses no digits to a large mean. */
void energy_statistics_add(EnergyStatistics *statistics, const double *values)
{
    statistics->n_samples++;
    for (int i = 0; i < statistics->n_terms; i++) {
        const double deviation = values[i] - statistics->mean[i];
        statistics->mean[i] += deviation / (double)statistics->n_samples;
        statistics->squared_deviations[i] += deviation * (values[i] - statistics->mean[i]);
    }
}
