/* The halo for pair forces. docs/decomposition.md has the argument for "exactly once". */
#include "mpi/pair_halo.h"

#include "base/memory.h"

#include <stdlib.h>

/* The lists measure distances in float, and must not find a pair that the halo has left out. */
#define ROUNDING_NM 1e-4

/* Where a rank's home atoms lie, in units of Position from the centre of its cell. low > high if it has none. */
struct Extent {
    int32_t low[3], high[3];
};

/* What is the same for all pairs of ranks. */
typedef struct {
    Tiling tiling;
    double nm_per_unit[3]; /* across the faces of each dimension */
    double slant[3];       /* |cosine| between the faces of the two other dimensions */
    double reach_nm;
} Geometry;

/* An extent as a periodic slab in each dimension. */
typedef struct {
    uint32_t middle[3];
    double half_width[3];
} Slabs;

PairHalo pair_halo_create(Ranks *ranks)
{
    return (PairHalo){
        .ranks = ranks, .n_sent = NEW(int, ranks_count(ranks)), .extents = NEW(Extent, ranks_count(ranks))};
}

void pair_halo_destroy(PairHalo *halo)
{
    free(halo->n_sent);
    free(halo->extents);
}

static Geometry geometry_of(Tiling tiling, Box box, const Setup *setup)
{
    double h[3];
    box_heights(box, h);
    const Box r = box_inverse(box);
    return (Geometry){.tiling = tiling,
                      .nm_per_unit = {h[0] / UNITS_PER_BOX, h[1] / UNITS_PER_BOX, h[2] / UNITS_PER_BOX},
                      .slant = {fabs(r.cy * r.cz) * h[1] * h[2], fabs(r.cx * r.cz) * h[0] * h[2],
                                fabs(r.bx * r.by + r.cx * r.cy) * h[0] * h[1]},
                      .reach_nm = setup->list.outer_nm + ROUNDING_NM};
}

static Extent extent_of(const LocalAtoms *atoms, Tiling tiling, int rank)
{
    Extent extent;
    for (int d = 0; d < 3; d++) {
        const uint32_t centre = tiling_centre(tiling, rank, d);
        int32_t low = INT32_MAX, high = INT32_MIN;
        for (int32_t i = 0; i < atoms->n_home; i++) {
            const int32_t offset = (int32_t)(coordinate(atoms->position[i], d) - centre);
            low = MIN(low, offset);
            high = MAX(high, offset);
        }
        extent.low[d] = low;
        extent.high[d] = high;
    }
    return extent;
}

static bool is_empty(const Extent *extent)
{
    return extent->low[0] > extent->high[0];
}

static Slabs slabs_of(const Extent *extent, Tiling tiling, int rank)
{
    Slabs slabs;
    for (int d = 0; d < 3; d++) {
        const int64_t low = extent->low[d], high = extent->high[d];
        slabs.middle[d] = tiling_centre(tiling, rank, d) + (uint32_t)((low + high) / 2);
        slabs.half_width[d] = 0.5 * (double)(high - low) + 1.0;
    }
    return slabs;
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

/* Two cells that fill dimension d touch at two faces. Each may take one face if no atom read at the one is within
 * reach of an atom read at the other, for both ranks would compute that pair. */
static bool faces_are_apart(const Geometry *geometry, const Extent *a, const Extent *b, int d)
{
    const double half_cell = 0.25 * UNITS_PER_BOX;
    const double furthest = fmax(-(double)MIN(a->low[d], b->low[d]), (double)MAX(a->high[d], b->high[d]));
    const double sticking_out = fmax(0.0, furthest - half_cell);
    return 2.0 * (half_cell - sticking_out) * geometry->nm_per_unit[d] > 2.0 * geometry->reach_nm;
}

enum { SHARE_ALL = -1, SHARE_NONE = -2 };

/* What `reader` imports of the atoms of `owner` that it can reach: all, none, or else those in the lower half of the
 * owner's cell along the dimension returned. With the ranks swapped, all and none swap and a dimension stays. */
static int share_of(const Geometry *geometry, const Extent *extents, int reader, int owner)
{
    const Tiling tiling = geometry->tiling;
    int offset[3];
    for (int d = 0; d < 3; d++) {
        offset[d] = (tiling_place(tiling, owner, d) - tiling_place(tiling, reader, d) + tiling.n[d]) % tiling.n[d];
        if (offset[d] != 0 && 2 * offset[d] != tiling.n[d])
            return 2 * offset[d] < tiling.n[d] ? SHARE_ALL : SHARE_NONE;
    }
    for (int d = 0; d < 3; d++)
        if (offset[d] != 0 && tiling.n[d] == 2 && faces_are_apart(geometry, &extents[reader], &extents[owner], d))
            return d;
    /* By parity, so that every rank reads about half of its opposites. */
    return (reader < owner) == ((reader + owner) % 2 == 1) ? SHARE_ALL : SHARE_NONE;
}

static void select_for(int reader, int rank, const Geometry *geometry, const Extent *extents, Local *local)
{
    if (reader == rank || is_empty(&extents[reader]) || is_empty(&extents[rank]))
        return;
    const Slabs mine = slabs_of(&extents[rank], geometry->tiling, rank);
    const Slabs theirs = slabs_of(&extents[reader], geometry->tiling, reader);
    const int share = share_of(geometry, extents, reader, rank);
    if (share == SHARE_NONE || !slabs_within_reach(geometry, &mine, theirs))
        return;
    const uint32_t centre = share == SHARE_ALL ? 0 : tiling_centre(geometry->tiling, rank, share);
    for (int32_t i = 0; i < local->atoms.n_home; i++) {
        const Position p = local->atoms.position[i];
        if (within_reach(geometry, &theirs, p) && (share == SHARE_ALL || (int32_t)(coordinate(p, share) - centre) < 0))
            local_add_send(local, i);
    }
}

void pair_halo_select(PairHalo *halo, Local *local, Route *route, Tiling tiling, Box box, const Setup *setup)
{
    Ranks *ranks = halo->ranks;
    const int rank = ranks_index(ranks);
    const Extent mine = extent_of(&local->atoms, tiling, rank);
    ranks_share(ranks, &mine, sizeof mine, halo->extents);

    const Geometry geometry = geometry_of(tiling, box, setup);
    for (int reader = 0; reader < ranks_count(ranks); reader++) {
        const int32_t before = local->atoms.n_send;
        select_for(reader, rank, &geometry, halo->extents, local);
        halo->n_sent[reader] = local->atoms.n_send - before;
    }
    route_add_legs(route, ranks, halo->n_sent);
}
