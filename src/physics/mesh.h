/* The long-range part of the electrostatics, in reciprocal space.
 *
 * With Q the unnormalised forward transform of the grid of Setup.charge, the energy is the sum over all waves of
 * influence |Q|^2 / 2, and the unnormalised backward transform of influence Q is the potential on the grid. */
#pragma once
#include "physics/position.h"

typedef struct {
    int order;   /* of the splines; 0 if there is no mesh */
    int size[3]; /* points along a, b and c; c runs fastest and is halved by the transform */
    int n_table; /* floats in Setup.mesh_table */
} MeshParams;

typedef struct {
    float influence;        /* kJ/mol per squared unit of Setup.charge */
    float virial[N_TENSOR]; /* of this wave, per unit of its energy */
} Wave;

/* For the wave with indices 0 <= i, j, k < size. Back ends tabulate the influence, anew when the box changes. */
FORMULA Wave mesh_wave(const MeshParams *mesh, const float *table, const Lattice *lattice, int i, int j, int k);
