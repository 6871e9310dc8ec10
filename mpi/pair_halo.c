/* The halo for pair forces. docs/decomposition.md has the argument for "exactly once". */
#include "mpi/pair_halo.h"

#include "base/memory.h"

#include <stdlib.h>

/* The lists measure distances in float, and must not find a pair that the halo has left out. */
#define ROUNDING_NM 1e-4

/* What is the same for all pairs of ranks. */
typedef struct {
    const Tiling *tiling;
    double nm_per_unit[3]; /* across the faces of each dimension */
    double slant[3];       /* |cosine| between the faces of the two other dimensions */
    double reach_nm;
} Geometry;

static Geometry geometry_of(const Tiling *tiling, Box box, double reach_nm)
{
    double h[3];
    box_heights(box, h);
    const Box r = box_inverse(box);
    return (Geometry){.tiling = tiling,
                      .nm_per_unit = {h[0] / UNITS_PER_BOX, h[1] / UNITS_PER_BOX, h[2] / UNITS_PER_BOX},
                      .slant = {fabs(r.cy * r.cz) * h[1] * h[2], fabs(r.cx * r.cz) * h[0] * h[2],
                                fabs(r.bx * r.by + r.cx * r.cy) * h[0] * h[1]},
                      .reach_nm = reach_nm + ROUNDING_NM};
}

/* True for every point within reach of the slabs' intersection, and for few others. A separation s crosses the gap g_d
 * along each unit normal n_d, so by Cauchy-Schwarz |s| |sum +-g_d n_d| >= sum g_d^2. In a rectangular box this is the
 * exact distance. */
static inline bool within_reach(const Geometry *geometry, const Slabs *slabs, Position p)
{
    double g[3];
    UNROLL
    for (int d = 0; d < 3; d++) {
        const double outside = fabs((double)(int32_t)(coordinate(p, d) - slabs->middle[d])) - slabs->half_width[d];
        g[d] = MAX(outside, 0.0) * geometry->nm_per_unit[d];
        if (g[d] > geometry->reach_nm)
            return false;
    }
    const double *slant = geometry->slant, squares = g[0] * g[0] + g[1] * g[1] + g[2] * g[2];
    const double crossed = 2.0 * (slant[0] * g[1] * g[2] + slant[1] * g[0] * g[2] + slant[2] * g[0] * g[1]);
    return squares * squares <= geometry->reach_nm * geometry->reach_nm * (squares + crossed);
}

static bool slabs_within_reach(const Geometry *geometry, const Slabs *a, Slabs b)
{
    for (int d = 0; d < 3; d++)
        b.half_width[d] += a->half_width[d];
    return within_reach(geometry, &b, (Position){a->middle[0], a->middle[1], a->middle[2]});
}

/* Two cells that fill dimension d touch at two faces. Each may read the other's lower half if every pair has exactly
 * one atom in a lower half: if the lower halves are out of each other's reach, and so are the upper ones. */
static bool faces_are_apart(const Geometry *geometry, const Slabs *a, const Slabs *b, int d)
{
    const double wider = fmax(a->half_width[d], b->half_width[d]);
    const double between_middles = fabs((double)(int32_t)(a->middle[d] - b->middle[d]));
    return (between_middles - wider) * geometry->nm_per_unit[d] > geometry->reach_nm;
}

enum { SHARE_ALL = -1, SHARE_NONE = -2 };

/* What `reader` imports of the atoms of `owner` that it can reach: all, none, or else those in the lower half of the
 * owner's extent along the dimension returned. With the ranks swapped, all and none swap and a dimension stays. */
static int share_of(const Geometry *geometry, const Extent *extents, int reader, int owner)
{
    const Tiling *tiling = geometry->tiling;
    int offset[3];
    for (int d = 0; d < 3; d++) {
        offset[d] = (tiling_place(tiling, owner, d) - tiling_place(tiling, reader, d) + tiling->n[d]) % tiling->n[d];
        if (offset[d] != 0 && 2 * offset[d] != tiling->n[d])
            return 2 * offset[d] < tiling->n[d] ? SHARE_ALL : SHARE_NONE;
    }
    for (int d = 0; d < 3; d++)
        if (offset[d] != 0 && tiling->n[d] == 2 &&
            faces_are_apart(geometry, &extents[reader].slabs, &extents[owner].slabs, d))
            return d;
    /* By parity, so that every rank reads about half of its opposites. */
    return (reader < owner) == ((reader + owner) % 2 == 1) ? SHARE_ALL : SHARE_NONE;
}

static void select_for(int reader, int rank, const Geometry *geometry, const Extent *extents, Local *local)
{
    if (reader == rank || extents[reader].n_atoms == 0 || extents[rank].n_atoms == 0)
        return;
    const Slabs mine = extents[rank].slabs, theirs = extents[reader].slabs;
    const int share = share_of(geometry, extents, reader, rank);
    if (share == SHARE_NONE || !slabs_within_reach(geometry, &mine, theirs))
        return;
    for (int32_t i = 0; i < local->atoms.n_home; i++) {
        const Position p = local->atoms.position[i];
        if (within_reach(geometry, &theirs, p) &&
            (share == SHARE_ALL || (int32_t)(coordinate(p, share) - mine.middle[share]) < 0))
            local_add_send(local, i);
    }
}

void pair_halo_select(Ranks *ranks, Local *local, Route *route, const Tiling *tiling, const Extent *extents, Box box,
                      double reach_nm)
{
    const Geometry geometry = geometry_of(tiling, box, reach_nm);
    int *n_sent = NEW(int, ranks_count(ranks));
    for (int reader = 0; reader < ranks_count(ranks); reader++) {
        const int32_t before = local->atoms.n_send;
        select_for(reader, ranks_index(ranks), &geometry, extents, local);
        n_sent[reader] = local->atoms.n_send - before;
    }
    route_add_legs(route, ranks, n_sent);
    free(n_sent);
}
