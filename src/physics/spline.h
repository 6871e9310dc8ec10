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

/* From the n - 1 weights of a spline to the n of the next order. */
FORMULA void spline_raise(int n, float t, float *weight)
{
    const float scale = 1.0f / (float)(n - 1);
    UNROLL
    for (int k = n - 1; k >= 0; k--) {
        const float rising = k > 0 ? (t + (float)(n - 1 - k)) * weight[k - 1] : 0.0f;
        const float falling = k < n - 1 ? ((float)(k + 1) - t) * weight[k] : 0.0f;
        weight[k] = scale * (k == 0 ? falling : k == n - 1 ? rising : rising + falling);
    }
}

/* From the n - 1 weights of a spline to the n slopes of the next order. The two may be one array. */
FORMULA void spline_slopes(int n, const float *weight, float *slope)
{
    UNROLL
    for (int k = n - 1; k >= 0; k--)
        slope[k] = k == 0 ? -weight[0] : k == n - 1 ? weight[k - 1] : weight[k - 1] - weight[k];
}

/* The `order` weights, and their slopes by the fraction t. `order` is a constant; `sharpening` is MeshParams'.
 *
 * The window is the B-spline plus `sharpening` times its second derivative (Blu, Thevenaz and Unser, IEEE Trans. Image
 * Process. 10, 1069). Its transform then has a zero among the strongest aliases, which halves the error of a mesh. */
FORMULA void spline(int order, float sharpening, float t, float *weight, float *slope)
{
    float second[MAX_SPLINE_ORDER] = {0}, third[MAX_SPLINE_ORDER] = {0}; /* derivatives */
    weight[0] = 1.0f;
    UNROLL
    for (int n = 2; n <= order; n++) {
        if (n == order - 2)
            spline_slopes(n, weight, third);
        if (n == order - 1) {
            spline_slopes(n, weight, second);
            spline_slopes(n, third, third);
        }
        if (n == order) {
            spline_slopes(n, weight, slope);
            spline_slopes(n, second, second);
            spline_slopes(n, third, third);
        }
        spline_raise(n, t, weight);
    }
    UNROLL
    for (int k = 0; k < order; k++) {
        weight[k] += sharpening * second[k];
        slope[k] += sharpening * third[k];
    }
}
