/* A bonded term that differs between states A and B. Its parameters go linearly with lambda, but for those of a 1-4
 * pair, whose two energies are mixed (soft_core.h). */
#pragma once
#include "physics/lambda.h"
#include "physics/soft_core.h"
#include "physics/term_row.h"

enum { MAX_PERTURBED_ATOMS = 4, MAX_PERTURBED_MULTIPLICITY = 31, MAX_BLENDED_VALUES = N_RESTRAINT_VALUES };
enum { PERTURBED_ROW_FLOATS = 2 * (MAX_PERTURBED_MULTIPLICITY + 1) };

/* The values of state A, and their change from there to B. As in GROMACS, a GROMOS bond has the square of its length
 * here, and a GROMOS angle its cosine. The charges of a pair come with the Coulomb constant. */
typedef struct {
    double in_a[MAX_BLENDED_VALUES], change[MAX_BLENDED_VALUES];
} TermStates;

typedef struct __attribute__((aligned(16))) {
    int32_t atoms[MAX_PERTURBED_ATOMS];
    TermKind kind;
    int32_t states; /* an index */
} PerturbedTerm;

/* Of a pair, this is the lambda of the Lennard-Jones part. */
FORMULA LambdaKind lambda_of_term(TermKind kind)
{
    const bool restrains = kind == TERM_POSITION_RESTRAINT || kind == TERM_BOND_RESTRAINT ||
                           kind == TERM_DIHEDRAL_RESTRAINT || is_angle_restraint(kind);
    return is_pair_term(kind) ? LAMBDA_VDW : restrains ? LAMBDA_RESTRAINT : LAMBDA_BONDED;
}

FORMULA bool term_is_alike(TermKind kind, const Lambdas *a, const Lambdas *b)
{
    return a->of[lambda_of_term(kind)] == b->of[lambda_of_term(kind)] &&
           (!is_pair_term(kind) || a->of[LAMBDA_COULOMB] == b->of[LAMBDA_COULOMB]);
}

/* In the units of a topology. For a pair, they are C6, C12 and the charges, and hold only if its core is hard. */
FORMULA void blend_values(TermKind kind, const TermStates *states, const Lambdas *lambdas, double *v)
{
    for (int k = 0; k < MAX_BLENDED_VALUES; k++) {
        const LambdaKind which = is_pair_term(kind) && k == 2 ? LAMBDA_COULOMB : lambda_of_term(kind);
        v[k] = states->in_a[k] + lambdas->of[which] * states->change[k];
    }
    if (kind == TERM_GROMOS_BOND)
        v[0] = sqrt(fmax(v[0], 0.0));
    else if (kind == TERM_GROMOS_ANGLE)
        v[0] = acos(fmin(fmax(v[0], -1.0), 1.0)) / radians(1.0);
}

FORMULA PerturbedPair pair_of_states(const TermStates *states)
{
    PerturbedPair pair;
    UNROLL
    for (int state = 0; state < 2; state++) {
        pair.lj[state].c6 = (float)(6.0 * (states->in_a[0] + state * states->change[0]));
        pair.lj[state].c12 = (float)(12.0 * (states->in_a[1] + state * states->change[1]));
        pair.qq[state] = (float)(states->in_a[2] + state * states->change[2]);
    }
    return pair;
}

FORMULA void clear_series_row(int degree, float *row)
{
    for (int k = 0; k < series_quads(degree) * QUAD_FLOATS; k++)
        row[k] = k == 1 ? (float)series_quads(degree) : 0.0f;
}

FORMULA void fill_harmonic_row(Harmonic harmonic, float *row)
{
    clear_series_row(harmonic.n, row);
    row[0] = (float)(harmonic.constant + (harmonic.n == 0 ? harmonic.cos : 0.0));
    if (harmonic.n > 0) {
        row[(ptrdiff_t)2 * harmonic.n] = (float)harmonic.cos;
        row[(ptrdiff_t)2 * harmonic.n + 1] = (float)harmonic.sin;
    }
}

