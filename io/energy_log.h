/* Writes energies to the log, laid out as in mdrun's. */
#pragma once
#include "io/energy_statistics.h"
#include "io/energy_terms.h"

#include <stdio.h>

void log_energies(FILE *log, const EnergyTerms *terms, int64_t step, double time_ps, const double *values);
void log_averages(FILE *log, const EnergyTerms *terms, const EnergyStatistics *statistics);
