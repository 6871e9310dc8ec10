/* The splines of a batch of charged atoms. */
#pragma once
#include "cpu/kernels.h"
#include "physics/spline.h"

enum { SPLINE_BATCH = 64 };

/* An atom's points along c, of which those from the order on have no weight. */
typedef float ShortRow __attribute__((vector_size(4 * sizeof(float)), aligned(sizeof(float)), may_alias));
typedef float LongRow __attribute__((vector_size(ROW_OVERHANG * sizeof(float)), aligned(sizeof(float)), may_alias));

typedef struct {
    int n;
    int32_t slot[SPLINE_BATCH];
    uint32_t coordinate[3][SPLINE_BATCH];
    int32_t cell[3][SPLINE_BATCH]; /* in the brick */
    float weight[3][MAX_SPLINE_ORDER][SPLINE_BATCH], slope[3][MAX_SPLINE_ORDER][SPLINE_BATCH];
} Splines;

/* Takes the charged atoms from *next on that reach these planes of the brick, until the batch is full. */
FORMULA void take_atoms(Splines *s, const Atoms *atoms, const Mesh *mesh, Range planes, int32_t *next, int32_t end)
{
    const int n_planes = mesh->params->size[0], n_starts = planes.end - planes.begin + mesh->params->order - 1;
    const int origin = mesh->split->brick.origin[0];
    int n = 0;
    int32_t slot = *next;
    for (; slot < end && n < SPLINE_BATCH; slot++) {
        const Position p = atoms->position[slot];
        const int before_end = planes.end - 1 - index_in_brick(grid_place(p.a, n_planes).cell, origin, n_planes);
        s->slot[n] = slot;
        s->coordinate[0][n] = p.a;
        s->coordinate[1][n] = p.b;
        s->coordinate[2][n] = p.c;
        n += (atoms->charge[slot] != 0.0f) & (before_end + (before_end < 0 ? n_planes : 0) < n_starts);
    }
    s->n = n;
    *next = slot;
}

FORMULA void evaluate_splines(Splines *s, const Mesh *mesh, int order, bool with_slopes)
{
    const float sharpening = mesh->params->sharpening;
    for (int axis = 0; axis < 3; axis++) {
        const int n_points = mesh->params->size[axis], origin = mesh->split->brick.origin[axis];
        for (int i = 0; i < SPLINE_BATCH; i++) {
            const GridPlace place = grid_place(s->coordinate[axis][i], n_points);
            float weight[MAX_SPLINE_ORDER], slope[MAX_SPLINE_ORDER];
            spline(order, sharpening, place.fraction, weight, slope);
            s->cell[axis][i] = index_in_brick(place.cell, origin, n_points);
            UNROLL
            for (int k = 0; k < order; k++) {
                s->weight[axis][k][i] = weight[k];
                if (with_slopes)
                    s->slope[axis][k][i] = slope[k];
            }
        }
    }
}

/* The indices of an atom's points along one axis. */
FORMULA void wrap_points(int cell, int n_points, int order, int *points)
{
    UNROLL
    for (int k = 0; k < order; k++) {
        points[k] = cell;
        cell = cell + 1 == n_points ? 0 : cell + 1;
    }
}

FORMULA void load_row(LongRow *row, float values[MAX_SPLINE_ORDER][SPLINE_BATCH], int order, int i)
{
    *row = (LongRow){values[0][i],
                     values[1][i],
                     values[2][i],
                     values[3][i],
                     order > 4 ? values[4][i] : 0.0f,
                     order > 5 ? values[5][i] : 0.0f};
}
