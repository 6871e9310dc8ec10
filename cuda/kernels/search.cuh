/* What the searches through the brick of position_to_nm share. */
#pragma once
#include "sort.h"
#include "warp.cuh"

/* The brick is rounded to floats. */
DEVICE float radius_in_brick(float radius_nm, const Triangle &box)
{
    return radius_nm + 5e-7f * fmaxf(box.ax, fmaxf(box.by, box.cz));
}

/* With this lane's own. */
DEVICE int sum_up_to_lane(int n)
{
    UNROLL
    for (int distance = 1; distance < WARP_SIZE; distance *= 2) {
        const int before = __shfl_up_sync(ALL_LANES, n, distance);
        n += lane_index() >= distance ? before : 0;
    }
    return n;
}

/* Calls visit(at) with each image of `origin` from which the bounds low and high come within reach of the brick. */
template <class Visit>
DEVICE void for_each_image(const Triangle &box, const Vec3 &origin, const Vec3 &low, const Vec3 &high, float reach,
                           Visit visit)
{
    const auto images = [&](float at, float from, float to, float length, auto take) {
        for (int k = floorf((at + from - reach) / length); k * length <= at + to + reach; k++)
            take(float(-k));
    };
    images(origin.z, low.z, high.z, box.cz, [&](float c) {
        const Vec3 layer = vec_add_scaled(origin, c, vec3(box.cx, box.cy, box.cz));
        images(layer.y, low.y, high.y, box.by, [&](float b) {
            const Vec3 row = vec_add_scaled(layer, b, vec3(box.bx, box.by, 0.0f));
            images(row.x, low.x, high.x, box.ax, [&](float n) { visit(vec3(row.x + n * box.ax, row.y, row.z)); });
        });
    });
}

/* The columns of a grid's cells that may hold an item within reach of the bounds `from` and `to`. */
struct ColumnsInReach {
    struct Items {
        int first, end;
    };

    const CellGrid &grid;
    const Triangle &box;
    Vec3 from, to;
    float reach, side_x, side_y;
    int x0, y0;
    unsigned n_rows, count;

    __device__ __forceinline__ ColumnsInReach(const CellGrid &in_grid, const Triangle &in_box, Vec3 low, Vec3 high,
                                              float within)
        : grid(in_grid), box(in_box), from(low), to(high), reach(within), side_x(box.ax / grid.n[0]),
          side_y(box.by / grid.n[1]), x0(cell_along(from.x - reach, box.ax, grid.n[0])),
          y0(cell_along(from.y - reach, box.by, grid.n[1])),
          n_rows(cell_along(to.y + reach, box.by, grid.n[1]) - y0 + 1),
          count((cell_along(to.x + reach, box.ax, grid.n[0]) - x0 + 1) * n_rows)
    {
    }

    __device__ __forceinline__ int x_of(unsigned column) const
    {
        return x0 + column / n_rows;
    }

    __device__ __forceinline__ int y_of(unsigned column) const
    {
        return y0 + column % n_rows;
    }

    /* Those of the column's cells that are within reach. */
    __device__ __forceinline__ Items items_at(const int32_t *bin_start, int x, int y) const
    {
        const float dx = fmaxf(fmaxf(x * side_x - to.x, from.x - (x + 1) * side_x), 0.0f);
        const float dy = fmaxf(fmaxf(y * side_y - to.y, from.y - (y + 1) * side_y), 0.0f);
        const float dz = sqrtf(reach * reach - dx * dx - dy * dy); /* NaN if out of reach */
        if (!(to.z + dz >= 0.0f && from.z - dz <= box.cz))
            return {0, 0};
        const int32_t *cells = bin_start + grid.first_bin + (x * grid.n[1] + y) * grid.n[2];
        return {__ldg(cells + cell_along(from.z - dz, box.cz, grid.n[2])),
                __ldg(cells + cell_along(to.z + dz, box.cz, grid.n[2]) + 1)};
    }
};
