/* Charges that differ between states A and B, on the mesh.
 *
 * With E the mesh's energy of some charges and dq = qB - qA, the energy is
 *
 *     (1 - l) E(qA) + l E(qB) = E(qA + l dq) + l (1 - l) E(dq).
 *
 * So one grid holds the present charges of all atoms, and a second the changes of the few that are perturbed. */
#pragma once
#include "base/vector.h"

typedef enum { GRID_OF_CHARGES, GRID_OF_CHANGES, N_GRIDS } GridKind;

typedef struct {
    int32_t atom;
    float in_a, change; /* in the units of Setup.charge */
} PerturbedCharge;

FORMULA float charge_on_grid(PerturbedCharge charge, GridKind grid, float lambda)
{
    return grid == GRID_OF_CHANGES ? charge.change : charge.in_a + lambda * charge.change;
}

/* Of a grid's energy, virial and forces. */
FORMULA float weight_of_grid(GridKind grid, float lambda)
{
    return grid == GRID_OF_CHANGES ? lambda * (1.0f - lambda) : 1.0f;
}

/* What the potential of one grid, at one atom, adds to dH/dlambda. */
FORMULA float slope_from_potential(PerturbedCharge charge, GridKind grid, float lambda, float potential)
{
    return (grid == GRID_OF_CHANGES ? 0.5f - lambda : 1.0f) * charge.change * potential;
}
