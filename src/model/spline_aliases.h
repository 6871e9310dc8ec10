/* What spreading with a spline does to a wave along one axis.
 *
 * A wave of x turns a grid cell cannot be told from its aliases x + m. Their amplitudes are given relative to its own.
 */
#pragma once

typedef struct {
    int order;
    double sharpening; /* see physics/spline.h */
} Window;

enum { N_NEAR_ALIASES = 4 };

typedef struct {
    double own;                                          /* the spline's transform at x */
    double below[N_NEAR_ALIASES], above[N_NEAR_ALIASES]; /* for m = -1, -2, ... and 1, 2, ... */
    double sum, power;                                   /* of the amplitudes and of their squares, over all m */
    double mean, variance;                               /* of m, weighted with the squares */
} Aliases;

/* For |x| <= 1/2. */
Aliases spline_aliases(Window window, double x);

/* The wave at place i of a transform of n points. */
static inline int signed_index(int i, int n)
{
    return 2 * i <= n ? i : i - n;
}
