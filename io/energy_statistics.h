/* The mean and deviation of each energy term, over some steps. */
#pragma once

#include <stdint.h>

typedef struct {
    int n_terms;
    int64_t n_samples;
    double *mean, *squared_deviations;
} EnergyStatistics;

EnergyStatistics energy_statistics_create(int n_terms);
void energy_statistics_destroy(EnergyStatistics *statistics);
void energy_statistics_clear(EnergyStatistics *statistics);
void energy_statistics_add(EnergyStatistics *statistics, const double *values);
