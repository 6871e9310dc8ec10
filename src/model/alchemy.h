/* The settings of an alchemical run, and what it measures. */
#pragma once
#include "physics/lambda.h"

#include <stdbool.h>

typedef enum { SOFT_CORE_BEUTLER, SOFT_CORE_GAPSYS } SoftCoreKind;
typedef enum { DHDL_NO_ENERGY, DHDL_TOTAL_ENERGY, DHDL_POTENTIAL_ENERGY } DhdlEnergy;

/* As a .tpr has them. */
typedef struct {
    SoftCoreKind kind;
    bool softens_coulomb; /* sc-coul, which grompp sets where there are no lambda vectors */
    int power;            /* of lambda */
    double alpha, sigma_nm, least_sigma_nm;
    double gapsys_lj, gapsys_coulomb, gapsys_sigma_nm;
} SoftCoreSettings;

typedef struct {
    bool on;                        /* else all is zero, and the system has no state B */
    bool is_separate[N_LAMBDAS];    /* it has a dH/dlambda of its own; the others count with LAMBDA_FEP */
    int first_foreign, end_foreign; /* the states whose energies are written */
    int64_t nstdhdl;                /* a multiple of nstcalcenergy, or 0 */
    DhdlEnergy printed_energy;
    bool prints_slopes, has_own_file; /* dhdl-derivatives, separate-dhdl-file */
    int histogram_bins;
    double histogram_spacing;
    SoftCoreSettings soft_core;
    LambdaPath path;
} Alchemy;

/* Of one step, kJ/mol. */
typedef struct {
    Lambdas lambdas;
    double slope[N_LAMBDAS];           /* dH/dlambda, each by itself */
    double foreign[MAX_LAMBDA_STATES]; /* the energy in each state, less the present one; only with WANT_FOREIGN */
} LambdaEnergies;
