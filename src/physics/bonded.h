/* Energy and forces of the bonded terms. */
#pragma once
#include "physics/bend.h"
#include "physics/cmap.h"
#include "physics/observables.h"
#include "physics/restraint.h"

typedef struct {
    float energy;  /* kJ/mol; of a pair, the Lennard-Jones part */
    float coulomb; /* of a pair */
} TermEnergy;

FORMULA bool is_pair_term(TermKind kind)
{
    return kind == TERM_PAIR || kind == TERM_PLAIN_PAIR;
}

FORMULA bool is_angle_restraint(TermKind kind)
{
    return kind == TERM_ANGLE_RESTRAINT || kind == TERM_Z_ANGLE_RESTRAINT;
}

/* Whether its row is a Fourier series. */
FORMULA bool is_series(TermKind kind)
{
    return kind == TERM_PROPER || kind == TERM_PERIODIC_IMPROPER || kind == TERM_RYCKAERT_BELLEMANS ||
           kind == TERM_FOURIER || is_angle_restraint(kind);
}

/* Where in Sums.energy the two parts of a TermEnergy count. */
FORMULA int energy_index(TermKind kind)
{
    return kind == TERM_PLAIN_PAIR ? (int)ENERGY_LJ : (int)kind;
}

FORMULA int coulomb_index(TermKind kind)
{
    return kind == TERM_PLAIN_PAIR ? ENERGY_COULOMB : ENERGY_COULOMB_14;
}

/* The quad of a bond is its values, of which the first is a length. */
FORMULA float add_stretch(TermKind kind, Quad p, Vec3 d, Vec3 *on_first, Vec3 *on_second)
{
    const SquareRoot distance = length_of(d);
    const float r = distance.root;
    const Potential v = kind == TERM_GROMOS_BOND      ? gromos_stretch(p.a, p.b, r)
                        : kind == TERM_MORSE          ? morse_stretch(p.b, p.c, r - p.a)
                        : kind == TERM_CUBIC_BOND     ? cubic_stretch(p.b, p.c, r - p.a)
                        : kind == TERM_FENE           ? fene_stretch(p.a, p.b, r)
                        : kind == TERM_BOND_RESTRAINT ? restrained_stretch(p, r)
                                                      : parabola(p.b, r - p.a);
    add_central_force(d, -v.slope * distance.inverse, on_first, on_second);
    return v.energy;
}

/* At atom 1. The row of a harmonic or quartic angle starts with theta0 in radians. */
FORMULA float add_bend(TermKind kind, const float *row, const Vec3 *r, Vec3 *f)
{
    const Quad p = row_quad(row, 0);
    const Bend bend = bend_of(r);
    const Potential v = kind == TERM_GROMOS_ANGLE       ? cosine_parabola(p.a, p.b, bend_turn(&bend))
                        : kind == TERM_RESTRICTED_ANGLE ? restricted_turn(p, bend_turn(&bend))
                        : kind == TERM_QUARTIC_ANGLE    ? quartic(row, bend_radians(&bend) - p.a)
                                                        : parabola(p.b, bend_radians(&bend) - p.a);
    add_bend_forces(&bend, v.slope, f);
    return v.energy;
}

FORMULA float add_twist(TermKind kind, const float *row, const Vec3 *r, Vec3 *f)
{
    const Quad p = row_quad(row, 0);
    const Dihedral d = dihedral_of(r);
    const Potential v = kind == TERM_IMPROPER              ? parabola(p.c, twist_from(p, d.angle))
                        : kind == TERM_DIHEDRAL_RESTRAINT  ? flat_bottomed_twist(p, d.angle)
                        : kind == TERM_RESTRICTED_DIHEDRAL ? restricted_turn(p, d.angle)
                                                           : fourier_series(row, d.angle);
    add_torsion_forces(&d, v.slope, f);
    return v.energy;
}

