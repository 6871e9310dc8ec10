/* What the searches through the brick of position_to_nm share. */
#pragma once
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
