/* The choice of a grid of domains. */
#include "mpi/tiling.h"

#include "base/memory.h"

#include <stdlib.h>

/* Enough to see a vacuum, and few enough that the many grids of a large job are soon tried. */
enum { MOST_SAMPLED_ATOMS = 200000 };

static int32_t fullest_cell(Tiling tiling, int32_t n_atoms, const Position *position)
{
    int32_t *count = NEW(int32_t, tiling.n[0] * tiling.n[1] * tiling.n[2]), most = 0;
    for (int32_t i = 0; i < n_atoms; i += 1 + n_atoms / MOST_SAMPLED_ATOMS) {
        const int32_t n = ++count[tiling_owner(tiling, position[i])];
        most = MAX(most, n);
    }
    free(count);
    return most;
}

/* A cell with the half of its surroundings that it imports, over the cell alone. */
static double volume_with_halo(Tiling tiling, Box box, double reach_nm)
{
    double heights[3], ratio = 1.0;
    box_heights(box, heights);
    for (int d = 0; d < 3; d++)
        ratio *= fmin(tiling.n[d], 1.0 + 2.0 * reach_nm * tiling.n[d] / heights[d]);
    return 0.5 * (1.0 + ratio);
}

static bool grants(Tiling tiling, const int wish[3])
{
    for (int d = 0; d < 3; d++)
        if (wish[d] != 0 && wish[d] != tiling.n[d])
            return false;
    return true;
}

Status tiling_choose(Tiling *tiling, int n_ranks, const int wish[3], const Setup *setup, const State *state, Error *err)
{
    double least = INFINITY;
    for (int a = n_ranks; a >= 1; a--)
        for (int b = n_ranks / a; b >= 1; b--) {
            const Tiling tried = {{a, b, n_ranks / (a * b)}};
            if (a * b * tried.n[2] != n_ranks || !grants(tried, wish))
                continue;
            const double cost = fullest_cell(tried, setup->system->n_atoms, state->position) *
                                volume_with_halo(tried, state->globals.box, setup->list.outer_nm);
            if (cost < least) {
                least = cost;
                *tiling = tried;
            }
        }
    if (isfinite(least))
        return OK;
    error_cause(err, NO_ORIGIN, "-dd %d %d %d does not give one domain to each of the %d rank%s", wish[0], wish[1],
                wish[2], n_ranks, n_ranks == 1 ? "" : "s");
    error_cure(err, "make the product of the three numbers %d, or leave -dd out", n_ranks);
    return BAD_INPUT;
}
