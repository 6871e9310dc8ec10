#include "model/mesh_table.h"

#include "base/memory.h"

/* No form factor has more than 1e-5 of its height left here. */
enum { LAST_KAPPA = 128 };

static void fill_row(const MeshDesign *design, int i, int n, float *row)
{
    const int index = signed_index(i, n);
    const bool halfway = 2 * i == n;
    /* An odd spline cannot interpolate the wave half way along, which then takes its neighbour's weight. */
    const bool borrows = halfway && design->beta > 0.0 && design->window.order % 2 == 1;
    const Aliases aliases = spline_aliases(design->window, (double)(index - borrows) / n);
    const AxisInfluence influence = axis_influence(design, &aliases);
    const double mean = index + n * influence.mean, variance = influence.variance * n * n;
    row[AXIS_WEIGHT] = (float)(influence.gain / (aliases.own * aliases.own));
    row[AXIS_INDEX] = halfway ? 0.0f : (float)index;
    row[AXIS_INDEX_VARIANCE] = halfway ? (float)index * (float)index : 0.0f;
    row[AXIS_ALIAS_MEAN] = halfway ? 0.0f : (float)mean;
    row[AXIS_ALIAS_VARIANCE] = (float)(halfway ? variance + mean * mean : variance);
}

static void fill_knot(const MeshDesign *design, double kappa, float *knot)
{
    double value = 0.0, slope = 0.0;
    if (design->beta > 0.0) {
        value = gaussian_form(design->beta, kappa);
        slope = -0.5 * kappa / (design->beta * design->beta) * value;
    } else {
        screening_forms(&design->screening, 1, kappa, &value, &slope);
    }
    knot[KNOT_VALUE] = (float)value;
    knot[KNOT_SLOPE] = (float)(slope / KNOTS_PER_KAPPA);
}

float *mesh_table_create(MeshParams *mesh, const MeshDesign *design, double cutoff_nm)
{
    const int *size = design->size;
    *mesh = (MeshParams){.order = design->window.order,
                         .size = {size[0], size[1], size[2]},
                         .n_knots = LAST_KAPPA * KNOTS_PER_KAPPA + 1,
                         .cutoff_nm = (float)cutoff_nm,
                         .sharpening = (float)design->window.sharpening};
    mesh->n_table = (size[0] + size[1] + size[2]) * AXIS_COLUMNS + mesh->n_knots * KNOT_COLUMNS;
    float *table = NEW(float, mesh->n_table), *next = table;
    for (int d = 0; d < 3; d++)
        for (int i = 0; i < size[d]; i++, next += AXIS_COLUMNS)
            fill_row(design, i, size[d], next);
    for (int k = 0; k < mesh->n_knots; k++, next += KNOT_COLUMNS)
        fill_knot(design, (double)k / KNOTS_PER_KAPPA, next);
    return table;
}
