/* The interaction of two atoms within the cut-off.
 *
 * Lengths are in units of the cut-off rc, the larger of rcoulomb and rvdw, and u = r^2. Parameters are scaled so that
 * the force on atom i, in kJ/mol/nm, is force_over_r * (x_i - x_j). Energies, and virials made from these lengths, are
 * in kJ/mol once they are multiplied by rc in nm.
 *
 * Every kind of electrostatics has the form q_i q_j (1/r - S(u)), where the screening S is a polynomial: a constant for
 * a plain cut-off, linear for a reaction field, and for PME the part that the mesh supplies. */
#pragma once
#include "base/vector.h"

enum { MAX_SCREENING_DEGREE = 12 };

/* Added to every u, so that u^-3 is finite and atoms that do not interact may coincide. */
#define LEAST_U 1e-12f

typedef enum { LJ_CUT, LJ_FORCE_SWITCH, LJ_POTENTIAL_SWITCH } LjForm;

typedef struct {
    float c6, c12; /* 6 C6 / rc^7 and 12 C12 / rc^13 */
} LennardJones;

/* The formulas are written for one pair. A file that defines PAIR_LANES has its own vector type for PairReal, with
 * PairLennardJones, saturate and in_all_lanes to match, and gets them for one pair in each lane. */
#ifndef PAIR_LANES
typedef float PairReal;
typedef LennardJones PairLennardJones;
#endif

typedef struct {
    PairReal energy, force_over_r;
} PairTerm;

typedef struct {
    float cutoff_nm;

    /* With degree > 0, force_screening evaluates to exactly 1 at u = 1 by fused Horner steps. The force then vanishes
     * at the cut-off, and clamping u can stand in for a test. Both polynomials are in powers of
     * u - centre_of_screening(degree). Coefficients above the degree are zero. */
    int degree;
    float force_screening[MAX_SCREENING_DEGREE + 1];  /* force_over_r = qq (u^-3/2 - this(u)) */
    float energy_screening[MAX_SCREENING_DEGREE + 2]; /* S(u), potential shift included */
    float excluded_shift;                             /* an excluded pair has the energy qq (this - S(u)) */

    LjForm lj_form;
    float lj_cutoff_u;      /* at most 1 */
    float switch_r;         /* where either switch starts; t = r - switch_r */
    float shift6, shift12;  /* added to u^-3 and u^-6 in the energy */
    float a6, b6, a12, b12; /* force switch: r^-7 gains a6 t^2 + b6 t^3, and r^-13 likewise */
    float s3, s4, s5;       /* potential switch: the factor 1 + s3 t^3 + s4 t^4 + s5 t^5 */
} PairParams;

#ifndef PAIR_LANES
FORMULA float saturate(float x)
{
    return x < 0.0f ? 0.0f : x > 1.0f ? 1.0f : x;
}

FORMULA float in_all_lanes(float x)
{
    return x;
}
#endif

/* a b + c, held between 0 and 1. */
FORMULA PairReal saturated_fma(PairReal a, PairReal b, PairReal c)
{
#ifdef __CUDA_ARCH__
    float held; /* the compiler would spend a second instruction on it */
    asm("fma.rn.ftz.sat.f32 %0, %1, %2, %3;" : "=f"(held) : "f"(a), "f"(b), "f"(c));
    return held;
#else
    return saturate(a * b + c);
#endif
}

/* u of a separation, clamped at the cut-off. */
FORMULA PairReal clamped_u(PairReal x, PairReal y, PairReal z)
{
    return saturated_fma(z, z, y * y + (x * x + LEAST_U));
}

FORMULA PairReal polynomial(const float *coefficients, int degree, PairReal u)
{
    PairReal sum = in_all_lanes(coefficients[degree]);
    UNROLL
    for (int k = degree - 1; k >= 0; k--)
        sum = sum * u + coefficients[k];
    return sum;
}

/* In powers of u, a long polynomial has large coefficients that cancel, and floats lose three digits. About the
 * middle of its range it loses none, for one more subtraction. */
FORMULA float centre_of_screening(int degree)
{
    return degree > 6 ? 0.5f : 0.0f;
}

/* For unit charges. An excluded pair passes inv_r = 0. `degree` is a constant, and at least p->degree. */
FORMULA PairTerm coulomb(const PairParams *p, int degree, PairReal u, PairReal inv_r, bool excluded)
{
    const PairReal t = centre_of_screening(degree) == 0.0f ? u : u - centre_of_screening(p->degree);
    const PairTerm term = {(excluded ? in_all_lanes(p->excluded_shift) : inv_r) -
                               polynomial(p->energy_screening, degree + 1, t),
                           inv_r * inv_r * inv_r - polynomial(p->force_screening, degree, t)};
    return term;
}

FORMULA PairReal potential_switch(const PairParams *p, PairReal t)
{
    return 1.0f + t * t * t * (p->s3 + t * (p->s4 + t * p->s5));
}

FORMULA PairTerm potential_switched(const PairParams *p, PairTerm whole, PairReal t, PairReal inv_r)
{
    const PairReal factor = potential_switch(p, t);
    const PairReal slope = t * t * (3.0f * p->s3 + t * (4.0f * p->s4 + t * 5.0f * p->s5));
    const PairTerm term = {whole.energy * factor, whole.force_over_r * factor - whole.energy * slope * inv_r};
    return term;
}

/* The caller applies lj_cutoff_u. `form` is a constant. */
FORMULA PairTerm lennard_jones(const PairParams *p, LjForm form, PairLennardJones lj, PairReal u, PairReal inv_r)
{
    const PairReal inv_u = inv_r * inv_r, inv_r6 = inv_u * inv_u * inv_u;
    const PairReal repulsion = lj.c12 * (1.0f / 12), dispersion = lj.c6 * (1.0f / 6);
    PairTerm term = {(repulsion * inv_r6 - dispersion) * inv_r6 + (repulsion * p->shift12 - dispersion * p->shift6),
                     (lj.c12 * inv_r6 - lj.c6) * inv_r6 * inv_u};
    const PairReal t = saturated_fma(u, inv_r, in_all_lanes(-p->switch_r));
    if (form == LJ_FORCE_SWITCH) {
        const PairReal a = lj.c12 * p->a12 - lj.c6 * p->a6, b = lj.c12 * p->b12 - lj.c6 * p->b6;
        term.force_over_r += (a + b * t) * (t * t * inv_r);
        term.energy -= (a * (1.0f / 3) + b * 0.25f * t) * t * t * t;
    } else if (form == LJ_POTENTIAL_SWITCH) {
        term = potential_switched(p, term, t, inv_r);
    }
    return term;
}
