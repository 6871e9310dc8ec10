/* The grid of domains, one for each rank, with the last dimension fastest. The box is cut along a into layers, each
 * layer along b into columns, and each column along c, so that the cuts of neighbours are staggered. */
#pragma once
#include "model/setup.h"

typedef struct {
    int n[3];
    uint32_t *low[3]; /* where each layer, column and cell starts; the first of its parent starts at 0 */
} Tiling;

/* The grid with the least halo, in equal cells. Where `wish` is not zero, it is kept. */
Status tiling_choose(Tiling *tiling, int n_ranks, const int wish[3], const Setup *setup, const State *state,
                     Error *err);
void tiling_make_even(Tiling *tiling);
void tiling_destroy(Tiling *tiling);
uint32_t tiling_centre(const Tiling *tiling, int rank, int dimension);

static inline uint32_t coordinate(Position p, int dimension)
{
    return dimension == 0 ? p.a : dimension == 1 ? p.b : p.c;
}

/* The number of parts that the first `depth` dimensions make. */
static inline int tiling_count(const Tiling *tiling, int depth)
{
    int count = 1;
    for (int d = 0; d < depth; d++)
        count *= tiling->n[d];
    return count;
}

/* Which of those parts holds p. */
static inline int tiling_part(const Tiling *tiling, Position p, int depth)
{
    int part = 0;
    for (int d = 0; d < depth; d++) {
        const int first = part *= tiling->n[d];
        for (int k = 1; k < tiling->n[d]; k++)
            part += coordinate(p, d) >= tiling->low[d][first + k];
    }
    return part;
}

static inline int tiling_owner(const Tiling *tiling, Position p)
{
    return tiling_part(tiling, p, 3);
}

static inline int tiling_place(const Tiling *tiling, int rank, int dimension)
{
    for (int d = 2; d > dimension; d--)
        rank /= tiling->n[d];
    return rank % tiling->n[dimension];
}
