/* Which atoms a rank reads for their pair forces, such that each pair across two ranks is computed by exactly one. */
#pragma once
#include "mpi/extent.h"
#include "mpi/local.h"

/* Appends to LocalAtoms.send the home atoms that others read, and their legs to the route. Collective. */
void pair_halo_select(Ranks *ranks, Local *local, Route *route, const Tiling *tiling, const Extent *extents, Box box,
                      double reach_nm);
