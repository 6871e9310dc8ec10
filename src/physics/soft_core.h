/* The interaction of two atoms whose parameters differ between states A and B: (1 - lambda) V_A + lambda V_B, where
 * each V has a softer core the less weight w it has.
 *
 * Beutler et al., Chem. Phys. Lett. 222, 529: V is taken at the distance (alpha sigma^6 (1 - w)^p + r^6)^(1/6).
 * Gapsys et al., J. Chem. Theory Comput. 8, 2373: inside a radius that grows as (1 - w)^(1/6), V goes on as a parabola.
 *
 * The units are those of pair.h, with any unit of length in place of the cut-off. */
#pragma once
#include "physics/elementary.h"
#include "physics/pair.h"

#include <string.h>

typedef struct {
    float qq[2]; /* in A and B, with the Coulomb constant */
    LennardJones lj[2];
} PerturbedPair;

/* model/perturbed_pair_plan.h makes these. */
typedef struct {
    PairParams pair;
    float coulomb_cutoff_u;
    bool is_gapsys;
    float squares_lambda;                /* 1 or 0 */
    float coulomb_softness, lj_softness; /* Beutler's alpha, or the factors on Gapsys's radii; 0 for a hard core */
    float default_sigma6, least_sigma6;
    float longest_coulomb_radius, e2_per_qq; /* Gapsys */
    float least_u, least_r6;                 /* keep a hard core finite; the second is for Lennard-Jones */
} SoftCore;

typedef struct {
    float energy, force_over_r, slope; /* the last by lambda */
} SoftTerm;

/* For x > 0, within 1 unit in the last place: three of Newton's steps, from a guess by the float's exponent. */
FORMULA float inverse_sixth_root(float x)
{
    uint32_t bits;
    memcpy(&bits, &x, sizeof bits);
    bits = 1242471228u - bits / 6;
    float y;
    memcpy(&y, &bits, sizeof y);
    UNROLL
    for (int k = 0; k < 3; k++) {
        const float cube = y * y * y;
        y += y * (1.0f / 6) * (1.0f - x * cube * cube);
    }
    return y;
}

/* Unlike fmaxf, it is one instruction in a CPU's vector loop. */
FORMULA float at_least(float x, float least)
{
    return x > least ? x : least;
}

FORMULA bool is_active(LennardJones lj)
{
    return lj.c6 != 0.0f || lj.c12 != 0.0f;
}

/* A pair that repels in both states cannot overlap, and stays hard. */
FORMULA float softness_of(const PerturbedPair *pair, float softness)
{
    const float lesser = pair->lj[0].c12 < pair->lj[1].c12 ? pair->lj[0].c12 : pair->lj[1].c12;
    return (float)(lesser <= 0.0f) * softness;
}

FORMULA float sigma6_of(const SoftCore *core, LennardJones lj)
{
    return lj.c6 > 0.0f && lj.c12 > 0.0f ? at_least(0.5f * lj.c12 * reciprocal(lj.c6), core->least_sigma6)
                                         : core->default_sigma6;
}

/* In the formulas for one state, `fade` is 1 - w, and the slope is by w. */

typedef struct {
    float u, inv_r;  /* as softened */
    float by_force;  /* from force_over_r there to the true one */
    float by_weight; /* and to the slope */
} SoftDistance;

FORMULA SoftDistance beutler_distance(const SoftCore *core, float alpha_sigma6, float fade, float u, float least_r6)
{
    const float per_fade = alpha_sigma6 * (1.0f - core->squares_lambda + core->squares_lambda * fade);
    const float r6 = at_least(per_fade * fade + u * u * u, least_r6), inv_r = inverse_sixth_root(r6);
    const float inv_r4 = (inv_r * inv_r) * (inv_r * inv_r);
    const SoftDistance soft = {r6 * inv_r4, inv_r, u * u * inv_r4,
                               (1.0f + core->squares_lambda) * (1.0f / 6) * per_fade * inv_r4};
    return soft;
}

FORMULA SoftTerm beutler_term(PairTerm at_soft, SoftDistance soft)
{
    const SoftTerm term = {at_soft.energy, at_soft.force_over_r * soft.by_force, at_soft.force_over_r * soft.by_weight};
    return term;
}

FORMULA SoftTerm hard_term(PairTerm plain)
{
    const SoftTerm term = {plain.energy, plain.force_over_r, 0.0f};
    return term;
}

/* Adds the parabola that continues value (radius / r)^n inwards. `growth` is d ln(radius) / d fade. */
FORMULA void add_parabola(SoftTerm *term, float n, float value, float inv_radius, float growth, SquareRoot r)
{
    const float depth = 1.0f - r.root * inv_radius;
    term->energy += value * (1.0f + n * depth * (1.0f + 0.5f * (n + 1.0f) * depth));
    term->force_over_r += value * n * (1.0f + (n + 1.0f) * depth) * inv_radius * r.inverse;
    term->slope += value * 0.5f * n * (n + 1.0f) * (n + 2.0f) * depth * depth * growth;
}

