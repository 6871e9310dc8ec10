/* Energy and forces of the bonded terms. */
#pragma once
#include "physics/cmap.h"
#include "physics/term.h"

typedef struct {
    float energy;  /* kJ/mol; of a 1-4 pair, the Lennard-Jones part */
    float coulomb; /* of a 1-4 pair */
} TermEnergy;

/* A force along d, which points from the first atom to the second. */
FORMULA void add_central_force(Vec3 d, float force_over_r, Vec3 *on_first, Vec3 *on_second)
{
    *on_first = vec_add_scaled(*on_first, -force_over_r, d);
    *on_second = vec_add_scaled(*on_second, force_over_r, d);
}

/* V = k/2 (|d| - length)^2 */
FORMULA float add_spring(float length_nm, float k, Vec3 d, Vec3 *on_first, Vec3 *on_second)
{
    const SquareRoot distance = square_root(vec_dot(d, d) + LEAST_SQUARE);
    const float stretch = distance.root - length_nm;
    add_central_force(d, -k * stretch * distance.inverse, on_first, on_second);
    return 0.5f * k * stretch * stretch;
}

/* V = k/2 (theta - theta0)^2, at atom 1. Cross products keep the digits that acos loses near 0 and 180 degrees. */
FORMULA float add_bend(float theta0_rad, float k, const Vec3 *r, Vec3 *f)
{
    const Vec3 a = vec_sub(r[0], r[1]), b = vec_sub(r[2], r[1]), normal = vec_cross(a, b);
    const SquareRoot area = square_root(vec_dot(normal, normal) + LEAST_SQUARE);
    const float bend = polar_angle(area.root, vec_dot(a, b)) - theta0_rad, torque = -k * bend * area.inverse;
    const Vec3 on_a = vec_scale(torque * reciprocal(vec_dot(a, a) + LEAST_SQUARE), vec_cross(a, normal));
    const Vec3 on_b = vec_scale(torque * reciprocal(vec_dot(b, b) + LEAST_SQUARE), vec_cross(normal, b));
    f[0] = vec_add(f[0], on_a);
    f[1] = vec_sub(f[1], vec_add(on_a, on_b));
    f[2] = vec_add(f[2], on_b);
    return 0.5f * k * bend * bend;
}

/* V = c12/r^12 - c6/r^6 + qq/r, with neither cut-off nor modifier. */
FORMULA TermEnergy add_pair_14(float c6, float c12, float qq, Vec3 d, Vec3 *f)
{
    const float inv_r = square_root(vec_dot(d, d)).inverse, inv_r2 = inv_r * inv_r, inv_r6 = inv_r2 * inv_r2 * inv_r2;
    const float repulsion = c12 * inv_r6 * inv_r6, dispersion = c6 * inv_r6;
    const TermEnergy term = {repulsion - dispersion, qq * inv_r};
    add_central_force(d, (12.0f * repulsion - 6.0f * dispersion + term.coulomb) * inv_r2, &f[0], &f[1]);
    return term;
}

/* `kind` is a constant. `pool` is Bonded.pool and `row` the term's offset in it. r[k] is atom k's place relative to
 * atom 0, nm. Sets f[k], kJ/mol/nm; the term's virial is -1/2 sum r[k] f[k]^T. */
FORMULA TermEnergy evaluate_term(TermKind kind, const float *pool, int32_t row, const Vec3 *r, Vec3 *f)
{
    UNROLL
    for (int k = 0; k < MAX_TERM_ATOMS; k++)
        if (k < term_arity(kind))
            f[k] = vec3(-0.0f, -0.0f, -0.0f); /* unlike +0, adding to it can be compiled away */

    const float *values = pool + row;
    const Quad p = row_quad(values, 0);
    TermEnergy term = {0.0f, 0.0f};
    if (kind == TERM_BOND) {
        term.energy = add_spring(p.a, p.b, r[1], &f[0], &f[1]);
    } else if (kind == TERM_ANGLE) {
        term.energy = add_bend(p.a, p.b, r, f);
    } else if (kind == TERM_UREY_BRADLEY) {
        term.energy = add_bend(p.a, p.b, r, f) + add_spring(p.c, p.d, r[2], &f[0], &f[2]);
    } else if (kind == TERM_PAIR) {
        term = add_pair_14(p.a, p.b, p.c, r[1], f);
    } else if (kind == TERM_CMAP) {
        term.energy = add_cmap(values, r, f);
    } else {
        const Dihedral d = dihedral_of(r);
        const TorsionEnergy torsion =
            kind == TERM_IMPROPER ? harmonic_torsion(values, &d) : fourier_torsion(values, &d);
        add_torsion_forces(&d, torsion.slope, f);
        term.energy = torsion.energy;
    }
    return term;
}