FORMULA void fill_power_row(const double *c, float *row)
{
    double cosines[RYCKAERT_BELLEMANS_DEGREE + 1] = {0.0};
    add_power_series(cosines, c);
    clear_series_row(RYCKAERT_BELLEMANS_DEGREE, row);
    for (ptrdiff_t n = 0; n <= RYCKAERT_BELLEMANS_DEGREE; n++)
        row[2 * n] = (float)cosines[n];
}

FORMULA void fill_blended_row(TermKind kind, const double *v, float *row)
{
    if (is_power_series(kind))
        fill_power_row(v, row);
    else if (is_series(kind))
        fill_harmonic_row(harmonic_of_line(kind, v[0], v[1], (int)v[2]), row);
    else if (kind == TERM_POSITION_RESTRAINT)
        fill_restraint_row(v, row);
    else
        fill_quad_row(kind, v, row);
}

/* The energy of a series is linear in its row. So its slope is the energy of this row. */
FORMULA void fill_slope_row(TermKind kind, const double *v, const double *change, float *row)
{
    if (is_power_series(kind)) {
        fill_power_row(change, row);
        return;
    }
    const Harmonic unit = harmonic_of_line(kind, v[0], 1.0, (int)v[2]);
    const double turn = v[1] * phase_per_degree(kind, (int)v[2]) * change[0];
    const Harmonic slope = {unit.n, change[1], change[1] * unit.cos - turn * unit.sin,
                            change[1] * unit.sin + turn * unit.cos};
    fill_harmonic_row(slope, row);
}

/* By lambda, of k/2 (q - q0)^2. */
FORMULA float parabola_slope(float k, float k_change, float excess, float rest_change)
{
    return parabola(k_change, excess).energy - rest_change * parabola(k, excess).slope;
}

FORMULA float stretch_slope(TermKind kind, Quad p, Quad change, float r_nm)
{
    const float x_nm = r_nm - p.a;
    if (kind == TERM_GROMOS_BOND)
        return 0.5f * parabola_slope(p.b, change.b, x_nm * (r_nm + p.a), change.a);
    if (kind == TERM_MORSE) {
        const float as_stretch = (p.c != 0.0f ? change.c * x_nm / p.c : 0.0f) - change.a;
        return morse_stretch(change.b, p.c, x_nm).energy + morse_stretch(p.b, p.c, x_nm).slope * as_stretch;
    }
    if (kind == TERM_BOND_RESTRAINT) {
        const Quad stiffened = {p.a, p.b, p.c, change.d};
        const float beyond_nm = x_nm >= 0.0f && r_nm > p.b ? fmaxf(r_nm - p.c, 0.0f) : 0.0f;
        return restrained_stretch(stiffened, r_nm).energy + p.d * beyond_nm * (change.c - change.b) -
               restrained_stretch(p, r_nm).slope * (x_nm < 0.0f ? change.a : change.b);
    }
    return parabola_slope(p.b, change.b, x_nm, change.a);
}

FORMULA float bend_slope(TermKind kind, Quad p, Quad change, const Vec3 *r)
{
    if (kind == TERM_LINEAR_ANGLE) {
        const Vec3 off = off_line(p.a, r);
        return 0.5f * change.b * vec_dot(off, off) + p.b * change.a * vec_dot(off, r[2]);
    }
    const Bend bend = bend_of(r);
    if (kind == TERM_GROMOS_ANGLE)
        return parabola_slope(p.b, change.b, bend_turn(&bend).cos - p.a, change.a);
    const float outer =
        kind == TERM_UREY_BRADLEY ? parabola_slope(p.d, change.d, length_of(r[2]).root - p.c, change.c) : 0.0f;
    return parabola_slope(p.b, change.b, bend_radians(&bend) - p.a, (float)radians(change.a)) + outer;
}

FORMULA float twist_slope(TermKind kind, Quad p, Quad change, const Vec3 *r)
{
    const float twist = twist_from(p, dihedral_of(r).angle);
    if (kind == TERM_IMPROPER)
        return parabola_slope(p.c, change.b, twist, (float)radians(change.a));
    return parabola_slope(p.c, change.c, beyond_width(twist, p.d),
                          (float)radians(change.a + (twist < 0.0f ? -change.b : change.b)));
}

