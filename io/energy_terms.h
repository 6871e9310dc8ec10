/* The quantities of the energy file and the log, under GROMACS's names and in its order. */
#pragma once
#include "model/backend.h"

typedef struct {
    char name[2 * GROUP_NAME_BYTES + 16];
    const char *unit;
} EnergyLabel;

typedef struct {
    int n;
    int n_main; /* the first terms, up to the box, which the log shows as the run goes */
    EnergyLabel *labels;
    const System *system;
    const Params *params;
    bool rerun;
    bool conserves;               /* Observables.conserved should not drift */
    double mass_u, mass_change_u; /* in state A, and from there to B */
} EnergyTerms;

/* Those that this run has. The system and the parameters outlive the result. */
void energy_terms_init(EnergyTerms *terms, const System *system, const Params *params, bool rerun);
void energy_terms_destroy(EnergyTerms *terms);
void energy_terms_evaluate(const EnergyTerms *terms, const Snapshot *snapshot, double *values);

/* The dH/dlambda that is written for a kind. That of LAMBDA_FEP includes the kinds that have none of their own. */
double folded_slope(const Alchemy *alchemy, const LambdaEnergies *found, LambdaKind kind);
/* At the reference pressure, kJ/mol. */
double pressure_volume_work(const Params *params, Box box);

/* How many GroupEnergies a snapshot of this run holds. */
int count_group_pairs(const Params *params);
