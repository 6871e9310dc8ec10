/* The columns of pullx.xvg and pullf.xvg. `gmx wham` counts on their order, and on their number. */
#include "io/pull_table.h"
#include "base/memory.h"
#include "io/xdr.h"
#include "physics/pull_geometry.h"
#include "physics/units.h"

#include <stdlib.h>

static bool has_angles(const Pull *pull)
{
    for (int c = 0; c < pull->n_coordinates; c++)
        if (is_angular(pull->coordinates[c].geometry))
            return true;
    return false;
}

static void add_column(PullTable *table, int c, size_t field_at, double scale, Phrase legend)
{
    RESERVE(table->columns, table->capacity, table->xvg.n_columns + 1);
    table->columns[table->xvg.n_columns] =
        (PullColumn){.at = (size_t)c * sizeof(PullSample) + field_at, .scale = scale};
    xvg_add_column(&table->xvg, legend);
    table->xvg.shows_legends = table->xvg.n_columns > 1;
}

/* Of vector `v` in an array of them, along the axes that the coordinate uses. */
static void add_vector(PullTable *table, const Pull *pull, int c, size_t array_at, int v, Phrase name)
{
    for (int d = 0; d < 3; d++)
        if (pull->coordinates[c].uses_axis[d])
            add_column(table, c, array_at + (size_t)(3 * v + d) * sizeof(double), 1.0,
                       phrase("%d %s%c", c + 1, name.text, 'X' + d));
}

static void add_coordinate(PullTable *table, const Pull *pull, int c)
{
    const int n_groups = pull->coordinates[c].n_groups;
    const double scale = is_angular(pull->coordinates[c].geometry) ? 180.0 / PI : 1.0;
    add_column(table, c, offsetof(PullSample, value), scale, phrase("%d", c + 1));
    if (pull->prints_references)
        add_column(table, c, offsetof(PullSample, reference), scale, phrase("%d ref", c + 1));
    for (int g = 0; pull->prints_components && g < n_groups; g += 2)
        add_vector(table, pull, c, offsetof(PullSample, vectors_nm), g / 2,
                   n_groups > 2 ? phrase("g %d-%d d", g + 1, g + 2) : phrase("d"));
    for (int g = 0; pull->prints_centres && g < n_groups; g++)
        add_vector(table, pull, c, offsetof(PullSample, centres_nm), g, phrase("g %d ", g + 1));
}

void pull_table_of_values(PullTable *table, const Pull *pull)
{
    *table = (PullTable){.xvg = {.title = pull->averages_values ? "Pull Average COM" : "Pull COM",
                                 .y_label = has_angles(pull) ? "Position (nm, deg)" : "Position (nm)"},
                         .interval = pull->nstxout,
                         .averages = pull->averages_values};
    for (int c = 0; c < pull->n_coordinates; c++)
        add_coordinate(table, pull, c);
}

void pull_table_of_forces(PullTable *table, const Pull *pull)
{
    *table = (PullTable){.xvg = {.title = pull->averages_forces ? "Pull Average force" : "Pull force",
                                 .y_label = has_angles(pull) ? "Force (kJ/mol/nm, kJ/mol/rad)" : "Force (kJ/mol/nm)"},
                         .interval = pull->nstfout,
                         .averages = pull->averages_forces};
    for (int c = 0; c < pull->n_coordinates; c++)
        add_column(table, c, offsetof(PullSample, force), 1.0, phrase("%d", c + 1));
}

/* An average is over the steps after the last row, up to this one. */
void pull_table_add(PullTable *table, int64_t step, double time_ps, const PullSample *row)
{
    PullColumn *const end = table->columns + table->xvg.n_columns;
    const bool is_due = step % table->interval == 0;
    if (!is_due && !table->averages)
        return;
    for (PullColumn *column = table->columns; column < end; column++)
        column->sum += *(const double *)((const char *)row + column->at);
    table->n_summed++;
    if (!is_due)
        return;
    xvg_begin_row(&table->xvg, time_ps);
    for (PullColumn *column = table->columns; column < end; column++) {
        fprintf(table->xvg.file.stream, "\t%g", column->sum * column->scale / (double)table->n_summed);
        column->sum = 0.0;
    }
    fputc('\n', table->xvg.file.stream);
    table->n_summed = 0;
}

Status pull_table_close(PullTable *table, Error *err)
{
    free(table->columns);
    return xvg_close(&table->xvg, err);
}

void pull_table_put_sums(const PullTable *table, FILE *record)
{
    xdr_put_int64(record, table->n_summed);
    for (size_t c = 0; c < table->xvg.n_columns; c++)
        xdr_put_double(record, table->columns[c].sum);
}

void pull_table_get_sums(PullTable *table, XdrInput *record)
{
    table->n_summed = xdr_get_int64(record);
    for (size_t c = 0; c < table->xvg.n_columns; c++)
        table->columns[c].sum = xdr_get_real(record, sizeof(double));
    record->ran_out |= table->n_summed < 0 || table->n_summed == INT64_MAX;
}
