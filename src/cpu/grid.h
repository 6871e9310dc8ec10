/* A rank's part of a grid, and its exchange with the other ranks. */
#pragma once
#include "cpu/threads.h"
#include "mpi/remap.h"

#include <stdbool.h>

typedef struct {
    float *values;
    size_t plane_floats, row_floats; /* strides */
    size_t point_floats;             /* 1, or 2 for a wave */
} Grid;

typedef struct {
    Ranks *ranks;
    int n_threads;
    float *sent, *received;
    size_t sent_capacity, received_capacity;
} GridMail;

void grid_clear_planes(Grid grid, Range planes);

/* Copies the remap's blocks, or adds them in a fixed order. Collective. */
void grid_remap(GridMail *mail, const Remap *remap, Grid from, Grid to, bool add);
void grid_mail_destroy(GridMail *mail);