/* V = c12/r^12 - c6/r^6 + qq/r, with neither cut-off nor modifier. */
FORMULA TermEnergy add_pair_term(float c6, float c12, float qq, Vec3 d, Vec3 *f)
{
    const float inv_r = square_root(vec_dot(d, d)).inverse, inv_r2 = inv_r * inv_r, inv_r6 = inv_r2 * inv_r2 * inv_r2;
    const float repulsion = c12 * inv_r6 * inv_r6, dispersion = c6 * inv_r6;
    const TermEnergy term = {repulsion - dispersion, qq * inv_r};
    add_central_force(d, (12.0f * repulsion - 6.0f * dispersion + term.coulomb) * inv_r2, &f[0], &f[1]);
    return term;
}

/* With s the stretch of a distance: V = k s01 s12 for the quad b01, b12, k, or V = k s02 (s01 + s12) for the quad b01,
 * b12, b02, k. */
FORMULA float add_cross_term(TermKind kind, Quad p, const Vec3 *r, Vec3 *f)
{
    const Vec3 second = vec_sub(r[2], r[1]);
    const SquareRoot r01 = length_of(r[1]), r12 = length_of(second), r02 = length_of(r[2]);
    const float s01 = r01.root - p.a, s12 = r12.root - p.b, s02 = r02.root - p.c;
    const bool of_bonds = kind == TERM_BOND_BOND;
    add_central_force(r[1], -(of_bonds ? p.c * s12 : p.d * s02) * r01.inverse, &f[0], &f[1]);
    add_central_force(second, -(of_bonds ? p.c * s01 : p.d * s02) * r12.inverse, &f[1], &f[2]);
    if (of_bonds)
        return p.c * s01 * s12;
    add_central_force(r[2], -p.d * (s01 + s12) * r02.inverse, &f[0], &f[2]);
    return p.d * s02 * (s01 + s12);
}

/* r1 - a r0 - (1 - a) r2 */
FORMULA Vec3 off_line(float a, const Vec3 *r)
{
    return vec_add_scaled(r[1], a - 1.0f, r[2]);
}

/* V = k/2 |off_line|^2 */
FORMULA float add_linear_angle(float a, float k, const Vec3 *r, Vec3 *f)
{
    const Vec3 off = off_line(a, r);
    f[0] = vec_add_scaled(f[0], a * k, off);
    f[1] = vec_add_scaled(f[1], -k, off);
    f[2] = vec_add_scaled(f[2], (1.0f - a) * k, off);
    return 0.5f * k * vec_dot(off, off);
}

/* V = k sin^3 theta1 sin^3 theta2 (a0 + a1 cos phi + ... + a4 cos^4 phi), from the same paper as restricted_turn. */
FORMULA float add_bending_torsion(const float *row, const Vec3 *r, Vec3 *f)
{
    const Bend first = bend_of(r), second = bend_of(r + 1);
    const Turn theta1 = bend_turn(&first), theta2 = bend_turn(&second);
    const Dihedral d = dihedral_of(r);
    const Potential series = quartic(row, d.angle.cos);
    const float sines = theta1.sin * theta2.sin, k_sines2 = row[0] * sines * sines;
    add_torsion_forces(&d, -k_sines2 * sines * series.slope * d.angle.sin, f);
    add_bend_forces(&first, 3.0f * k_sines2 * series.energy * theta1.cos * theta2.sin, f);
    add_bend_forces(&second, 3.0f * k_sines2 * series.energy * theta2.cos * theta1.sin, f + 1);
    return k_sines2 * sines * series.energy;
}

/* A series in the angle between the vector from atom 0 to 1, and that from 2 to 3 or the z axis. */
FORMULA float add_angle_restraint(TermKind kind, const float *row, const Vec3 *r, Vec3 *f)
{
    const bool to_z = kind == TERM_Z_ANGLE_RESTRAINT;
    const Bend bend = bend_between(r[1], to_z ? vec3(0.0f, 0.0f, 1.0f) : vec_sub(r[3], r[2]));
    const Potential v = fourier_series(row, bend_turn(&bend));
    const BendForces tips = bend_forces(&bend, v.slope);
    add_central_force(tips.on_a, 1.0f, &f[0], &f[1]);
    if (!to_z)
        add_central_force(tips.on_b, 1.0f, &f[2], &f[3]);
    return v.energy;
}

