/* The tables of an alchemical or pulled run: dhdl.xvg, pullx.xvg and pullf.xvg. */
#include "run/output_files.h"

static PullTable *pull_table(Output *out, FileRole role)
{
    const bool is_pulled = role == FILE_PULL_VALUES || role == FILE_PULL_FORCES;
    return is_pulled && out->files[role].path ? &out->pull_tables[role - FILE_PULL_VALUES] : NULL;
}

Xvg *output_table(Output *out, FileRole role)
{
    if (role == FILE_DHDL)
        return out->files[role].path ? &out->dhdl.xvg : NULL;
    return pull_table(out, role) ? &pull_table(out, role)->xvg : NULL;
}

void tables_init(Output *out)
{
    const Alchemy *alchemy = &out->params->alchemy;
    if (alchemy->nstdhdl > 0 && !minimises(out->params)) {
        dhdl_init(&out->dhdl, out->params);
        out->waiting.dhdl = alchemy->has_own_file ? NULL : &out->dhdl;
    }
    if (pull_table(out, FILE_PULL_VALUES))
        pull_table_of_values(pull_table(out, FILE_PULL_VALUES), out->system->pull);
    if (pull_table(out, FILE_PULL_FORCES))
        pull_table_of_forces(pull_table(out, FILE_PULL_FORCES), out->system->pull);
}

Status tables_create(Output *out, XvgFormat format, Error *err)
{
    for (FileRole role = FIRST_TABLE; role < FILE_STRUCTURE; role++)
        if (output_table(out, role) && !output_file(out, role))
            TRY(xvg_create(output_table(out, role), out->files[role].path, format, err));
    return OK;
}

Status tables_close(Output *out, Error *err)
{
    const Status values = pull_table_close(&out->pull_tables[0], err);
    const Status forces = pull_table_close(&out->pull_tables[1], err);
    waiting_rows_destroy(&out->waiting);
    TRY(xvg_close(&out->dhdl.xvg, err));
    return forces != OK ? forces : values;
}

static void add_pull_row(Output *out, const Snapshot *snapshot, int row, int64_t step, double time_ps)
{
    const PullSample *samples = snapshot->pull_rows + (ptrdiff_t)row * out->system->pull->n_coordinates;
    for (FileRole role = FILE_PULL_VALUES; role <= FILE_PULL_FORCES; role++)
        if (pull_table(out, role))
            pull_table_add(pull_table(out, role), step, time_ps, samples);
}

/* The last row is that of the last sampled step. */
static int64_t step_of_row(const Output *out, const Snapshot *snapshot, int row)
{
    const int64_t interval = pull_sample_interval(out->system->pull);
    return (snapshot->step / interval - (snapshot->n_pull_rows - 1 - row)) * interval;
}

void tables_add_earlier_steps(Output *out, const Snapshot *snapshot)
{
    for (int row = 0; row < snapshot->n_pull_rows; row++) {
        const int64_t step = step_of_row(out, snapshot, row);
        if (step < snapshot->step)
            add_pull_row(out, snapshot, row, step, out->params->t0_ps + (double)step * out->params->dt_ps);
    }
}

Status tables_add_step(Output *out, Moment moment, const Snapshot *snapshot, Error *err)
{
    const int last_row = snapshot->n_pull_rows - 1;
    if (last_row >= 0 && step_of_row(out, snapshot, last_row) == snapshot->step)
        add_pull_row(out, snapshot, last_row, snapshot->step, moment.time_ps);
    if (moment.events & EVENT_DHDL) {
        double values[MAX_DHDL_COLUMNS];
        dhdl_evaluate(&out->dhdl, snapshot, values);
        if (out->waiting.dhdl)
            waiting_rows_add(&out->waiting, moment.time_ps, values);
        else if (output_table(out, FILE_DHDL))
            dhdl_put_row(&out->dhdl, moment.time_ps, values);
    }
    for (FileRole role = FIRST_TABLE; role < FILE_STRUCTURE; role++)
        if (output_file(out, role))
            TRY(out_file_flush(output_file(out, role), err));
    return OK;
}

void tables_put_pending(Output *out, FileRole role, FILE *record)
{
    if (role == FILE_ENERGIES && out->waiting.dhdl)
        waiting_rows_put(&out->waiting, record);
    if (pull_table(out, role))
        pull_table_put_sums(pull_table(out, role), record);
}

void tables_get_pending(Output *out, FileRole role, XdrInput *record)
{
    if (role == FILE_ENERGIES && out->waiting.dhdl)
        waiting_rows_get(&out->waiting, record);
    if (pull_table(out, role))
        pull_table_get_sums(pull_table(out, role), record);
}
