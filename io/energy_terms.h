/* The quantities of the energy file and the log, under GROMACS's names and in its order. */
#pragma once
#include "model/params.h"
#include "model/system.h"

enum { MAX_ENERGY_TERMS = N_ENERGIES + MAX_THERMOSTATS + 40 };

typedef struct {
    int n;
    int n_main; /* the first terms, up to the pressure, which the log shows as the run goes */
    struct {
        char name[72];
        const char *unit;
    } labels[MAX_ENERGY_TERMS];
    const System *system;
    const Params *params;
    double mass_u;
} EnergyTerms;

/* Those that this run has. The system and the parameters outlive the result. */
void energy_terms_init(EnergyTerms *terms, const System *system, const Params *params);
void energy_terms_evaluate(const EnergyTerms *terms, const Observables *seen, double values[MAX_ENERGY_TERMS]);

/* Of each term, over some steps. It starts as zeros. */
typedef struct {
    int64_t n_samples;
    double mean[MAX_ENERGY_TERMS], squared_deviations[MAX_ENERGY_TERMS];
} EnergyStatistics;

void energy_statistics_add(EnergyStatistics *statistics, int n_terms, const double *values);
