/* Where a rank's home atoms really lie, groups that stick out of its cell included, and how fast they move. */
#pragma once
#include "mpi/domain.h"
#include "mpi/tiling.h"

/* A periodic slab in each dimension, in units of Position. */
typedef struct {
    uint32_t middle[3];
    double half_width[3];
} Slabs;

typedef struct {
    int32_t n_atoms;
    float top_speed_nm_ps; /* of the first atoms of the update groups */
    Slabs slabs;
} Extent;

/* Fills one extent for each rank. Collective. */
void extents_share(Extent *extents, Ranks *ranks, const LocalAtoms *atoms, const Tiling *tiling,
                   const UpdateGroups *groups);

/* Gives each rank a brick that holds its atoms for as long as a pair list lasts. */
void extents_to_bricks(const Extent *extents, Box box, const Setup *setup, MeshSplit *split);
