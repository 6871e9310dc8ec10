#include "model/bonded_plan.h"

#include "base/distinct.h"
#include "base/memory.h"
#include "model/atom_name.h"
#include "model/cmap_row.h"
#include "model/term_reach.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_MULTIPLICITY = 255, NO_ROW = -1 };

/* By GROMACS's number: a sphere, a cylinder along z, layers across x, y and z, and cylinders along x, y and z. */
enum { X = 1, Y = 2, Z = 4 };
static const int axes_of_geometry[] = {[1] = X | Y | Z, X | Y, X, Y, Z, Y | Z, X | Z, X | Y};

typedef struct {
    const System *system;
    TermSource source;
    Distinct pool;
    int32_t *row_of_map;
} Planner;

/* sum of cos[n] cos(n phi) + sin[n] sin(n phi). It is zero above `degree`. */
typedef struct {
    int degree;
    double cos[MAX_MULTIPLICITY + 1], sin[MAX_MULTIPLICITY + 1];
} Fourier;

static int32_t add_row(Planner *planner, const float *row, size_t n_floats)
{
    return (int32_t)(distinct_add(&planner->pool, row, n_floats * sizeof *row) / sizeof *row);
}

static int32_t add_map(Planner *planner, size_t map)
{
    if (planner->row_of_map[map] == NO_ROW) {
        size_t n_floats;
        float *row = cmap_row(&planner->system->cmaps[map], &n_floats);
        planner->row_of_map[map] = add_row(planner, row, n_floats);
        free(row);
    }
    return planner->row_of_map[map];
}

static int32_t add_two_quads(Planner *planner, double first, const double *v)
{
    const float row[2 * QUAD_FLOATS] = {(float)first, (float)v[1], (float)v[2], (float)v[3], (float)v[4], (float)v[5]};
    return add_row(planner, row, COUNT(row));
}

/* For a kind that is no series. */
static int32_t add_single(Planner *planner, TermKind kind, const double *v)
{
    float row[RESTRAINT_QUADS * QUAD_FLOATS];
    switch (kind) {
    case TERM_QUARTIC_ANGLE:
        return add_two_quads(planner, radians(v[0]), v);
    case TERM_BENDING_TORSION:
        return add_two_quads(planner, v[0], v);
    case TERM_CMAP:
        return add_map(planner, (size_t)v[0]);
    case TERM_POSITION_RESTRAINT:
    case TERM_FLAT_BOTTOMED:
        fill_restraint_row(v, row);
        if (kind == TERM_FLAT_BOTTOMED)
            row[0] = (float)axes_of_geometry[(int)v[0]];
        return add_row(planner, row, COUNT(row));
    default:
        fill_quad_row(kind, v, row);
        return add_row(planner, row, QUAD_FLOATS);
    }
}

static void add_harmonic(Fourier *series, Harmonic harmonic)
{
    if (harmonic.constant == 0.0)
        return;
    series->cos[0] += harmonic.constant;
    series->cos[harmonic.n] += harmonic.cos;
    series->sin[harmonic.n] += harmonic.sin;
    series->degree = MAX(series->degree, harmonic.n);
}

static void add_ryckaert_bellemans(Fourier *series, const double *c)
{
    add_power_series(series->cos, c);
    for (int p = 0; p <= RYCKAERT_BELLEMANS_DEGREE; p++)
        if (c[p] != 0.0)
            series->degree = MAX(series->degree, p);
}

/* Leaves the series empty. */
static int32_t add_series(Planner *planner, Fourier *series)
{
    if (series->degree == 0 && series->cos[0] == 0.0)
        return NO_ROW;
    const int n_quads = series_quads(series->degree);
    float row[2 * (MAX_MULTIPLICITY + 1)];
    for (size_t n = 0; n < 2 * (size_t)n_quads; n++) {
        row[2 * n] = (float)series->cos[n];
        row[2 * n + 1] = (float)(n == 0 ? n_quads : series->sin[n]);
        series->cos[n] = series->sin[n] = 0.0;
    }
    series->degree = 0;
    return add_row(planner, row, QUAD_FLOATS * (size_t)n_quads);
}

