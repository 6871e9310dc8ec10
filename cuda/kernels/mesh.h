/* The kernels of PME. A block spreads or gathers the charged home atoms that were in one tile at the last search. */
#pragma once
#include "atoms.h"
#include "physics/mesh.h"
#include "physics/spline.h"

#ifndef TILE_A
#define TILE_A 4
#endif
#ifndef TILE_B
#define TILE_B 4
#endif
#ifndef TILE_WARPS
#define TILE_WARPS 4
#endif
#define TILE_POINTS(dimension) ((dimension) == 0 ? TILE_A : (dimension) == 1 ? TILE_B : 8)
enum { TILE_THREADS = TILE_WARPS * WARP_SIZE, N_SPLINE_ORDERS = MAX_SPLINE_ORDER - MIN_SPLINE_ORDER + 1 };

FORMULA int tiles_along(const int size[3], int dimension)
{
    return (size[dimension] + TILE_POINTS(dimension) - 1) / TILE_POINTS(dimension);
}

FORMULA int count_tiles(const int size[3])
{
    return tiles_along(size, 0) * tiles_along(size, 1) * tiles_along(size, 2);
}

typedef struct {
    int size[3];
    float sharpening;
    const int32_t *tile_start, *members; /* the slots of tile t are members[tile_start[t] .. tile_start[t + 1]) */
    const Site *site;
    Force *force;
    const Geometry *geometry;
    float *grid;         /* of charge to spread, of potential to gather */
    float charge_quanta; /* integer steps in a unit of charge; no charge has more than 2^22 */
} TileArgs;

EXPORTED const Kernel spread_kernels[N_SPLINE_ORDERS], gather_kernels[N_SPLINE_ORDERS];

typedef struct {
    MeshParams mesh;
    const float *table;
    const Geometry *geometry;
    size_t n_waves;
    float *influence;
    float *waves;       /* complex */
    float *charge_grid; /* cleared for the next step; has room for 2 n_waves */
    Sums *sums;
} SolveArgs;

EXPORTED const Kernel tabulate_influence_kernel, solve_kernels[2]; /* without and with energy */