/* As in GROMACS, the reference goes straight from its place in A to that in B, not to the nearest image. */
FORMULA float restraint_slope(const double *change, const Box *box, Vec3 d, Vec3 f)
{
    const double *by = change + ANCHOR_VALUE, *offset_nm = change + OFFSET_VALUE;
    const Vec3 shift =
        vec3((float)(by[0] * box->ax + by[1] * box->bx + by[2] * box->cx + offset_nm[0]),
             (float)(by[1] * box->by + by[2] * box->cy + offset_nm[1]), (float)(by[2] * box->cz + offset_nm[2]));
    const Quad stiffening = {(float)change[0], (float)change[1], (float)change[2], 0.0f};
    Vec3 unused = f;
    return add_position_restraint(stiffening, d, &unused) + vec_dot(f, shift);
}

/* A term at some lambdas. The first three are as for evaluate_term. */
typedef struct {
    float row[PERTURBED_ROW_FLOATS] __attribute__((aligned(16)));
    Vec3 r[MAX_TERM_ATOMS], f[MAX_TERM_ATOMS];
    TermEnergy energy, slope; /* the latter by the lambda of each part */
} BlendedTerm;

typedef struct {
    const SoftCore *core;
    const Lattice *lattice;
    const Box *box;
} TermScene;

FORMULA void blend_pair(const SoftCore *core, const TermStates *states, const Lambdas *lambdas, Vec3 d,
                        BlendedTerm *term)
{
    const PerturbedPair pair = pair_of_states(states);
    const SoftTerm lj = soft_lennard_jones(core, &pair, (float)lambdas->of[LAMBDA_VDW], vec_dot(d, d));
    const SoftTerm charges = soft_coulomb(core, &pair, (float)lambdas->of[LAMBDA_COULOMB], vec_dot(d, d));
    const TermEnergy energy = {lj.energy, charges.energy}, slope = {lj.slope, charges.slope};
    term->r[1] = d;
    term->f[1] = vec_scale(lj.force_over_r + charges.force_over_r, d);
    term->f[0] = vec_scale(-1.0f, term->f[1]);
    term->energy = energy;
    term->slope = slope;
}

/* For a term that is no series. */
FORMULA float single_slope(TermKind kind, const double *change, const Box *box, const BlendedTerm *term)
{
    const Quad p = row_quad(term->row, 0),
               by = {(float)change[0], (float)change[1], (float)change[2], (float)change[3]};
    switch (term_arity(kind)) {
    case 1:
        return restraint_slope(change, box, term->r[0], term->f[0]);
    case 2:
        return stretch_slope(kind, p, by, length_of(term->r[1]).root);
    case 3:
        return bend_slope(kind, p, by, term->r);
    default:
        return twist_slope(kind, p, by, term->r);
    }
}

/* Without `measures`, the slope is not to be used. */
FORMULA void blend_term(TermScene scene, TermKind kind, const TermStates *states, const Lambdas *lambdas,
                        const Position *position, bool measures, BlendedTerm *term)
{
    if (is_pair_term(kind)) {
        blend_pair(scene.core, states, lambdas, nearest_separation(scene.lattice, position[1], position[0]), term);
        return;
    }
    double v[MAX_BLENDED_VALUES];
    blend_values(kind, states, lambdas, v);
    term->slope.energy = term->slope.coulomb = 0.0f;
    NO_UNROLL
    for (int is_slope = measures && is_series(kind); is_slope >= 0; is_slope--) {
        if (is_slope)
            fill_slope_row(kind, v, states->change, term->row);
        else
            fill_blended_row(kind, v, term->row);
        place_term(kind, true, term->row, scene.lattice, scene.box, position, term->r);
        term->energy = evaluate_term(kind, term->row, 0, term->r, term->f);
        if (is_slope)
            term->slope.energy = term->energy.energy;
    }
    if (measures && !is_series(kind))
        term->slope.energy = single_slope(kind, states->change, scene.box, term);
}

FORMULA float energy_above(TermEnergy there, TermEnergy here)
{
    return (there.energy - here.energy) + (there.coulomb - here.coulomb);
}
