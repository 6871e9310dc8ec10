/* The grid of domains: equal cells along the box vectors, one for each rank, with the last dimension fastest. */
#pragma once
#include "model/setup.h"

typedef struct {
    int n[3];
} Cells;

/* The grid whose busiest rank holds and imports the fewest atoms. Where `wish` is not zero, it is kept. */
Status cells_choose(Cells *cells, int n_ranks, const int wish[3], const Setup *setup, const State *state, Error *err);

static inline uint32_t coordinate(Position p, int dimension)
{
    return dimension == 0 ? p.a : dimension == 1 ? p.b : p.c;
}

static inline int cells_owner(Cells cells, Position p)
{
    int rank = 0;
    for (int d = 0; d < 3; d++)
        rank = rank * cells.n[d] + (int)(((uint64_t)coordinate(p, d) * (uint64_t)cells.n[d]) >> 32);
    return rank;
}

static inline int cells_place(Cells cells, int rank, int dimension)
{
    for (int d = 2; d > dimension; d--)
        rank /= cells.n[d];
    return rank % cells.n[dimension];
}

static inline uint32_t cells_centre(Cells cells, int rank, int dimension)
{
    return wrapped_fraction((cells_place(cells, rank, dimension) + 0.5) / cells.n[dimension]);
}
