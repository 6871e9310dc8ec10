/* The pairs of perturbed atoms. The compiler makes vectors of these loops, and computes both sides of their branches,
 * so what is the same for a whole row is decided outside them. */
#pragma once
#include "cpu/perturbed_row.h"
#include "cpu/threads.h"

FORMULA void note_distance(RowDistances *apart, int k, Vec3 d)
{
    apart->x[k] = d.x;
    apart->y[k] = d.y;
    apart->z[k] = d.z;
    apart->u[k] = vec_dot(d, d);
}

static void find_row_distances(const RowScene *scene, const PerturbedRow *row, RowDistances *restrict apart)
{
    const Position own = scene->position[row->own_slot];
    const Triangle to_cutoffs = scene->to_cutoffs;
    const Vec3 sure = scene->sure_units;
    uint32_t a[ROW_PARTNERS], b[ROW_PARTNERS], c[ROW_PARTNERS];
    int32_t is_unsure[ROW_PARTNERS], any_is_unsure = row->is_excluded;
    for (int k = 0; k < ROW_PARTNERS; k++) {
        const Position p = scene->position[row->slot[k]];
        a[k] = p.a;
        b[k] = p.b;
        c[k] = p.c;
    }
    for (int k = 0; k < ROW_PARTNERS; k++) {
        const Vec3 units = position_difference(own, (Position){a[k], b[k], c[k]});
        note_distance(apart, k, transform(to_cutoffs, units));
        any_is_unsure |= is_unsure[k] = may_have_nearer_image(units, sure);
    }
    for (int k = 0; any_is_unsure && k < row->n; k++)
        if ((is_unsure[k] || row->is_excluded) && apart->u[k] >= 1.0f)
            note_distance(apart, k, nearest_image(to_cutoffs, vec3(apart->x[k], apart->y[k], apart->z[k])));
}

typedef enum { HARD_COULOMB, SOFT_COULOMB, ANY_LJ } RowPart;
/* The force over r, the energy where the core is soft, or whole terms. */
typedef enum { ROW_FORCES, ROW_SOFT_ENERGIES, ROW_TERMS } RowYield;

FORMULA void add_where(bool counts, SoftTerm term, RowYield yield, int k, RowTerms *restrict sums)
{
    if (yield != ROW_FORCES)
        sums->energy[k] += counts ? term.energy : 0.0f;
    if (yield != ROW_SOFT_ENERGIES)
        sums->force_over_r[k] += counts ? term.force_over_r : 0.0f;
    if (yield == ROW_TERMS)
        sums->slope[k] += counts ? term.slope : 0.0f;
}

/* Adds one state. All but `state` and `lambda` are constants. */
FORMULA void add_part(const SoftCore *core, const PerturbedRow *row, const float *u, RowPart part, RowYield yield,
                      int state, float lambda, RowTerms *restrict sums)
{
    const float fade = state ? 1.0f - lambda : lambda;
    for (int k = 0; k < ROW_PARTNERS; k++) {
        const PerturbedPair pair = pair_in_row(row, k);
        const LennardJones lj = {row->c6[state][k], row->c12[state][k]};
        const float qq = row->qq[state][k], held = at_least(u[k], core->least_u);
        const float softness = part == HARD_COULOMB
                                   ? 0.0f
                                   : softness_of(&pair, part == ANY_LJ ? core->lj_softness : core->coulomb_softness);
        SoftTerm term = part == ANY_LJ ? lennard_jones_of_state(core, softness, lj, fade, held)
                                       : coulomb_of_state(core, softness, qq, lj, fade, held);
        if (yield == ROW_SOFT_ENERGIES)
            term.energy *= softness_of(&pair, 1.0f);
        SoftTerm weighted = {0.0f, 0.0f, 0.0f};
        add_state(&weighted, state, lambda, part == ANY_LJ ? 1.0f : qq, term);
        add_where(u[k] < 1.0f, weighted, yield, k, sums);
    }
}

/* These make constants of the settings that the formulas branch on. Of the degree, they ask only whether it is 0. */
FORMULA void add_coulomb(SoftCore core, const PerturbedRow *row, const float *u, RowPart part, RowYield yield,
                         int state, float lambda, RowTerms *restrict sums)
{
    if (core.pair.degree > 0) {
        core.pair.degree = MAX_SCREENING_DEGREE;
        add_part(&core, row, u, part, yield, state, lambda, sums);
    } else {
        core.pair.degree = 0;
        add_part(&core, row, u, part, yield, state, lambda, sums);
    }
}

FORMULA void add_lj(SoftCore core, const PerturbedRow *row, const float *u, RowYield yield, int state, float lambda,
                    RowTerms *restrict sums)
{
    const LjForm given = core.pair.lj_form;
    UNROLL
    for (LjForm form = LJ_CUT; form <= LJ_POTENTIAL_SWITCH; form++) {
        core.pair.lj_form = form;
        if (form == given)
            add_part(&core, row, u, ANY_LJ, yield, state, lambda, sums);
    }
}

