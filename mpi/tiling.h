/* The grid of domains: equal cells along the box vectors, one for each rank, with the last dimension fastest. */
#pragma once
#include "model/setup.h"

typedef struct {
    int n[3];
} Tiling;

/* The grid whose busiest rank holds and imports the fewest atoms. Where `wish` is not zero, it is kept. */
Status tiling_choose(Tiling *tiling, int n_ranks, const int wish[3], const Setup *setup, const State *state,
                     Error *err);

static inline uint32_t coordinate(Position p, int dimension)
{
    return dimension == 0 ? p.a : dimension == 1 ? p.b : p.c;
}

static inline int tiling_owner(Tiling tiling, Position p)
{
    int rank = 0;
    for (int d = 0; d < 3; d++)
        rank = rank * tiling.n[d] + (int)(((uint64_t)coordinate(p, d) * (uint64_t)tiling.n[d]) >> 32);
    return rank;
}

static inline int tiling_place(Tiling tiling, int rank, int dimension)
{
    for (int d = 2; d > dimension; d--)
        rank /= tiling.n[d];
    return rank % tiling.n[dimension];
}

static inline uint32_t tiling_centre(Tiling tiling, int rank, int dimension)
{
    return wrapped_fraction((tiling_place(tiling, rank, dimension) + 0.5) / tiling.n[dimension]);
}
