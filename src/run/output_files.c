/* Opens and closes the files of a run. */
#include "run/output_files.h"
#include "base/memory.h"
#include "io/backup.h"

#include <stdlib.h>
#include <string.h>

OutputTrajectory *output_trajectory(Output *out, FileRole role)
{
    return role == FILE_FULL ? &out->full : role == FILE_COMPRESSED ? &out->compressed : NULL;
}

OutFile *output_plain_file(Output *out, FileRole role)
{
    if (role == FILE_LOG || role == FILE_ENERGIES)
        return role == FILE_LOG ? &out->log : &out->edr.file;
    return output_table(out, role) ? &output_table(out, role)->file : NULL;
}

OutFile *output_file(Output *out, FileRole role)
{
    if (role == FILE_FULL || role == FILE_COMPRESSED) {
        Trajectory *trajectory = output_trajectory(out, role)->file;
        return trajectory ? &trajectory->file : NULL;
    }
    OutFile *file = output_plain_file(out, role);
    return file && file->stream && strcmp(file->path, DISCARD_PATH) != 0 ? file : NULL;
}

static int32_t choose_compressed_atoms(Output *out)
{
    const System *system = out->system;
    if (!system->not_compressed)
        return system->n_atoms;
    int32_t n = 0;
    out->compressed_atoms = NEW(int32_t, system->n_atoms);
    for (int32_t i = 0; i < system->n_atoms; i++)
        if (!system->not_compressed[i])
            out->compressed_atoms[n++] = i;
    out->compressed_x_nm = allocate((size_t)n, sizeof *out->compressed_x_nm);
    return n;
}

static void lay_out_trajectories(Output *out)
{
    const Params *p = out->params;
    TrajectoryLayout full = {.n_atoms = out->system->n_atoms,
                             .dt_ps = p->dt_ps,
                             .interval = {p->nstxout, p->nstvout, p->nstfout},
                             .system = out->system};
    if (minimises(p)) { /* a lone last frame of positions must not share the steps of the forces */
        full.dt_ps = 1.0;
        full.interval[SERIES_POSITION] = p->nstxout > 0 ? p->nstxout : p->nstfout + 1;
        full.interval[SERIES_VELOCITY] = 0;
    }
    out->full.layout = full;
    const int32_t n_compressed = choose_compressed_atoms(out);
    out->compressed.layout = (TrajectoryLayout){.n_atoms = n_compressed,
                                                .dt_ps = p->dt_ps,
                                                .interval = {p->nstxout_compressed},
                                                .precision_per_nm = p->compressed_precision,
                                                .system = out->system,
                                                .atoms = out->compressed_atoms};
    for (FileRole role = FILE_FULL; role <= FILE_COMPRESSED; role++)
        if (out->files[role].path)
            output_trajectory(out, role)->format = trajectory_format_of(out->files[role].path);
}

static Output *create_output(const Options *options, const Input *input, const Setup *setup, const OutputStart *start)
{
    Output *out = NEW(Output, 1);
    out->params = &input->params;
    out->system = &input->system;
    out->groups = &setup->groups;
    out->start = start ? *start : (OutputStart){.step = out->params->first_step};
    out->x_nm = allocate((size_t)out->system->n_atoms, sizeof *out->x_nm);
    energy_terms_init(&out->terms, out->system, out->params, options->rerun != NULL);
    out->values = NEW(double, out->terms.n);
    out->averages = energy_statistics_create(out->terms.n);
    edr_init(&out->edr, &out->terms, out->start.step);
    plan_files(options, input, &out->plan);
    out->files = out->plan.files;
    lay_out_trajectories(out);
    tables_init(out);
    return out;
}

static Status lock_files(Output *out, Error *err)
{
    for (FileRole role = 0; role <= FILE_CHECKPOINT; role++) {
        const char *path = out->files[role].path;
        if (path && role != FILE_STRUCTURE && strcmp(path, DISCARD_PATH) != 0)
            TRY(file_lock(&out->locks[role], path, err));
    }
    return OK;
}

Status output_open(Output **output, const Options *options, const Input *input, const Setup *setup,
                   const OutputStart *start, Error *err)
{
    Output *out = *output = create_output(options, input, setup, start);
    TRY(lock_files(out, err));
    /* An old structure stays until there is a new one. A new run moves old checkpoints away with their outputs. */
    bool stays[N_FILES] = {
        [FILE_STRUCTURE] = true, [FILE_CHECKPOINT] = out->start.resumes, [FILE_OLD_CHECKPOINT] = out->start.resumes};
    if (out->start.record.bytes)
        TRY(output_resume(out, stays, err));
    for (FileRole role = 0; role < N_FILES; role++)
        if (out->files[role].path && !stays[role])
            TRY(back_up(out->files[role].path, err));

    out->owns_files = true;
    if (!out->log.stream)
        TRY(out_file_open(&out->log, out->files[FILE_LOG].path, err));
    TRY(tables_create(out, (XvgFormat)options->xvg_format, err));
    if (!out->edr.file.stream)
        TRY(edr_create(&out->edr, out->files[FILE_ENERGIES].path, err));
    /* A rerun writes at every frame, and a small one takes hardly longer than the system calls. */
    out->log.may_lag = out->edr.file.may_lag = options->rerun != NULL;
    return OK;
}

static Status close_trajectory(const OutputTrajectory *trajectory, Error *err)
{
    return trajectory->file ? trajectory->format->close(trajectory->file, err) : OK;
}

Status output_close(Output *output, Error *err)
{
    if (!output)
        return OK;
    const Status closed[] = {close_trajectory(&output->full, err), close_trajectory(&output->compressed, err),
                             tables_close(output, err), edr_close(&output->edr, err),
                             out_file_close(&output->log, err)};
    for (FileRole role = 0; role < N_FILES; role++)
        file_unlock(&output->locks[role]);
    energy_terms_destroy(&output->terms);
    energy_statistics_destroy(&output->averages);
    free(output->values);
    free(output->compressed_atoms);
    free(output->compressed_x_nm);
    free(output->x_nm);
    free(output);
    for (size_t i = 0; i < COUNT(closed); i++)
        TRY(closed[i]);
    return OK;
}

FILE *output_log(Output *output)
{
    return output->owns_files ? output->log.stream : NULL;
}
