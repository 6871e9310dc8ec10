/* The extents of the ranks' atoms, now and until the next repartition. */
#include "mpi/extent.h"

#include "base/memory.h"
#include "mpi/migration.h"

#include <stdlib.h>

/* A brick has room for a free flight straight outwards, at well over the speed of the system's fastest group. The least
 * speed is 8 standard deviations of a water's at 300 K, for a system that starts cold. A group may also turn over. */
#define SPEED_MARGIN 1.5
#define LEAST_SPEED_NM_PS 3.0
#define TURN_NM 0.25

static Slabs slabs_around(const LocalAtoms *atoms, const Tiling *tiling, int rank)
{
    Slabs slabs = {0};
    for (int d = 0; d < 3 && atoms->n_home > 0; d++) {
        const uint32_t centre = tiling_centre(tiling, rank, d);
        int32_t low = INT32_MAX, high = INT32_MIN;
        for (int32_t i = 0; i < atoms->n_home; i++) {
            const int32_t offset = (int32_t)(coordinate(atoms->position[i], d) - centre);
            low = MIN(low, offset);
            high = MAX(high, offset);
        }
        slabs.middle[d] = centre + (uint32_t)(((int64_t)low + high) / 2);
        slabs.half_width[d] = 0.5 * ((double)high - low) + 1.0;
    }
    return slabs;
}

static float top_speed_nm_ps(const LocalAtoms *atoms, const UpdateGroups *groups)
{
    float top = 0.0f;
    for (int32_t i = 0; i < atoms->n_home; i++) {
        const float square = vec_dot(atoms->velocity[i], atoms->velocity[i]);
        if (square > top && leader_of(groups, atoms->id[i]) == atoms->id[i])
            top = square;
    }
    return sqrtf(top);
}

void extents_share(Extent *extents, Ranks *ranks, const LocalAtoms *atoms, const Tiling *tiling,
                   const UpdateGroups *groups)
{
    const Extent mine = {atoms->n_home, top_speed_nm_ps(atoms, groups),
                         slabs_around(atoms, tiling, ranks_index(ranks))};
    ranks_share(ranks, &mine, sizeof mine, extents);
}

void extents_to_bricks(const Extent *extents, Box box, const Setup *setup, MeshSplit *split)
{
    double speed_nm_ps = LEAST_SPEED_NM_PS, heights_nm[3];
    for (int r = 0; r < split->n_ranks; r++)
        speed_nm_ps = fmax(speed_nm_ps, SPEED_MARGIN * extents[r].top_speed_nm_ps);
    const double margin_nm = TURN_NM + speed_nm_ps * setup->params->dt_ps * setup->list.search_interval;
    box_heights(box, heights_nm);

    GridBox *bricks = NEW(GridBox, split->n_ranks);
    for (int r = 0; r < split->n_ranks; r++) {
        const Slabs *slabs = &extents[r].slabs;
        double low[3], high[3];
        for (int d = 0; d < 3; d++) {
            const double reach = slabs->half_width[d] / UNITS_PER_BOX + margin_nm / heights_nm[d];
            low[d] = slabs->middle[d] / UNITS_PER_BOX - reach;
            high[d] = slabs->middle[d] / UNITS_PER_BOX + reach;
        }
        if (extents[r].n_atoms > 0)
            bricks[r] = mesh_split_brick(split, low, high);
    }
    mesh_split_set_bricks(split, bricks);
    free(bricks);
}
