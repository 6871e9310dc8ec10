/* The potentials that depend on one angle, be it a bond angle or a dihedral. */
#pragma once
#include "physics/elementary.h"
#include "physics/row.h"

typedef struct {
    float cos, sin;
} Turn;

/* Of a potential in one variable. */
typedef struct {
    float energy, slope; /* kJ/mol, and per radian or nm */
} Potential;

FORMULA Potential parabola(float k, float excess)
{
    const Potential v = {0.5f * k * excess * excess, k * excess};
    return v;
}

/* A Fourier series in the course of its summation. */
typedef struct {
    float n, cos, sin; /* the last multiplicity added, and the functions of that multiple of the angle */
    Potential sum;
} PartialSum;

FORMULA void add_next_harmonic(PartialSum *s, Turn phi, float a, float b)
{
    const float cos_n = s->cos * phi.cos - s->sin * phi.sin, sin_n = s->sin * phi.cos + s->cos * phi.sin;
    s->n += 1.0f;
    s->cos = cos_n;
    s->sin = sin_n;
    s->sum.energy += a * cos_n + b * sin_n;
    s->sum.slope += s->n * (b * cos_n - a * sin_n);
}

enum { LEAST_SERIES_QUADS = 2 }; /* up to multiplicity 3: nearly every row, and so read without a loop */

/* V = a0 + sum of a_n cos(n phi) + b_n sin(n phi). The row is a0, its number of quads, a1, b1, a2, b2, ... */
FORMULA Potential fourier_series(const float *row, Turn phi)
{
    const Quad head = row_quad(row, 0);
    Quad next = row_quad(row, 1);
    PartialSum s = {
        1.0f, phi.cos, phi.sin, {head.a + head.c * phi.cos + head.d * phi.sin, head.d * phi.cos - head.c * phi.sin}};
    for (int quad = LEAST_SERIES_QUADS;; quad++) {
        add_next_harmonic(&s, phi, next.a, next.b);
        add_next_harmonic(&s, phi, next.c, next.d);
        if (quad >= (int)head.b)
            return s.sum;
        next = row_quad(row, quad);
    }
}

/* xi - xi0, within half a turn. The quad starts with cos xi0 and sin xi0. */
FORMULA float twist_from(Quad p, Turn xi)
{
    return polar_angle(xi.sin * p.a - xi.cos * p.b, xi.cos * p.a + xi.sin * p.b);
}

FORMULA float beyond_width(float twist, float width)
{
    return twist > width ? twist - width : twist < -width ? twist + width : 0.0f;
}

/* V = k/2 (|xi - xi0| - width)^2 outside the width. The quad is cos xi0, sin xi0, k, width. */
FORMULA Potential flat_bottomed_twist(Quad p, Turn xi)
{
    return parabola(p.c, beyond_width(twist_from(p, xi), p.d));
}

/* V = k/2 (cos theta - cos theta0)^2 */
FORMULA Potential cosine_parabola(float cos0, float k, Turn theta)
{
    Potential v = parabola(k, theta.cos - cos0);
    v.slope *= -theta.sin;
    return v;
}

/* V = k/2 (cos theta - cos theta0)^2 / sin^2 theta (Bulacu et al., J. Chem. Theory Comput. 9, 3282). The quad is
 * 1 + cos theta0, 1 - cos theta0, k: in these terms, nothing cancels near 0 and 180 degrees. */
FORMULA Potential restricted_turn(Quad p, Turn theta)
{
    const float sin2 = theta.sin * theta.sin, inv_sin2 = reciprocal(sin2 + 1e-14f);
    const float large = 1.0f + fabsf(theta.cos), small = sin2 * reciprocal(large);
    const float ahead = (theta.cos < 0.0f ? small : large) * p.b, behind = (theta.cos < 0.0f ? large : small) * p.a;
    const float excess = 0.5f * (ahead - behind), steepness = p.c * excess * inv_sin2;
    const Potential v = {0.5f * steepness * excess, -steepness * (0.5f * (ahead + behind) * (theta.sin * inv_sin2))};
    return v;
}

/* V = c0 + c1 x + ... + c4 x^4. The row is a value for the caller, then c0 to c4. */
FORMULA Potential quartic(const float *row, float x)
{
    const Quad p = row_quad(row, 0), q = row_quad(row, 1);
    const Potential v = {p.b + x * (p.c + x * (p.d + x * (q.a + x * q.b))),
                         p.c + x * (2.0f * p.d + x * (3.0f * q.a + x * 4.0f * q.b))};
    return v;
}
