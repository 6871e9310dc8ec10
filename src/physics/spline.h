/* Cardinal B-splines, which put a charge on the PME grid (Essmann et al., J. Chem. Phys. 103, 8577, section IV). */
#pragma once
#include "base/vector.h"

enum { MIN_SPLINE_ORDER = 4, MAX_SPLINE_ORDER = 6 };

/* An atom reaches the points cell, ..., cell + order - 1, modulo the grid. Spread and gather share this offset. */
typedef struct {
    int cell;
    float fraction;
} GridPlace;

FORMULA GridPlace grid_place(uint32_t coordinate, int n_points)
{
    const uint64_t scaled = (uint64_t)coordinate * (uint32_t)n_points;
    const GridPlace place = {(int)(scaled >> 32), (float)(uint32_t)scaled * (1.0f / 4294967296.0f)};
    return place;
}

/* The `order` weights, and their slopes by the fraction t. `order` is a constant. */
FORMULA void spline(int order, float t, float *weight, float *slope)
{
    weight[0] = 1.0f - t;
    weight[1] = t;
    UNROLL
    for (int n = 3; n <= order; n++) {
        if (n == order) {
            UNROLL
            for (int k = 0; k < order; k++)
                slope[k] = (k > 0 ? weight[k - 1] : 0.0f) - (k < order - 1 ? weight[k] : 0.0f);
        }
        const float scale = 1.0f / (float)(n - 1);
        UNROLL
        for (int k = n - 1; k >= 0; k--) {
            const float rising = k > 0 ? (t + (float)(n - 1 - k)) * weight[k - 1] : 0.0f;
            const float falling = k < n - 1 ? ((float)(k + 1) - t) * weight[k] : 0.0f;
            weight[k] = scale * (k == 0 ? falling : k == n - 1 ? rising : rising + falling);
        }
    }
}
