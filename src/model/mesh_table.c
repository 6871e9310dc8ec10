#include "model/mesh_table.h"

#include "base/memory.h"
#include "model/mesh_grid.h"
#include "physics/spline.h"

static double spline_modulus(int order, double turns)
{
    float weight[MAX_SPLINE_ORDER] = {0}, slope[MAX_SPLINE_ORDER];
    spline(order, 0.0f, weight, slope);
    double re = 0.0, im = 0.0;
    for (int k = 0; k < order; k++) {
        re += weight[k] * cos(2.0 * PI * turns * k);
        im += weight[k] * sin(2.0 * PI * turns * k);
    }
    return re * re + im * im;
}

void mesh_table_of_ewald(Setup *setup, Box box, double beta)
{
    (void)box;
    MeshParams *mesh = &setup->mesh;
    mesh->n_knots = (int)(12.0 * beta * KNOTS_PER_KAPPA) + 2;
    mesh->n_table = (mesh->size[0] + mesh->size[1] + mesh->size[2]) * AXIS_COLUMNS + mesh->n_knots * KNOT_COLUMNS;
    float *row = setup->mesh_table = NEW(float, mesh->n_table);
    for (int d = 0; d < 3; d++)
        for (int i = 0, n = mesh->size[d]; i < n; i++, row += AXIS_COLUMNS) {
            const bool halfway = 2 * i == n;
            row[AXIS_WEIGHT] =
                (float)(1.0 / spline_modulus(mesh->order, (i - (halfway && mesh->order % 2)) / (double)n));
            row[AXIS_INDEX] = row[AXIS_ALIAS_MEAN] = (float)(halfway ? 0 : 2 * i < n ? i : i - n);
            row[AXIS_INDEX_VARIANCE] = row[AXIS_ALIAS_VARIANCE] = halfway ? (float)i * (float)i : 0.0f;
        }
    for (int k = 0; k < mesh->n_knots; k++, row += KNOT_COLUMNS) {
        const double kappa = (double)k / KNOTS_PER_KAPPA, value = exp(-0.25 * kappa * kappa / (beta * beta));
        row[KNOT_VALUE] = (float)value;
        row[KNOT_SLOPE] = (float)(-0.5 * kappa / (beta * beta) * value / KNOTS_PER_KAPPA);
    }
}
