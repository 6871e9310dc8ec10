/* Ewald's sum, term by term in double precision. */
#pragma once
#include "tests/support/model.h"

typedef struct {
    double short_range; /* as GROMACS's Coulomb (SR): without the potential shift, and with the self energy */
    double reciprocal;  /* with the background of a net charge */
    double virial[N_TENSOR];
    double (*force)[3]; /* to be released with free */
} Ewald;

/* The sum of both energies does not depend on beta, which must be at least 4 over the box's least height. */
Ewald ewald_sum(const Model *model, double beta_per_nm);

typedef struct {
    double rms, worst;
} ForceError;

ForceError ewald_force_error(const Ewald *ewald, const Vec3 *force, int32_t n_atoms);
