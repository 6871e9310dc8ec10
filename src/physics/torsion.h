/* A dihedral angle and the potentials that depend on one. */
#pragma once
#include "physics/elementary.h"
#include "physics/row.h"

/* The angle is IUPAC's: 0 for cis. */
typedef struct {
    float cos, sin;
    Vec3 gradient[4]; /* of the angle, by each atom's place, 1/nm */
} Dihedral;

/* Of the atoms r[0] to r[3]. The gradient is that of Blondel and Karplus, J. Comput. Chem. 17, 1132, which has no
 * singularity at 0 or 180 degrees. */
FORMULA Dihedral dihedral_of(const Vec3 *r)
{
    const Vec3 first = vec_sub(r[1], r[0]), axis = vec_sub(r[2], r[1]), last = vec_sub(r[3], r[2]);
    const Vec3 m = vec_cross(first, axis), n = vec_cross(axis, last);
    const float axis2 = vec_dot(axis, axis) + LEAST_SQUARE, m2 = vec_dot(m, m), n2 = vec_dot(n, n);
    /* An end atom within 1e-4 nm of the axis defines no angle. Its force fades there, where it would diverge. */
    const float least = 1e-8f * axis2;
    const float inv_m = square_root(m2 < least ? least : m2).inverse;
    const float inv_n = square_root(n2 < least ? least : n2).inverse;
    const SquareRoot length = square_root(axis2);

    Dihedral d;
    d.cos = vec_dot(m, n) * inv_m * inv_n;
    d.sin = length.root * vec_dot(first, n) * inv_m * inv_n;
    d.gradient[0] = vec_scale(-length.root * inv_m * inv_m, m);
    d.gradient[3] = vec_scale(length.root * inv_n * inv_n, n);
    const float inv_axis2 = length.inverse * length.inverse;
    const Vec3 lever = vec_add_scaled(vec_scale(vec_dot(last, axis) * inv_axis2, d.gradient[3]),
                                      -vec_dot(first, axis) * inv_axis2, d.gradient[0]);
    d.gradient[1] = vec_sub(lever, d.gradient[0]);
    d.gradient[2] = vec_scale(-1.0f, vec_add(lever, d.gradient[3]));
    return d;
}

typedef struct {
    float energy, slope; /* kJ/mol, and per radian */
} TorsionEnergy;

FORMULA void add_torsion_forces(const Dihedral *d, float slope, Vec3 *f)
{
    UNROLL
    for (int k = 0; k < 4; k++)
        f[k] = vec_add_scaled(f[k], -slope, d->gradient[k]);
}

/* A Fourier series in the course of its summation. */
typedef struct {
    float n, cos, sin; /* the last multiplicity added, and the functions of that multiple of the angle */
    TorsionEnergy sum;
} Series;

FORMULA void add_next_harmonic(Series *s, const Dihedral *d, float a, float b)
{
    const float cos_n = s->cos * d->cos - s->sin * d->sin, sin_n = s->sin * d->cos + s->cos * d->sin;
    s->n += 1.0f;
    s->cos = cos_n;
    s->sin = sin_n;
    s->sum.energy += a * cos_n + b * sin_n;
    s->sum.slope += s->n * (b * cos_n - a * sin_n);
}

enum { LEAST_SERIES_QUADS = 2 }; /* up to multiplicity 3: nearly every row, and so read without a loop */

/* V = a0 + sum of a_n cos(n phi) + b_n sin(n phi). The row is a0, its number of quads, a1, b1, a2, b2, ... */
FORMULA TorsionEnergy fourier_torsion(const float *row, const Dihedral *d)
{
    const Quad head = row_quad(row, 0);
    Quad next = row_quad(row, 1);
    Series s = {1.0f, d->cos, d->sin, {head.a + head.c * d->cos + head.d * d->sin, head.d * d->cos - head.c * d->sin}};
    for (int quad = LEAST_SERIES_QUADS;; quad++) {
        add_next_harmonic(&s, d, next.a, next.b);
        add_next_harmonic(&s, d, next.c, next.d);
        if (quad >= (int)head.b)
            return s.sum;
        next = row_quad(row, quad);
    }
}

/* V = k/2 (xi - xi0)^2, with the difference within half a turn. The row is cos xi0, sin xi0, k. */
FORMULA TorsionEnergy harmonic_torsion(const float *row, const Dihedral *d)
{
    const Quad p = row_quad(row, 0);
    const float twist = polar_angle(d->sin * p.a - d->cos * p.b, d->cos * p.a + d->sin * p.b);
    const TorsionEnergy term = {0.5f * p.c * twist * twist, p.c * twist};
    return term;
}
