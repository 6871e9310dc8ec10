/* Which rank owns a place, and which ranks read an atom there (docs/decomposition.md). */
#pragma once
#include "physics/position.h"

FORMULA uint32_t coordinate(Position p, int dimension)
{
    return dimension == 0 ? p.a : dimension == 1 ? p.b : p.c;
}

/* Which of so many equal parts of a box vector holds p. */
FORMULA int32_t part_along(Position p, int dimension, int32_t n_parts)
{
    return (int32_t)((uint64_t)coordinate(p, dimension) * (uint32_t)n_parts >> 32);
}

/* The box is cut along a into layers, each layer along b into columns, and each column along c into cells. */
typedef struct {
    int n[3];
    uint32_t *low[3]; /* where each layer, column and cell starts; the first of its parent starts at 0 */
} Tiling;

/* Which of the parts that the first `depth` dimensions make holds p. */
FORMULA int tiling_part(const Tiling *tiling, Position p, int depth)
{
    int part = 0;
    for (int d = 0; d < depth; d++) {
        const int first = part *= tiling->n[d];
        for (int k = 1; k < tiling->n[d]; k++)
            part += coordinate(p, d) >= tiling->low[d][first + k];
    }
    return part;
}

FORMULA int tiling_owner(const Tiling *tiling, Position p)
{
    return tiling_part(tiling, p, 3);
}

/* A periodic slab in each dimension, in units of Position. */
typedef struct {
    uint32_t middle[3];
    double half_width[3];
} Slabs;

/* How far some atoms stick out from a centre, and how fast they are. Zeros hold no atom, and maxima join two. */
enum { LIMIT_ABOVE = 0, LIMIT_BELOW = 3, LIMIT_SPEED = 6, N_LIMITS };
typedef struct {
    uint32_t most[N_LIMITS];
} Limits;

#define HALF_BOX 0x80000000u
#define SPEED_UNITS_PER_NM_PS 1024.0f

FORMULA Limits limits_of(Position centre, Position p, Vec3 velocity)
{
    const uint32_t a = p.a - centre.a + HALF_BOX, b = p.b - centre.b + HALF_BOX, c = p.c - centre.c + HALF_BOX;
    const float speed = fminf(sqrtf(vec_dot(velocity, velocity)) * SPEED_UNITS_PER_NM_PS, 1e9f);
    const Limits limits = {{a, b, c, ~a, ~b, ~c, (uint32_t)speed}};
    return limits;
}

/* A distance in a box. */
typedef struct {
    double nm;
    double nm_per_unit[3]; /* across the faces of each dimension */
    double slant[3];       /* |cosine| between the faces of the two other dimensions */
} Reach;

/* True for every point within reach of the slabs' intersection, and for few others. A separation s crosses the gap g_d
 * along each unit normal n_d, so by Cauchy-Schwarz |s| |sum +-g_d n_d| >= sum g_d^2. In a rectangular box this is the
 * exact distance. */
FORMULA bool within_reach(const Reach *reach, const Slabs *slabs, Position p)
{
    double g[3];
    UNROLL
    for (int d = 0; d < 3; d++) {
        const double outside = fabs((double)(int32_t)(coordinate(p, d) - slabs->middle[d])) - slabs->half_width[d];
        g[d] = (outside > 0.0 ? outside : 0.0) * reach->nm_per_unit[d];
        if (g[d] > reach->nm)
            return false;
    }
    const double *slant = reach->slant, squares = g[0] * g[0] + g[1] * g[1] + g[2] * g[2];
    const double crossed = 2.0 * (slant[0] * g[1] * g[2] + slant[1] * g[0] * g[2] + slant[2] * g[0] * g[1]);
    return squares * squares <= reach->nm * reach->nm * (squares + crossed);
}

enum { SHARE_ALL = -1, SHARE_NONE = -2 };

/* Another rank, as one that reads this rank's atoms for their pair forces. */
typedef struct {
    Slabs slabs;
    int share;       /* of the atoms that it can reach: all, none, or else a dimension, */
    uint32_t middle; /* along which it reads those below this */
} Reader;

FORMULA bool reads(const Reach *reach, const Reader *reader, Position p)
{
    return reader->share != SHARE_NONE && within_reach(reach, &reader->slabs, p) &&
           (reader->share == SHARE_ALL || (int32_t)(coordinate(p, reader->share) - reader->middle) < 0);
}
