/* The non-bonded energy of an alchemical system, pair by pair in double precision. Forces are finite differences. */
#pragma once
#include "tests/support/model.h"

enum { N_DIRECT_GROUPS = 3 };

typedef struct {
    double coulomb, lj;                                   /* with PME, the former has the reciprocal part */
    double by_group[N_DIRECT_GROUPS][N_DIRECT_GROUPS][2]; /* the lower group first; with PME, no use for Coulomb */
    double gross;                                         /* the sum of the pairs' sizes, as a scale for rounding */
    double virial[N_TENSOR], gross_virial;
    double (*force)[3], *gross_force;
} Direct;

/* The two states' Ewald sums, which do not depend on lambda. */
typedef struct DirectMesh DirectMesh;

DirectMesh *direct_mesh_create(const Model *model); /* NULL without PME */
void direct_mesh_destroy(DirectMesh *mesh);

/* The forces and the virial are found only if asked for. */
Direct direct_sum(const Model *model, const DirectMesh *mesh, Lambdas lambdas, bool with_forces);
void direct_destroy(Direct *direct);
