/* A sharpened spline keeps the charge, has the slopes of its weights, and has the transform that the mesh assumes. */
#include "model/spline_aliases.h"
#include "physics/spline.h"
#include "physics/units.h"
#include "tests/support/expect.h"

enum { N_PLACES = 512 };

typedef struct {
    float weight[MAX_SPLINE_ORDER], slope[MAX_SPLINE_ORDER];
} Weights;

static Weights weights_at(Window window, double t)
{
    Weights w = {{0}, {0}};
    if (window.order == 4)
        spline(4, (float)window.sharpening, (float)t, w.weight, w.slope);
    else if (window.order == 5)
        spline(5, (float)window.sharpening, (float)t, w.weight, w.slope);
    else
        spline(6, (float)window.sharpening, (float)t, w.weight, w.slope);
    return w;
}

static double transform_at(Window window, double turns)
{
    double sum = 0.0;
    for (int i = 0; i < N_PLACES; i++) {
        const double t = (i + 0.5) / N_PLACES;
        const Weights w = weights_at(window, t);
        for (int k = 0; k < window.order; k++)
            sum += w.weight[k] * cos(2.0 * PI * turns * (k + 1 - t - 0.5 * window.order)) / N_PLACES;
    }
    return sum;
}

static void check(Window window)
{
    const double h = 1.0 / 256;
    for (int i = 1; i < 16; i++) {
        const double t = i / 16.0;
        const Weights here = weights_at(window, t), before = weights_at(window, t - h),
                      after = weights_at(window, t + h);
        double sum = 0.0;
        for (int k = 0; k < window.order; k++) {
            sum += here.weight[k];
            EXPECT_NEAR(here.slope[k], (after.weight[k] - before.weight[k]) / (2.0 * h), 5e-5, "order %d",
                        window.order);
        }
        EXPECT_NEAR(sum, 1.0, 3e-7, "order %d", window.order);
    }
    for (int i = 0; i <= 5; i++) {
        const double x = 0.1 * i, sign = window.order % 2 ? -1.0 : 1.0;
        const Aliases aliases = spline_aliases(window, x);
        EXPECT_NEAR(transform_at(window, x), aliases.own, 1e-6, "order %d at %g", window.order, x);
        EXPECT_NEAR(transform_at(window, x - 1.0), sign * aliases.own * aliases.below[0], 1e-6, "order %d at %g",
                    window.order, x);
        EXPECT_NEAR(transform_at(window, x + 2.0), aliases.own * aliases.above[1], 1e-6, "order %d at %g", window.order,
                    x);
    }
}

int main(void)
{
    for (int order = MIN_SPLINE_ORDER; order <= MAX_SPLINE_ORDER; order++) {
        check((Window){order, 0.0});
        check((Window){order, 0.04});
    }
    return test_result();
}
