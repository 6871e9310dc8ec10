/* A counting sort of points into cells. */
#include "cpu/cells.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_CELLS_A_POINT = 8, CELLS_FOR_FREE = 1 << 15 };

Bounds bounds_of(const Vec3 *points, int32_t n)
{
    if (n == 0)
        return (Bounds){0};
    Bounds b = {points[0], points[0]};
    for (int32_t i = 1; i < n; i++) {
        const Vec3 p = points[i];
        b.low = vec3(MIN(b.low.x, p.x), MIN(b.low.y, p.y), MIN(b.low.z, p.z));
        b.high = vec3(MAX(b.high.x, p.x), MAX(b.high.y, p.y), MAX(b.high.z, p.z));
    }
    return b;
}

static void lay_out(Cells *cells, Bounds bounds, int32_t n_points, float width_nm, float height_nm)
{
    const Vec3 extent = vec_sub(bounds.high, bounds.low);
    const double most = fmin((double)MOST_CELLS_A_POINT * n_points + CELLS_FOR_FREE, INT32_MAX / 2);
    while ((extent.x / width_nm + 1.0) * (extent.y / width_nm + 1.0) * (extent.z / height_nm + 1.0) > most) {
        width_nm *= 1.125f;
        height_nm *= 1.25f;
    }
    cells->corner = bounds.low;
    cells->width_nm = width_nm;
    cells->height_nm = height_nm;
    cells->nx = (int)(extent.x / width_nm) + 1;
    cells->ny = (int)(extent.y / width_nm) + 1;
    cells->nz = (int)(extent.z / height_nm) + 1;
}

void cells_sort(Cells *cells, const Vec3 *points, int32_t n, float width_nm, float height_nm)
{
    lay_out(cells, bounds_of(points, n), n, width_nm, height_nm);
    const int32_t n_cells = cells->nx * cells->ny * cells->nz;
    RESERVE(cells->start, cells->start_capacity, n_cells + 1);
    RESERVE(cells->order, cells->order_capacity, n);
    RESERVE(cells->cell_of_point, cells->cell_capacity, n);
    memset(cells->start, 0, (size_t)(n_cells + 1) * sizeof *cells->start);

    const float per_width = 1.0f / cells->width_nm, per_height = 1.0f / cells->height_nm;
    for (int32_t i = 0; i < n; i++) {
        const Vec3 p = vec_sub(points[i], cells->corner);
        const int column =
            nearest_cell(p.x * per_width, cells->nx) * cells->ny + nearest_cell(p.y * per_width, cells->ny);
        cells->cell_of_point[i] = column * cells->nz + nearest_cell(p.z * per_height, cells->nz);
        cells->start[cells->cell_of_point[i]]++;
    }
    for (int32_t cell = 0; cell < n_cells; cell++)
        cells->start[cell + 1] += cells->start[cell];
    for (int32_t i = n - 1; i >= 0; i--)
        cells->order[--cells->start[cells->cell_of_point[i]]] = i;
}

void cells_destroy(Cells *cells)
{
    free(cells->start);
    free(cells->order);
    free(cells->cell_of_point);
}
