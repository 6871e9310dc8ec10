/* From the values of a term (model/term_values.h) to the row that evaluate_term takes. */
#pragma once
#include "physics/bonded.h"

#include <stdlib.h>

enum { RYCKAERT_BELLEMANS_DEGREE = 5 };

/* The values of a restraint to a place go on with its anchor, in fractions of the box, and its offset in nm. */
enum { ANCHOR_VALUE = 3, OFFSET_VALUE = 6, N_RESTRAINT_VALUES = 9 };

FORMULA double radians(double degrees)
{
    return degrees * (PI / 180.0);
}

FORMULA void set_quad(float *row, double a, double b, double c, double d)
{
    row[0] = (float)a;
    row[1] = (float)b;
    row[2] = (float)c;
    row[3] = (float)d;
}

/* For a kind whose row is one quad, but a pair. */
FORMULA void fill_quad_row(TermKind kind, const double *v, float *row)
{
    const double angle = radians(v[0]);
    if (kind == TERM_ANGLE || kind == TERM_UREY_BRADLEY)
        set_quad(row, angle, v[1], v[2], v[3]);
    else if (kind == TERM_GROMOS_ANGLE)
        set_quad(row, cos(angle), v[1], 0.0, 0.0);
    else if (kind == TERM_RESTRICTED_ANGLE || kind == TERM_RESTRICTED_DIHEDRAL)
        set_quad(row, 1.0 + cos(angle), 1.0 - cos(angle), v[1], 0.0);
    else if (kind == TERM_IMPROPER)
        set_quad(row, cos(angle), sin(angle), v[1], 0.0);
    else if (kind == TERM_DIHEDRAL_RESTRAINT)
        set_quad(row, cos(angle), sin(angle), v[2], radians(v[1]));
    else
        set_quad(row, v[0], v[1], v[2], v[3]);
}

FORMULA void fill_restraint_row(const double *v, float *row)
{
    const double *fraction = v + ANCHOR_VALUE, *offset_nm = v + OFFSET_VALUE;
    const Position anchor = {wrapped_fraction(fraction[0]), wrapped_fraction(fraction[1]),
                             wrapped_fraction(fraction[2])};
    for (int k = 0; k < RESTRAINT_QUADS * QUAD_FLOATS; k++)
        row[k] = k < ANCHOR_VALUE ? (float)v[k] : 0.0f;
    memcpy(&row[(size_t)ANCHOR_QUAD * QUAD_FLOATS], &anchor, sizeof anchor);
    for (int d = 0; d < 3; d++) {
        /* GCC 12.2 wrongly folds (double)(float)x to x in a vector of two, which would leave no rest. */
        const volatile float rounded_nm = (float)offset_nm[d];
        row[OFFSET_QUAD * QUAD_FLOATS + d] = rounded_nm;
        row[OFFSET_REST_QUAD * QUAD_FLOATS + d] = (float)(offset_nm[d] - rounded_nm);
    }
}

FORMULA bool is_power_series(TermKind kind)
{
    return kind == TERM_RYCKAERT_BELLEMANS || kind == TERM_FOURIER;
}

/* constant + cos cos(n phi) + sin sin(n phi) */
typedef struct {
    int n;
    double constant, cos, sin;
} Harmonic;

/* Of the phase of a periodic line, by its first value. */
FORMULA double phase_per_degree(TermKind kind, int multiplicity)
{
    return radians(is_angle_restraint(kind) ? abs(multiplicity) : multiplicity < 0 ? -1.0 : 1.0);
}

/* A dihedral's line is k (1 + cos(n phi - phi0)), and an angle restraint k (1 - cos(n (theta - theta0))). */
FORMULA Harmonic harmonic_of_line(TermKind kind, double phase_degrees, double k, int multiplicity)
{
    const double phase = phase_per_degree(kind, multiplicity) * phase_degrees;
    const double amplitude = is_angle_restraint(kind) ? -k : k;
    const Harmonic harmonic = {abs(multiplicity), k, amplitude * cos(phase), amplitude * sin(phase)};
    return harmonic;
}

/* Adds to the factors of cos(n phi) the sum of c[p] (-cos phi)^p (Ryckaert and Bellemans, Chem. Phys. Lett. 30, 123),
 * by expanding (exp(i phi) + exp(-i phi))^p. */
FORMULA void add_power_series(double *cosines, const double *c)
{
    double power = 1.0;
    for (int p = 0; p <= RYCKAERT_BELLEMANS_DEGREE; p++) {
        double weight = c[p] * power;
        for (int j = 0; j <= p; j++) {
            cosines[abs(p - 2 * j)] += weight;
            weight *= (double)(p - j) / (j + 1);
        }
        power *= -0.5;
    }
}

FORMULA int series_quads(int degree)
{
    return degree / 2 + 1 > LEAST_SERIES_QUADS ? degree / 2 + 1 : LEAST_SERIES_QUADS;
}