FORMULA void add_states(SoftCore core, bool is_gapsys, const PerturbedRow *row, const float *u, RowYield yield,
                        PairLambdas lambdas, RowTerms *coulomb_sums, RowTerms *lj_sums)
{
    core.is_gapsys = is_gapsys;
    const bool with_slope = yield == ROW_TERMS, with_hard = yield != ROW_SOFT_ENERGIES;
    for (int state = 0; state < 2; state++) {
        const float without_weight = state ? 0.0f : 1.0f; /* such a state still has a slope */
        const bool has_charges = row->has_charges[state] && (with_slope || lambdas.coulomb != without_weight);
        const bool has_lj = row->has_lj[state] && (with_slope || lambdas.vdw != without_weight);
        if (has_charges && core.coulomb_softness > 0.0f)
            add_coulomb(core, row, u, SOFT_COULOMB, yield, state, lambdas.coulomb, coulomb_sums);
        else if (has_charges && with_hard)
            add_coulomb(core, row, u, HARD_COULOMB, yield, state, lambdas.coulomb, coulomb_sums);
        if (has_lj && (with_hard || core.lj_softness > 0.0f))
            add_lj(core, row, u, yield, state, lambdas.vdw, lj_sums);
    }
}

/* All but the screening, of a row that is not excluded. The two sums may be the same. */
FORMULA void add_soft_parts(const SoftCore *core, const PerturbedRow *row, const float *u, RowYield yield,
                            PairLambdas lambdas, RowTerms *coulomb_sums, RowTerms *lj_sums)
{
    if (core->is_gapsys)
        add_states(*core, true, row, u, yield, lambdas, coulomb_sums, lj_sums);
    else
        add_states(*core, false, row, u, yield, lambdas, coulomb_sums, lj_sums);
}

FORMULA void add_screening(SoftCore core, const PerturbedRow *row, const float *u, RowYield yield, float lambda,
                           RowTerms *restrict sums)
{
    if (!row->is_excluded && (core.pair.degree == 0 || !(row->has_charges[0] || row->has_charges[1])))
        return;
    /* Within the cut-off, an excluded pair differs from another only by this shift. */
    core.pair.excluded_shift = row->is_excluded ? core.pair.excluded_shift : 0.0f;
    const float reach_u = row->is_excluded ? INFINITY : 1.0f;
    for (int k = 0; k < ROW_PARTNERS; k++) {
        const PerturbedPair pair = pair_in_row(row, k);
        add_where(u[k] < reach_u, perturbed_screening(&core, &pair, lambda, u[k], true), yield, k, sums);
    }
}

static void add_row_forces(const RowScene *scene, const PerturbedRow *row, const RowDistances *apart, Vec3 *force)
{
    RowTerms sums;
    memset(sums.force_over_r, 0, sizeof sums.force_over_r);
    add_screening(scene->core, row, apart->u, ROW_FORCES, scene->lambdas.coulomb, &sums);
    if (!row->is_excluded)
        add_soft_parts(&scene->core, row, apart->u, ROW_FORCES, scene->lambdas, &sums, &sums);
    Vec3 on_own = vec3(0.0f, 0.0f, 0.0f);
    for (int k = 0; k < row->n; k++) {
        const Vec3 f = vec_scale(sums.force_over_r[k], vec3(apart->x[k], apart->y[k], apart->z[k]));
        force[row->slot[k]] = vec_sub(force[row->slot[k]], f);
        on_own = vec_add(on_own, f);
    }
    force[row->own_slot] = vec_add(force[row->own_slot], on_own);
}

static void find_row_parts(const RowScene *scene, const PerturbedRow *row, const RowDistances *apart,
                           RowParts *restrict parts)
{
    *parts = (RowParts){0};
    add_screening(scene->core, row, apart->u, ROW_TERMS, scene->lambdas.coulomb, &parts->screening);
    if (!row->is_excluded)
        add_soft_parts(&scene->core, row, apart->u, ROW_TERMS, scene->lambdas, &parts->coulomb, &parts->lj);
}

static void find_soft_energies(const SoftCore *core, const PerturbedRow *row, const float *u, PairLambdas lambdas,
                               RowTerms *restrict sums)
{
    memset(sums->energy, 0, sizeof sums->energy);
    add_soft_parts(core, row, u, ROW_SOFT_ENERGIES, lambdas, sums, sums);
}

static void add_row_foreign(const RowScene *scene, const PerturbedRow *row, const RowDistances *apart,
                            const LambdaPath *path, double *foreign)
{
    const bool has_soft_part = row->has_lj[0] || row->has_lj[1] || scene->core.coulomb_softness > 0.0f;
    if (row->is_excluded || !has_soft_part)
        return;
    RowTerms here, there;
    find_soft_energies(&scene->core, row, apart->u, scene->lambdas, &here);
    for (int state = 0; state < path->n_states; state++) {
        find_soft_energies(&scene->core, row, apart->u, pair_lambdas(&path->states[state]), &there);
        float change = 0.0f;
        PRAGMA(omp simd reduction(+ : change))
        for (int k = 0; k < ROW_PARTNERS; k++)
            change += there.energy[k] - here.energy[k];
        foreign[state] += scene->core.pair.cutoff_nm * change;
    }
}

#define ROW_KERNELS                                                         \
    {                                                                       \
        find_row_distances, add_row_forces, find_row_parts, add_row_foreign \
    }
