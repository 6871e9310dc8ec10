/* The kernels of PME. A block spreads or gathers the charged home atoms that were in one tile at the last search. */
#pragma once
#include "atoms.h"
#include "faults.h"
#include "lambda.h"
#include "legs.h"
#include "physics/mesh.h"
#include "physics/perturbed_charge.h"
#include "physics/spline.h"

enum { TILE_POINTS = 8, TILE_THREADS = 8 * WARP_SIZE, N_SPLINE_ORDERS = MAX_SPLINE_ORDER - MIN_SPLINE_ORDER + 1 };

enum { QUAD = 4 }; /* points that move at once */

/* The rank's brick of the grid, cut into tiles. */
typedef struct {
    int grid_size[3]; /* 0 without a mesh */
    int shift[3];     /* takes a cell of the grid to one of the brick, modulo grid_size */
    int last_cell[3]; /* in which an atom is still inside */
    int size[3];      /* of the array, which may be larger than the brick */
    int points[3];    /* of a tile: TILE_POINTS, or fewer along a */
    int n[3];
} Tiles;

FORMULA GridPlace place_in_brick(const Tiles *tiles, int dimension, uint32_t coordinate)
{
    GridPlace place = grid_place(coordinate, tiles->grid_size[dimension]);
    place.cell += tiles->shift[dimension];
    place.cell -= place.cell >= tiles->grid_size[dimension] ? tiles->grid_size[dimension] : 0;
    return place;
}

FORMULA int count_tiles(const Tiles *tiles)
{
    return tiles->n[0] * tiles->n[1] * tiles->n[2];
}

FORMULA float coulomb_lambda(const LambdasNow *now)
{
    return (float)now->lambdas.of[LAMBDA_COULOMB];
}

/* For the blocks after those of the tiles, in which each warp takes one perturbed atom. */
typedef struct {
    int32_t n, n_home;
    const PerturbedCharge *charges;
    const int32_t *slot_of_id;
    const LambdasNow *now;
    int n_grids;
    size_t grid_gap; /* floats from one grid to the next */
    bool measures;
    Stripes sums; /* of LambdaSums */
} PerturbedWarps;

typedef struct {
    Tiles tiles;
    float sharpening;
    const int32_t *tile_start, *members; /* the slots of tile t are members[tile_start[t] .. tile_start[t + 1]) */
    const Site *site;
    Force *force;
    const Geometry *geometry;
    float *grid;         /* of charge to spread, of potential to gather */
    float charge_quanta; /* integer steps in a unit of charge; no charge has more than 2^22 */
    float force_scale;   /* minus the weight of the forces, over UNITS_PER_BOX */
    FaultLog faults;
    const int32_t *local, *id; /* of a slot, and of a local index */
    PerturbedWarps perturbed;
} TileArgs;

/* Without and with perturbed charges. */
EXPORTED const Kernel spread_kernels[2][N_SPLINE_ORDERS], gather_kernels[2][N_SPLINE_ORDERS];

/* Some of the GridKinds. Only the fused transforms of a lone rank take two at once, and those follow one another. */
typedef struct {
    int first, n;
} Grids;

typedef struct {
    MeshParams mesh;
    int fold, size[3]; /* the grid repeats `fold` times each way, and one period of this size is transformed */
    const float *table;
    const Geometry *geometry;
    int n_planes;          /* of the slab */
    int first_row, n_rows; /* of the pencils, along b */
    size_t n_waves;        /* in the pencils */
    float *influence;
    float *charge, *potential; /* of the slab; the charge is left cleared for the next step */
    float *planes, *pencils;   /* complex; one array where one rank transforms */
    int radices[3][3];         /* whose product is the size, for the fused transforms */
    Stripes sums;
    size_t grid_gap; /* floats from one grid of the slab to the next; 0 where it has just one */
    Grids grids;
    const LambdasNow *now; /* for the weight of GRID_OF_CHANGES */
} SolveArgs;

EXPORTED const Kernel tabulate_influence_kernel, solve_kernels[2]; /* without and with energy */

/* The fused transforms: a block takes a plane of b and c there, then BLOCK_LINES lines along a there, through the
 * influence and back, and then a plane back. */
enum { MAX_RADIX = 10, MISSING_RADIX = 7, BLOCK_LINES = 16, N_PLANE_FLAVOURS = 3 };

FORMULA bool is_radix(int n)
{
    return n >= 2 && n <= MAX_RADIX && n != MISSING_RADIX;
}

/* Odd, so that a column lies in all banks of shared memory. */
FORMULA int plane_pitch(int n_points)
{
    return n_points | 1;
}

typedef struct {
    int capacity, threads;
    Kernel forward, backward;
} PlaneFlavour;

EXPORTED const PlaneFlavour plane_flavours[N_PLANE_FLAVOURS]; /* by rising capacity */
EXPORTED const Kernel solve_lines_kernels[N_GRIDS][2];        /* for one and two grids, without and with energy */

/* Where several ranks transform, cuFFT does the rows along c. The lines along b and along a have kernels that read and
 * write the buffers of the transposes, since each kernel that packs would cost the step 5 to 10 microseconds. */
typedef enum { PLANES_THERE, LINES_THERE_AND_BACK, PLANES_BACK, N_TRANSFORM_PARTS } TransformPart;

enum { LONGEST_TRAVELLING_LINE = 256, MOST_TRAVELLING_POINTS = 512 }; /* the latter in a block */

/* Where the waves with one index along the line are. */
typedef struct WIDE {
    void *first;
    uint32_t row_pitch;
} LineStop;

typedef struct {
    SolveArgs solve;
    int axis, count, in_block;
    const LineStop *from, *to;
    Legs in;
} LinesArgs;

EXPORTED const Kernel travelling_lines_kernels[N_TRANSFORM_PARTS][2]; /* without and with energy */
