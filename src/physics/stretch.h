/* The potentials that depend on one distance. */
#pragma once
#include "physics/angular.h"

FORMULA SquareRoot length_of(Vec3 d)
{
    return square_root(vec_dot(d, d) + LEAST_SQUARE);
}

/* A force along d, which points from the first atom to the second. */
FORMULA void add_central_force(Vec3 d, float force_over_r, Vec3 *on_first, Vec3 *on_second)
{
    *on_first = vec_add_scaled(*on_first, -force_over_r, d);
    *on_second = vec_add_scaled(*on_second, force_over_r, d);
}

/* V = k/4 (r^2 - b^2)^2 */
FORMULA Potential gromos_stretch(float b_nm, float k, float r_nm)
{
    const float excess = (r_nm - b_nm) * (r_nm + b_nm);
    const Potential v = {0.25f * k * excess * excess, k * excess * r_nm};
    return v;
}

/* V = depth (1 - exp(-beta x))^2 (Morse, Phys. Rev. 34, 57) */
FORMULA Potential morse_stretch(float depth, float beta, float x_nm)
{
    const float gap = -expm1f(-beta * x_nm);
    const Potential v = {depth * gap * gap, 2.0f * depth * beta * gap * expf(-beta * x_nm)};
    return v;
}

/* V = k x^2 (1 + cubic x) */
FORMULA Potential cubic_stretch(float k, float cubic, float x_nm)
{
    const Potential v = {k * x_nm * x_nm * (1.0f + cubic * x_nm), k * x_nm * (2.0f + 3.0f * cubic * x_nm)};
    return v;
}

/* V = -k/2 b^2 ln(1 - r^2/b^2) (Warner, Ind. Eng. Chem. Fundam. 11, 379).
 * From b on it is infinite, force and all, and so ends the run. */
FORMULA Potential fene_stretch(float b_nm, float k, float r_nm)
{
    const float inv_b2 = reciprocal(b_nm * b_nm), slack = (b_nm - r_nm) * (b_nm + r_nm) * inv_b2;
    const float logarithm = slack < 0.5f ? logf(slack) : log1pf(-r_nm * r_nm * inv_b2);
    const Potential v = {-0.5f * k * b_nm * b_nm * logarithm, k * r_nm * reciprocal(slack)};
    const Potential broken = {INFINITY, INFINITY};
    return slack > 0.0f ? v : broken;
}

/* Harmonic below `low` and from `up1` to `up2`, and linear beyond. The quad is low, up1, up2, k. */
FORMULA Potential restrained_stretch(Quad p, float r_nm)
{
    if (r_nm < p.a)
        return parabola(p.d, r_nm - p.a);
    if (r_nm <= p.b)
        return parabola(p.d, 0.0f);
    Potential v = parabola(p.d, fminf(r_nm, p.c) - p.b);
    v.energy += v.slope * fmaxf(r_nm - p.c, 0.0f);
    return v;
}
