/* The blocks that `gmx bar -g` and `gmx energy -odh` read: one that describes the state, and then one for each column,
 * with either its values or their histogram. */
#include "io/edr_dhdl.h"
#include "base/memory.h"
#include "io/xdr.h"

#include <float.h>
#include <stdlib.h>

enum { BLOCK_OF_STATE = 4, BLOCK_OF_HISTOGRAM, BLOCK_OF_VALUES };

static const double NO_LAMBDA = -1.0;
static const double LEAST_SPACING = 10.0 * FLT_EPSILON; /* below it, mdrun makes no histograms */
static const double FARTHEST_BIN = 0x1p62;

void waiting_rows_add(WaitingRows *rows, double time_ps, const double values[MAX_DHDL_COLUMNS])
{
    const size_t n_columns = (size_t)rows->dhdl->n_columns;
    if (rows->n_rows == 0)
        rows->first_time_ps = time_ps;
    RESERVE(rows->values, rows->capacity, (rows->n_rows + 1) * n_columns);
    for (size_t c = 0; c < n_columns; c++)
        rows->values[rows->n_rows * n_columns + c] = edr_float(values[c]);
    rows->n_rows++;
}

static float value_at(const WaitingRows *rows, size_t row, int column)
{
    return rows->values[row * (size_t)rows->dhdl->n_columns + (size_t)column];
}

static double plain_lambda(const LambdaPath *path)
{
    return path->first_state == NO_LAMBDA_STATE ? path->first_lambda : NO_LAMBDA;
}

static int list_state(const Dhdl *dhdl, int state, double *lambdas)
{
    for (int k = 0; k < dhdl->n_separate; k++)
        lambdas[k] = dhdl->params->alchemy.path.states[state].of[dhdl->separate[k]];
    return dhdl->n_separate;
}

/* Returns their number. */
static int list_lambdas(const Dhdl *dhdl, DhdlColumn column, double *lambdas)
{
    if (column.kind == DHDL_FOREIGN)
        return list_state(dhdl, column.index, lambdas);
    lambdas[0] = plain_lambda(&dhdl->params->alchemy.path);
    return column.kind == DHDL_SLOPE;
}

static int component_of(DhdlColumn column)
{
    return column.kind == DHDL_SLOPE ? column.index : 0;
}

static void add_state(const WaitingRows *rows, EdrBlocks *blocks)
{
    enum { N_LEADING = 5 };
    const Dhdl *dhdl = rows->dhdl;
    const Alchemy *alchemy = &dhdl->params->alchemy;
    const LambdaPath *path = &alchemy->path;
    const bool has_state = path->first_state != NO_LAMBDA_STATE;
    EdrBlock *block = edr_add_block(blocks, BLOCK_OF_STATE);
    double *reals = edr_add_list(block, EDR_DOUBLE, N_LEADING + (size_t)(has_state ? dhdl->n_separate : 0));
    if (!find_ensemble_temperature(dhdl->params, &reals[0]))
        reals[0] = 0.0;
    reals[1] = rows->first_time_ps;
    reals[2] = (double)alchemy->nstdhdl * dhdl->params->dt_ps;
    reals[3] = plain_lambda(path);
    reals[4] = (double)alchemy->nstdhdl * path->per_step;
    if (!has_state)
        return;
    list_state(dhdl, path->first_state, reals + N_LEADING);
    int32_t *ints = edr_add_list(block, EDR_INT, 2 + (size_t)dhdl->n_separate);
    ints[0] = path->first_state;
    ints[1] = dhdl->n_separate;
    for (int k = 0; k < dhdl->n_separate; k++)
        ints[2 + k] = (int32_t)dhdl->separate[k];
}

static void add_values(const WaitingRows *rows, int c, EdrBlocks *blocks)
{
    const DhdlColumn column = rows->dhdl->columns[c];
    EdrBlock *block = edr_add_block(blocks, BLOCK_OF_VALUES);
    int32_t *ints = edr_add_list(block, EDR_INT, 2);
    ints[0] = (int32_t)column.kind;
    ints[1] = component_of(column);
    block->lists[1].n = (size_t)list_lambdas(rows->dhdl, column, edr_add_list(block, EDR_DOUBLE, N_LAMBDAS));
    float *values = edr_add_list(block, EDR_FLOAT, rows->n_rows);
    for (size_t row = 0; row < rows->n_rows; row++)
        values[row] = value_at(rows, row, c);
}

