#include "model/spline_aliases.h"

#include "physics/units.h"

#include <math.h>

enum { N_ALIASES = 64 }; /* on either side */

static double whole_power(double base, int exponent)
{
    double product = 1.0;
    for (int k = 0; k < exponent; k++)
        product *= base;
    return product;
}

static double sharpened(Window window, double x)
{
    return 1.0 - 4.0 * PI * PI * window.sharpening * x * x;
}

Aliases spline_aliases(Window window, double x)
{
    const double sinc = x == 0.0 ? 1.0 : sin(PI * x) / (PI * x), scale = 1.0 / sharpened(window, x);
    Aliases aliases = {.own = whole_power(sinc, window.order) * sharpened(window, x), .sum = 1.0, .power = 1.0};
    double first = 0.0, second = 0.0;
    for (int m = 1; m <= N_ALIASES; m++) {
        const double below = whole_power(x / (x - m), window.order) * sharpened(window, x - m) * scale;
        const double above = whole_power(x / (x + m), window.order) * sharpened(window, x + m) * scale;
        if (m <= N_NEAR_ALIASES) {
            aliases.below[m - 1] = below;
            aliases.above[m - 1] = above;
        }
        aliases.sum += below + above;
        aliases.power += below * below + above * above;
        first += m * (above * above - below * below);
        second += m * m * (above * above + below * below);
    }
    aliases.mean = first / aliases.power;
    aliases.variance = second / aliases.power - aliases.mean * aliases.mean;
    return aliases;
}
