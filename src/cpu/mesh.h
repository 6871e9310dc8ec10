/* A rank's parts of the PME grid (mpi/mesh_split.h), and the way from charges to the potential on them. */
#pragma once
#include "cpu/atoms.h"
#include "cpu/grid.h"
#include "cpu/threads.h"
#include "physics/perturbed_charge.h"

#include <fftw3.h>

/* A row goes on past its end by this many points, which stand for its first ones if it is whole. */
enum { ROW_OVERHANG = 8 };

typedef struct {
    int32_t n;
    bool change; /* some differ between the states */
    PerturbedCharge *all, *at_home;
    Atoms home; /* of the latter: id, position, charge and force */
} PerturbedCharges;

typedef struct {
    const MeshParams *params;
    const float *table;
    const MeshSplit *split;
    int n_shares;
    GridMail mail;

    /* Charges, then the potential. One rank alone has one array for both. */
    Grid brick, slab;
    size_t brick_capacity;
    /* The slab's waves, and the same transposed. With one transforming rank they are one array. */
    Grid planes, pencils;
    size_t row_waves;
    fftwf_complex *sheets; /* each share's [a][c / 2 + 1], for one row along b */
    fftwf_plan plane_forward, plane_backward, sheet_forward, sheet_backward;

    float *influence; /* a sheet for each row of the pencils */
    Box influence_box;
    PerturbedCharges perturbed;
} Mesh;

void mesh_create(Mesh *mesh, const Setup *setup, Ranks *ranks, const MeshSplit *split, int n_shares);
void mesh_destroy(Mesh *mesh);

void mesh_fit_brick(Mesh *mesh); /* after each repartition */
/* The slot of an atom outside the brick, or ABSENT. With one, the atoms must be neither spread nor gathered. */
int32_t mesh_find_lost(const Mesh *mesh, const Atoms *atoms);

/* These three in turn take the brick from charges to the potential. The energy and virial of this rank's waves are
 * weighted and added to each share's `sums`, unless that is NULL. Collective. */
void mesh_sum_bricks(Mesh *mesh);
void mesh_solve(Mesh *mesh, Box box, float weight, Sums *sums);
void mesh_fill_brick(Mesh *mesh);
float mesh_potential_at(const Mesh *mesh, Position position); /* after them, in the brick */

/* From the grid's index along one axis to the brick's. */
static inline int index_in_brick(int index, int origin, int size)
{
    return index - origin + (index < origin ? size : 0);
}
