/* Puts the charges on the grid. Each share owns some planes, so the sums do not depend on the number of threads. */
#pragma once
#include "cpu/kernels/splines.h"

FORMULA void spread_at_order(const Atoms *atoms, Mesh *mesh, Range planes, int order)
{
    const MeshParams params = *mesh->params;
    const size_t plane_floats = mesh->brick.plane_floats, row_floats = mesh->brick.row_floats;
    float *const grid = mesh->brick.values;
    Splines s = {0};
    for (int32_t next = 0; next < atoms->n_home;) {
        take_atoms(&s, atoms, mesh, planes, &next, atoms->n_home);
        evaluate_splines(&s, mesh, order, false);
        for (int i = 0; i < s.n; i++) {
            int as[MAX_SPLINE_ORDER], bs[MAX_SPLINE_ORDER];
            wrap_points(s.cell[0][i], params.size[0], order, as);
            wrap_points(s.cell[1][i], params.size[1], order, bs);
            LongRow along_c, rows[MAX_SPLINE_ORDER];
            load_row(&along_c, s.weight[2], order, i);
            along_c *= atoms->charge[s.slot[i]];
            UNROLL
            for (int b = 0; b < order; b++)
                rows[b] = s.weight[1][b][i] * along_c;
            float *const corner = grid + s.cell[2][i];
            UNROLL
            for (int a = 0; a < order; a++) {
                if (as[a] < planes.begin || as[a] >= planes.end)
                    continue;
                const float weight = s.weight[0][a][i];
                UNROLL
                for (int b = 0; b < order; b++) {
                    float *row = corner + as[a] * plane_floats + bs[b] * row_floats;
                    if (order == 4)
                        *(ShortRow *)row += weight * (ShortRow){rows[b][0], rows[b][1], rows[b][2], rows[b][3]};
                    else
                        *(LongRow *)row += weight * rows[b];
                }
            }
        }
    }
}

static void spread(const Scene *scene, Mesh *mesh, Range planes)
{
    if (mesh->params->order == 4)
        spread_at_order(scene->atoms, mesh, planes, 4);
    else if (mesh->params->order == 5)
        spread_at_order(scene->atoms, mesh, planes, 5);
    else
        spread_at_order(scene->atoms, mesh, planes, 6);
}
