/* Points sorted into columns along z, which are cut into thin cells. */
#pragma once
#include "base/vector.h"

#include <stddef.h>

typedef struct {
    Vec3 low, high;
} Bounds;

typedef struct {
    Vec3 corner;
    float width_nm, height_nm; /* of a cell */
    int nx, ny, nz;
    int32_t *start; /* of each cell, and of one more, in `order`; z runs fastest */
    int32_t *order; /* the points by cell, and within one as they came */
    int32_t *cell_of_point;
    size_t start_capacity, order_capacity, cell_capacity;
} Cells;

/* All zero for no points. */
Bounds bounds_of(const Vec3 *points, int32_t n);

/* Cells are larger than asked if they would far outnumber the points. */
void cells_sort(Cells *cells, const Vec3 *points, int32_t n, float width_nm, float height_nm);
void cells_destroy(Cells *cells);

/* Along one axis, the cell nearest to a point that lies `offset` cells from the corner. */
static inline int nearest_cell(float offset, int n_cells)
{
    const float last = (float)(n_cells - 1), above = offset > 0.0f ? offset : 0.0f;
    return (int)(above < last ? above : last);
}