/* Sets the r of evaluate_term. A term that is not `wide` spans less than half of the box in every direction. */
FORMULA void place_term(TermKind kind, bool wide, const float *row, const Lattice *lattice, const Box *box,
                        const Position *position, Vec3 *r)
{
    r[0] = term_arity(kind) == 1 ? restraint_displacement(row, lattice, box, position[0]) : vec3(0.0f, 0.0f, 0.0f);
    UNROLL
    for (int k = 1; k < MAX_TERM_ATOMS; k++) {
        if (k >= term_arity(kind) || (kind == TERM_ANGLE_RESTRAINT && k == 2)) /* its two vectors may be far apart */
            r[k] = r[0];
        else if (wide || kind == TERM_ANGLE_RESTRAINT)
            r[k] = vec_add(r[k - 1], nearest_separation(lattice, position[k], position[k - 1]));
        else
            r[k] = separation(lattice, position[k], position[0]);
    }
}

/* `pool` is Bonded.pool and `row` the term's offset in it. r[k] is atom k's place relative to atom 0, nm, or for a lone
 * atom relative to its reference. Sets f[k], kJ/mol/nm. It is fast where `kind` is a constant. */
FORMULA TermEnergy evaluate_term(TermKind kind, const float *pool, int32_t row, const Vec3 *r, Vec3 *f)
{
    UNROLL
    for (int k = 0; k < MAX_TERM_ATOMS; k++)
        f[k] = vec3(-0.0f, -0.0f, -0.0f); /* unlike +0, adding to it can be compiled away */

    const float *values = pool + row;
    const Quad p = row_quad(values, 0), outer_spring = {p.c, p.d, 0.0f, 0.0f};
    TermEnergy term = {0.0f, 0.0f};
    if (is_pair_term(kind))
        term = add_pair_term(p.a, p.b, p.c, r[1], f);
    else if (kind == TERM_POSITION_RESTRAINT)
        term.energy = add_position_restraint(p, r[0], f);
    else if (kind == TERM_FLAT_BOTTOMED)
        term.energy = add_flat_bottomed(p, r[0], f);
    else if (is_angle_restraint(kind))
        term.energy = add_angle_restraint(kind, values, r, f);
    else if (kind == TERM_UREY_BRADLEY)
        term.energy = add_bend(TERM_ANGLE, values, r, f) + add_stretch(TERM_BOND, outer_spring, r[2], &f[0], &f[2]);
    else if (kind == TERM_BOND_BOND || kind == TERM_BOND_ANGLE)
        term.energy = add_cross_term(kind, p, r, f);
    else if (kind == TERM_LINEAR_ANGLE)
        term.energy = add_linear_angle(p.a, p.b, r, f);
    else if (kind == TERM_BENDING_TORSION)
        term.energy = add_bending_torsion(values, r, f);
    else if (kind == TERM_CMAP)
        term.energy = add_cmap(values, r, f);
    else if (term_arity(kind) == 2)
        term.energy = add_stretch(kind, p, r[1], &f[0], &f[1]);
    else if (term_arity(kind) == 3)
        term.energy = add_bend(kind, values, r, f);
    else
        term.energy = add_twist(kind, values, r, f);
    return term;
}

/* Adds -2 times the lower triangle of the term's virial. */
FORMULA void add_term_moment(TermKind kind, const float *row, const Vec3 *r, const Vec3 *f, float moment[N_TENSOR])
{
    if (term_arity(kind) == 1)
        add_restraint_moment(row, r[0], f[0], moment);
    UNROLL
    for (int k = 1; k < MAX_TERM_ATOMS; k++)
        if (k < term_arity(kind))
            tensor_add_outer(moment, 1.0f, f[k], r[k]);
}

/* A term with a torque has a virial that is not symmetric. */
FORMULA bool has_torque(TermKind kind)
{
    return kind == TERM_Z_ANGLE_RESTRAINT;
}

/* For such a term: adds -2 times its part of Sums.virial_skew. */
FORMULA void add_term_skew(const Vec3 *r, const Vec3 *f, float skew[N_TENSOR])
{
    tensor_add_skew(skew, 1.0f, r[1], f[1]);
}