/* For unit charges. A reaction field sees Beutler's distance, as does its cut-off; the mesh's part is left out. */
FORMULA SoftTerm coulomb_of_state(const SoftCore *core, float softness, float qq, LennardJones lj, float fade, float u)
{
    const SoftTerm none = {0.0f, 0.0f, 0.0f};
    const bool has_mesh = core->pair.degree > 0;
    if (!core->is_gapsys && softness > 0.0f) {
        const SoftDistance soft = beutler_distance(core, softness * sigma6_of(core, lj), fade, u, 0.0f);
        const PairTerm bare = {soft.inv_r, soft.inv_r * soft.inv_r * soft.inv_r};
        if (has_mesh)
            return beutler_term(bare, soft);
        return soft.u < core->coulomb_cutoff_u ? beutler_term(coulomb(&core->pair, 0, soft.u, soft.inv_r, false), soft)
                                               : none;
    }
    const SquareRoot r = square_root(u);
    SoftTerm term = has_mesh ? none : hard_term(coulomb(&core->pair, 0, u, 0.0f, false));
    if (core->is_gapsys && softness * fade > 0.0f) {
        const float inv_wanted = inverse_sixth_root(fade) * reciprocal(softness * (1.0f + fabsf(qq) * core->e2_per_qq));
        const float inv_radius = at_least(inv_wanted, reciprocal(core->longest_coulomb_radius));
        if (r.inverse > inv_radius) {
            add_parabola(&term, 1.0f, inv_radius, inv_radius, inv_radius > inv_wanted ? 0.0f : reciprocal(6.0f * fade),
                         r);
            return term;
        }
    }
    term.energy += r.inverse;
    term.force_over_r += r.inverse * r.inverse * r.inverse;
    return term;
}

/* The cut-off and the switches see Beutler's distance. */
FORMULA SoftTerm lennard_jones_of_state(const SoftCore *core, float softness, LennardJones lj, float fade, float u)
{
    const PairParams *p = &core->pair;
    const float sigma6 = sigma6_of(core, lj);
    const SoftDistance soft =
        beutler_distance(core, core->is_gapsys ? 0.0f : softness * sigma6, fade, u, core->least_r6);
    SoftTerm term = {0.0f, 0.0f, 0.0f};
    if (soft.u >= p->lj_cutoff_u)
        return term;
    const float square = softness * softness, radius6 = square * square * square * (26.0f / 7) * sigma6 * fade;
    if (!core->is_gapsys || u * u * u >= radius6)
        return beutler_term(lennard_jones(p, p->lj_form, lj, soft.u, soft.inv_r), soft);

    const SquareRoot r = square_root(u);
    const float inv_radius = inverse_sixth_root(radius6), inv_r6 = reciprocal(radius6);
    const float repulsion = lj.c12 * (1.0f / 12), dispersion = lj.c6 * (1.0f / 6), growth = reciprocal(6.0f * fade);
    term.energy = repulsion * p->shift12 - dispersion * p->shift6;
    add_parabola(&term, 12.0f, repulsion * inv_r6 * inv_r6, inv_radius, growth, r);
    add_parabola(&term, 6.0f, -dispersion * inv_r6, inv_radius, growth, r);
    if (p->lj_form == LJ_POTENTIAL_SWITCH) {
        const float t = saturate(r.root - p->switch_r), slope = term.slope;
        const PairTerm whole = {term.energy, term.force_over_r};
        term = hard_term(potential_switched(p, whole, t, r.inverse));
        term.slope = slope * potential_switch(p, t);
    }
    return term;
}

/* A state without weight may overlap until its force overflows. */
FORMULA void add_state(SoftTerm *sum, int state, float lambda, float factor, SoftTerm term)
{
    const float weight = factor * (state ? lambda : 1.0f - lambda);
    const float slope = factor * term.energy + (weight != 0.0f ? weight * term.slope : 0.0f);
    sum->energy += weight * term.energy;
    sum->force_over_r += weight != 0.0f ? weight * term.force_over_r : 0.0f;
    sum->slope += state ? slope : -slope;
}

/* Without the screening of a mesh, which perturbed_screening adds. */
FORMULA SoftTerm soft_coulomb(const SoftCore *core, const PerturbedPair *pair, float lambda, float u)
{
    const float softness = softness_of(pair, core->coulomb_softness);
    SoftTerm sum = {0.0f, 0.0f, 0.0f};
    UNROLL
    for (int state = 0; state < 2; state++)
        if (pair->qq[state] != 0.0f)
            add_state(&sum, state, lambda, pair->qq[state],
                      coulomb_of_state(core, softness, pair->qq[state], pair->lj[state], state ? 1.0f - lambda : lambda,
                                       at_least(u, core->least_u)));
    return sum;
}

FORMULA SoftTerm soft_lennard_jones(const SoftCore *core, const PerturbedPair *pair, float lambda, float u)
{
    const float softness = softness_of(pair, core->lj_softness);
    SoftTerm sum = {0.0f, 0.0f, 0.0f};
    UNROLL
    for (int state = 0; state < 2; state++)
        if (is_active(pair->lj[state]))
            add_state(&sum, state, lambda, 1.0f,
                      lennard_jones_of_state(core, softness, pair->lj[state], state ? 1.0f - lambda : lambda,
                                             at_least(u, core->least_u)));
    return sum;
}

/* What is never softened, in units of the cut-off: the mesh's part of a pair within it, or all of an excluded pair.
 * Beyond the cut-off the latter goes on as 1/r, which is what a mesh supplies there. */
FORMULA SoftTerm perturbed_screening(const SoftCore *core, const PerturbedPair *pair, float lambda, float u,
                                     bool excluded)
{
    PairTerm unit = coulomb(&core->pair, MAX_SCREENING_DEGREE, saturate(u), 0.0f, excluded);
    if (u > 1.0f) {
        const float inv_r = square_root(u).inverse;
        unit.energy *= inv_r;
        unit.force_over_r = unit.energy * inv_r * inv_r;
    }
    const float qq = (1.0f - lambda) * pair->qq[0] + lambda * pair->qq[1];
    const SoftTerm term = {qq * unit.energy, qq * unit.force_over_r, (pair->qq[1] - pair->qq[0]) * unit.energy};
    return term;
}