static Status add_line(Fourier *series, TermKind kind, const double *v, const System *system, int32_t atom, Error *err)
{
    if (is_power_series(kind)) {
        add_ryckaert_bellemans(series, v);
    } else if (fabs(v[2]) <= MAX_MULTIPLICITY) {
        add_harmonic(series, harmonic_of_line(kind, v[0], v[1], (int)v[2]));
    } else {
        error_cause(err, NO_ORIGIN, "a term that starts at %s has the multiplicity %g; the limit is %d",
                    atom_name(system, atom).text, v[2], MAX_MULTIPLICITY);
        error_cure(err, "check the order of its parameters: phase, force constant, multiplicity");
        return BAD_INPUT;
    }
    return OK;
}

static Status check_geometry(const System *system, int32_t atom, double geometry, Error *err)
{
    const int last = (int)COUNT(axes_of_geometry) - 1;
    if (geometry >= 1.0 && geometry <= last && geometry == floor(geometry))
        return OK;
    error_cause(err, NO_ORIGIN, "the flat-bottomed restraint of %s has the geometry %g; there are 1 to %d",
                atom_name(system, atom).text, geometry, last);
    error_cure(err, "check the order of its parameters: geometry, radius, force constant");
    return BAD_INPUT;
}

static Status plan_kind(Planner *planner, TermKind kind, Bonded *bonded, Error *err)
{
    const System *system = planner->system;
    const TermList *list = &system->terms[kind];
    const size_t arity = (size_t)term_arity(kind), atom_bytes = arity * sizeof(int32_t);
    bonded->terms[kind].atoms = NEW(int32_t, list->n * arity);
    bonded->terms[kind].row = NEW(int32_t, list->n);
    assert(arity > 1 || list->n == 0 || system->reference_nm);
    Fourier series = {0};
    for (size_t t = 0; t < list->n; t++) {
        const int32_t *atoms = list->atoms + t * arity;
        const bool is_steady = term_is_steady(&planner->source, kind, t);
        double values[MAX_BLENDED_VALUES];
        term_first_values(&planner->source, kind, t, values);
        if (kind == TERM_FLAT_BOTTOMED)
            TRY(check_geometry(system, atoms[0], values[0], err));
        if (is_series(kind)) {
            if (is_steady)
                TRY(add_line(&series, kind, values, system, atoms[0], err));
            if (t + 1 < list->n && memcmp(atoms, atoms + arity, atom_bytes) == 0)
                continue;
        }
        const int32_t row = is_series(kind) ? add_series(planner, &series)
                            : is_steady     ? add_single(planner, kind, values)
                                            : NO_ROW;
        if (row == NO_ROW)
            continue;
        const size_t index = bonded->terms[kind].n++;
        memcpy(bonded->terms[kind].atoms + index * arity, atoms, atom_bytes);
        bonded->terms[kind].row[index] = row;
    }
    return OK;
}

Status bonded_plan(Bonded *bonded, const System *system, const Params *params, const State *state, Error *err)
{
    Planner planner = {.system = system, .row_of_map = NEW(int32_t, system->n_cmaps)};
    for (size_t map = 0; map < system->n_cmaps; map++)
        planner.row_of_map[map] = NO_ROW;
    Status status = OK;
    term_source_init(&planner.source, system, params, state->step);
    for (TermKind kind = 0; kind < N_TERM_KINDS && status == OK; kind++) {
        status = plan_kind(&planner, kind, bonded, err);
        if (status == OK)
            status = find_term_reach(&planner.source, state, kind, &bonded->terms[kind].reach_nm, err);
    }
    bonded->pool = planner.pool.bytes;
    bonded->n_pool = planner.pool.n_bytes / sizeof *bonded->pool;
    distinct_finish(&planner.pool);
    free(planner.row_of_map);
    return status;
}

void bonded_destroy(Bonded *bonded)
{
    for (TermKind kind = 0; kind < N_TERM_KINDS; kind++) {
        free(bonded->terms[kind].atoms);
        free(bonded->terms[kind].row);
    }
    free(bonded->pool);
}

bool terms_are_wide(const Bonded *bonded, TermKind kind, Box box)
{
    return bonded->terms[kind].reach_nm > 0.45 * box_least_height(box);
}
