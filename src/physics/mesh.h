/* The long-range part of the electrostatics, in reciprocal space.
 *
 * With Q the unnormalised forward transform of the grid of Setup.charge, the energy is the sum over all waves of
 * influence |Q|^2 / 2, and the unnormalised backward transform of influence Q is the potential on the grid.
 *
 * The mesh supplies the potential of a charge that is smeared out. With kappa the wave number times the cut-off, its
 * transform is 4 pi form(kappa) / kappa^2. The influence is that, with kappa^2 averaged over the wave's aliases and a
 * weight for each axis that undoes the splines (docs/electrostatics.md). */
#pragma once
#include "physics/position.h"
#include "physics/units.h"

typedef struct {
    int order;   /* of the splines; 0 if there is no mesh */
    int size[3]; /* points along a, b and c; c runs fastest and is halved by the transform */
    int n_table; /* floats in Setup.mesh_table */
    int n_knots;
    float cutoff_nm;
    float sharpening; /* of the splines */
} MeshParams;

/* The table has a row for each index along a, b and c, and then the knots of the form factor. The signed index has a
 * variance too: half way along an axis it is as much negative as positive. */
enum { AXIS_WEIGHT, AXIS_INDEX, AXIS_INDEX_VARIANCE, AXIS_ALIAS_MEAN, AXIS_ALIAS_VARIANCE, AXIS_COLUMNS };
enum { KNOT_VALUE, KNOT_SLOPE, KNOT_COLUMNS }; /* the slope is per knot */
enum { KNOTS_PER_KAPPA = 8 };

typedef struct {
    float influence;        /* kJ/mol per squared unit of Setup.charge */
    float virial[N_TENSOR]; /* of this wave, per unit of its energy */
} Wave;

typedef struct {
    float value, slope;
} FormFactor;

/* A cubic between the knots, and zero beyond the last. */
FORMULA FormFactor form_factor(const float *knots, int n_knots, float kappa)
{
    FormFactor form = {0.0f, 0.0f};
    const float place = kappa * KNOTS_PER_KAPPA;
    if (!(place < (float)(n_knots - 1)))
        return form;
    const int knot = (int)place;
    const float *left = &knots[knot * KNOT_COLUMNS], *right = left + KNOT_COLUMNS;
    const float t = place - (float)knot, rise = right[KNOT_VALUE] - left[KNOT_VALUE];
    const float cubic = left[KNOT_SLOPE] + right[KNOT_SLOPE] - 2.0f * rise, square = rise - left[KNOT_SLOPE] - cubic;
    form.value = left[KNOT_VALUE] + t * (left[KNOT_SLOPE] + t * (square + t * cubic));
    form.slope = KNOTS_PER_KAPPA * (left[KNOT_SLOPE] + t * (2.0f * square + t * 3.0f * cubic));
    return form;
}

/* The mean of kappa kappa^T and its trace, for indices whose mean is in `column` and whose variance is in the next. */
FORMULA float wave_moment(const Vec3 reciprocal[3], const float *const rows[3], int column, float moment[N_TENSOR])
{
    Vec3 mean = vec3(0.0f, 0.0f, 0.0f);
    UNROLL
    for (int c = 0; c < N_TENSOR; c++)
        moment[c] = 0.0f;
    UNROLL
    for (int d = 0; d < 3; d++) {
        mean = vec_add_scaled(mean, rows[d][column], reciprocal[d]);
        tensor_add_outer(moment, rows[d][column + 1], reciprocal[d], reciprocal[d]);
    }
    tensor_add_outer(moment, 1.0f, mean, mean);
    return moment[XX] + moment[YY] + moment[ZZ];
}

/* For the wave with indices 0 <= i, j, k < size. Back ends tabulate the influence, anew when the box changes. */
FORMULA Wave mesh_wave(const MeshParams *mesh, const float *table, const Lattice *lattice, int i, int j, int k)
{
    Wave wave = {0.0f, {0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f}};
    if (i == 0 && j == 0 && k == 0)
        return wave;
    const int first_b = mesh->size[0], first_c = first_b + mesh->size[1], n_rows = first_c + mesh->size[2];
    const float *const rows[3] = {&table[i * AXIS_COLUMNS], &table[(first_b + j) * AXIS_COLUMNS],
                                  &table[(first_c + k) * AXIS_COLUMNS]};
    const Triangle m = lattice->to_units;
    const float scale = mesh->cutoff_nm * (float)(2.0 * PI / UNITS_PER_BOX);
    const Vec3 reciprocal[3] = {vec_scale(scale, vec3(m.ax, m.bx, m.cx)), vec_scale(scale, vec3(0.0f, m.by, m.cy)),
                                vec_scale(scale, vec3(0.0f, 0.0f, m.cz))};

    float own[N_TENSOR], aliased[N_TENSOR];
    const float kappa2 = wave_moment(reciprocal, rows, AXIS_INDEX, own), inv_kappa = inverse_sqrt(kappa2);
    const float inv_aliased = 1.0f / wave_moment(reciprocal, rows, AXIS_ALIAS_MEAN, aliased);
    const FormFactor form = form_factor(&table[n_rows * AXIS_COLUMNS], mesh->n_knots, kappa2 * inv_kappa);
    if (fabsf(form.value) < 1e-20f) /* the virial divides by it */
        return wave;

    const float cell = reciprocal[0].x * reciprocal[1].y * reciprocal[2].z; /* (2 pi rc)^3 / volume */
    const float weight = rows[0][AXIS_WEIGHT] * rows[1][AXIS_WEIGHT] * rows[2][AXIS_WEIGHT];
    wave.influence = mesh->cutoff_nm * (float)(0.5 / (PI * PI)) * cell * weight * form.value * inv_aliased;

    /* Half the slope of log(influence) by the strain. */
    const float decay = -0.5f * form.slope * inv_kappa / form.value;
    UNROLL
    for (int c = 0; c < N_TENSOR; c++)
        wave.virial[c] = aliased[c] * inv_aliased + own[c] * decay - (c <= ZZ ? 0.5f : 0.0f);
    return wave;
}