/* Of the values times `sign`, from the bin of the lowest, which weigh most. The last bin takes all that lies beyond; a
 * histogram that holds everything ends with an empty bin. Returns whether it does. */
static bool add_counts(const WaitingRows *rows, int c, double sign, EdrBlock *block, int64_t *first_bin)
{
    const Alchemy *alchemy = &rows->dhdl->params->alchemy;
    const double spacing = alchemy->histogram_spacing, last_bin = alchemy->histogram_bins - 1;
    double lowest = INFINITY, highest = -INFINITY;
    for (size_t row = 0; row < rows->n_rows; row++) {
        const double bin = floor(sign * value_at(rows, row, c) / spacing);
        lowest = fmin(lowest, bin);
        highest = fmax(highest, bin);
    }
    *first_bin = (int64_t)fmax(-FARTHEST_BIN, fmin(lowest, FARTHEST_BIN));
    int32_t *counts = edr_add_list(block, EDR_INT, (size_t)fmin(highest - lowest + 1.0, last_bin) + 1);
    for (size_t row = 0; row < rows->n_rows; row++)
        counts[(size_t)fmin(floor(sign * value_at(rows, row, c) / spacing) - lowest, last_bin)]++;
    return highest - lowest < last_bin;
}

static bool fills_histograms(const WaitingRows *rows)
{
    return rows->n_rows > 1;
}

static void add_histogram(const WaitingRows *rows, int c, EdrBlocks *blocks)
{
    const DhdlColumn column = rows->dhdl->columns[c];
    EdrBlock *block = edr_add_block(blocks, BLOCK_OF_HISTOGRAM);
    double *reals = edr_add_list(block, EDR_DOUBLE, 2 + N_LAMBDAS);
    const int n_lambdas = list_lambdas(rows->dhdl, column, reals + 2);
    reals[0] = n_lambdas == 1 ? reals[2] : NO_LAMBDA;
    reals[1] = rows->dhdl->params->alchemy.histogram_spacing;
    block->lists[0].n = 2 + (size_t)(n_lambdas > 1 ? n_lambdas : 0);

    int64_t *longs = edr_add_list(block, EDR_INT64, 5), n_histograms = 0;
    if (fills_histograms(rows)) {
        const bool is_whole = add_counts(rows, c, 1.0, block, &longs[2 + n_histograms++]);
        if (!is_whole && component_of(column) > 0) /* only these does mdrun also count from the top */
            add_counts(rows, c, -1.0, block, &longs[2 + n_histograms++]);
    }
    longs[0] = n_histograms;
    longs[1] = column.kind;
    longs[2 + n_histograms] = component_of(column);
    block->lists[1].n = 3 + (size_t)n_histograms;
}

void waiting_rows_take(WaitingRows *rows, EdrBlocks *blocks)
{
    const Alchemy *alchemy = &rows->dhdl->params->alchemy;
    const bool counts = alchemy->histogram_bins > 0 && alchemy->histogram_spacing >= LEAST_SPACING;
    add_state(rows, blocks);
    for (int c = 0; c < rows->dhdl->n_columns; c++)
        (counts ? add_histogram : add_values)(rows, c, blocks);
    if (!counts || fills_histograms(rows))
        rows->n_rows = 0;
}

void waiting_rows_destroy(WaitingRows *rows)
{
    free(rows->values);
}

void waiting_rows_put(const WaitingRows *rows, FILE *record)
{
    xdr_put_double(record, rows->first_time_ps);
    xdr_put_int64(record, (int64_t)rows->n_rows);
    xdr_put_floats(record, rows->values, rows->n_rows * (size_t)rows->dhdl->n_columns);
}

void waiting_rows_get(WaitingRows *rows, XdrInput *record)
{
    const double time_ps = rows->first_time_ps = xdr_get_real(record, sizeof(double));
    const int64_t n_rows = xdr_get_int64(record);
    for (int64_t row = 0; row < n_rows && rows->dhdl->n_columns > 0 && !record->ran_out; row++) {
        double values[MAX_DHDL_COLUMNS];
        xdr_get_reals(record, sizeof(float), values, (size_t)rows->dhdl->n_columns);
        waiting_rows_add(rows, time_ps, values);
    }
}
