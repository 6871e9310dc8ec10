/* The PME grid, and the way from charges to the potential on it. */
#pragma once
#include "cpu/threads.h"
#include "model/setup.h"

#include <fftw3.h>

/* A row goes on past its end by this many points, which stand for its first ones. */
enum { ROW_OVERHANG = 8 };

typedef struct {
    const MeshParams *params;
    const float *table;
    int n_shares;

    float *grid; /* charges, then the potential */
    size_t row_floats, plane_floats;

    fftwf_complex *waves; /* [a][b][c / 2 + 1], padded */
    size_t row_waves, plane_waves;
    fftwf_complex *pencils; /* each share's [a][c / 2 + 1] */
    fftwf_plan plane_forward, plane_backward, pencils_forward, pencils_backward;

    float *influence; /* [b][a][c / 2 + 1], padded */
    Box influence_box;
} Mesh;

void mesh_create(Mesh *mesh, const Setup *setup, int n_shares);
void mesh_destroy(Mesh *mesh);

/* Turns the charges into the potential. Adds energy and virial to each share's `sums`, unless that is NULL. */
void mesh_solve(Mesh *mesh, Box box, Sums *sums);
