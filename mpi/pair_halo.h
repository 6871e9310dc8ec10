/* Which atoms a rank reads for their pair forces, such that each pair across two ranks is computed by exactly one. */
#pragma once
#include "mpi/local.h"
#include "mpi/route.h"
#include "mpi/tiling.h"

typedef struct Extent Extent;

typedef struct {
    Ranks *ranks;
    int *n_sent;     /* to each rank */
    Extent *extents; /* of each rank's home atoms */
} PairHalo;

PairHalo pair_halo_create(Ranks *ranks);
void pair_halo_destroy(PairHalo *halo);

/* Appends to LocalAtoms.send the home atoms that others read, and their legs to the route. Collective. */
void pair_halo_select(PairHalo *halo, Local *local, Route *route, Tiling tiling, Box box, const Setup *setup);
