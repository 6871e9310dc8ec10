/* What each step adds to which of a run's files. */
#include "base/memory.h"
#include "io/backup.h"
#include "io/energy_log.h"
#include "io/structure.h"
#include "physics/barostat.h"
#include "run/output_files.h"
#include "run/unwrap.h"

#include <float.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { ENERGY_EVENTS = EVENT_SAMPLE | EVENT_ENERGY_FRAME | EVENT_LOG };

static Status blown_up(Error *err)
{
    error_cure(err, "look for overlapping atoms, minimise the structure first, or shorten the time step");
    return RUN_FAILED;
}

static Status check_vectors(const Output *out, const char *what, const float *values, int64_t step, Error *err)
{
    const size_t n = values ? 3 * (size_t)out->system->n_atoms : 0;
    int misfits = 0;
#pragma omp simd reduction(| : misfits)
    for (size_t k = 0; k < n; k++)
        misfits |= !(fabsf(values[k]) <= FLT_MAX);
    if (!misfits)
        return OK;
    size_t first = 0;
    while (isfinite(values[first]))
        first++;
    const System *system = out->system;
    const size_t atom = first / 3;
    error_cause(err, NO_ORIGIN, "at step %" PRId64 ", the %s of atom %zu (%s of %s %d) is not finite", step, what,
                atom + 1, system->names[system->labels[atom].name], system->names[system->labels[atom].residue_name],
                system->labels[atom].residue_number);
    return blown_up(err);
}

/* Converts what the step will write, and fails before any of it is written unless all is finite, as a float too. */
static Status prepare_step(Output *out, int events, const Snapshot *snapshot, Error *err)
{
    const int wants = wants_of(events & ~(EVENT_HOLD | EVENT_EXCHANGE));
    if (events & ENERGY_EVENTS)
        energy_terms_evaluate(&out->terms, snapshot, out->values);
    for (int i = 0; events & ENERGY_EVENTS && i < out->terms.n; i++)
        if (!(fabs(out->values[i]) <= FLT_MAX)) {
            error_cause(err, NO_ORIGIN, "at step %" PRId64 ", the energy term '%s' is %g", snapshot->step,
                        out->terms.labels[i].name, out->values[i]);
            return blown_up(err);
        }
    if (wants & WANT_FORCES)
        TRY(check_vectors(out, "force", (const float *)snapshot->force, snapshot->step, err));
    if (wants & WANT_VELOCITIES)
        TRY(check_vectors(out, "velocity", (const float *)snapshot->velocity, snapshot->step, err));
    if (!(wants & WANT_POSITIONS))
        return OK;
    unwrap_groups(out->groups, snapshot->box, snapshot->position, out->x_nm);
    return check_vectors(out, "position", (const float *)out->x_nm, snapshot->step, err);
}

static Status write_energies(Output *out, int events, const Snapshot *snapshot, double time_ps, Error *err)
{
    const double *values = out->values;
    out->latest = (DriftPoint){time_ps, snapshot->observables.conserved};
    if (out->n_drift_points++ < 2)
        out->first = out->latest;
    if (events & EVENT_SAMPLE) {
        edr_sample(&out->edr, values);
        energy_statistics_add(&out->averages, values);
    }
    if (events & EVENT_ENERGY_FRAME && out->waiting.dhdl)
        waiting_rows_take(&out->waiting, &out->edr.blocks);
    if (events & EVENT_ENERGY_FRAME)
        TRY(edr_write(&out->edr, snapshot->step, time_ps, values, err));
    if (!(events & EVENT_LOG))
        return OK;
    log_energies(out->log.stream, &out->terms, snapshot->step, time_ps, values);
    return out_file_end_record(&out->log, err);
}

/* Without its series. */
static Frame frame_of(const Output *out, const Snapshot *snapshot, double time_ps)
{
    const Triangle box = triangle_of(box_reduced(snapshot->box));
    return (Frame){.step = snapshot->step,
                   .time_ps = time_ps,
                   .box = {{box.ax, 0.0f, 0.0f}, {box.bx, box.by, 0.0f}, {box.cx, box.cy, box.cz}},
                   .lambda = (float)lambda_at(&out->params->alchemy.path, LAMBDA_FEP, snapshot->step)};
}

static Status write_compressed(Output *out, Frame frame, Error *err)
{
    for (int32_t k = 0; out->compressed_atoms && k < out->compressed.layout.n_atoms; k++)
        memcpy(out->compressed_x_nm[k], out->x_nm[out->compressed_atoms[k]], sizeof *out->x_nm);
    frame.series[SERIES_POSITION] = (const float *)(out->compressed_atoms ? out->compressed_x_nm : out->x_nm);
    return out->compressed.format->write(out->compressed.file, &frame, err);
}

static Status write_full(Output *out, int events, const Snapshot *snapshot, Frame frame, Error *err)
{
    frame.series[SERIES_POSITION] = events & EVENT_POSITIONS ? (const float *)out->x_nm : NULL;
    frame.series[SERIES_VELOCITY] = events & EVENT_VELOCITIES ? (const float *)snapshot->velocity : NULL;
    frame.series[SERIES_FORCE] = events & EVENT_FORCES ? (const float *)snapshot->force : NULL;
    return out->full.format->write(out->full.file, &frame, err);
}

/* Not before the first checkpoint: a run that is killed must never leave a trajectory without one. */
static Status create_trajectories(Output *out, Error *err)
{
    for (FileRole role = FILE_FULL; role <= FILE_COMPRESSED; role++) {
        OutputTrajectory *trajectory = output_trajectory(out, role);
        if (trajectory->format && !trajectory->file)
            TRY(trajectory->format->open(&trajectory->file, out->files[role].path, trajectory->layout, err));
    }
    out->has_begun = true;
    return OK;
}

static Status write_step(Output *out, Moment moment, const Snapshot *snapshot, Error *err)
{
    const int events = moment.events;
    const Frame frame = frame_of(out, snapshot, moment.time_ps);
    if (!out->has_begun)
        TRY(create_trajectories(out, err));
    if (events & EVENT_COMPRESSED && out->compressed.file)
        TRY(write_compressed(out, frame, err));
    if (events & (EVENT_POSITIONS | EVENT_VELOCITIES | EVENT_FORCES) && out->full.file)
        TRY(write_full(out, events, snapshot, frame, err));
    TRY(tables_add_step(out, moment, snapshot, err));
    if (events & ENERGY_EVENTS)
        TRY(write_energies(out, events, snapshot, moment.time_ps, err));
    if (!out->annex.log_text)
        return OK;
    fputs(out->annex.log_text, out->log.stream);
    return out_file_flush(&out->log, err);
}

static Status write_checkpoint(Output *out, CheckpointDue due, Error *err)
{
    for (FileRole role = 0; role < FILE_STRUCTURE; role++)
        if (output_file(out, role))
            TRY(out_file_sync(output_file(out, role), err));
    due.annex = out->annex;
    due.frame = frame_of(out, due.snapshot, due.moment.time_ps);
    due.frame.series[SERIES_POSITION] = (const float *)out->x_nm;
    due.frame.series[SERIES_VELOCITY] = (const float *)due.snapshot->velocity;
    return out->start.write_checkpoint(out->start.context, &due, err);
}

static Status write_step_and_checkpoint(Output *out, Moment moment, const Snapshot *snapshot, Error *err)
{
    const bool step_first = out->has_begun;
    char *bytes = NULL;
    size_t n_bytes = 0;
    Status status = output_record(out, &bytes, &n_bytes, err);
    if (status == OK && step_first)
        status = write_step(out, moment, snapshot, err);
    const CheckpointDue due = {.moment = moment, .snapshot = snapshot, .record = {(unsigned char *)bytes, n_bytes}};
    if (status == OK)
        status = write_checkpoint(out, due, err);
    free(bytes);
    return status == OK && !step_first ? write_step(out, moment, snapshot, err) : status;
}

typedef struct {
    const Output *out;
    const Snapshot *snapshot;
} FinalStructure;

static void put_final_structure(FILE *stream, const void *content)
{
    const Output *out = ((const FinalStructure *)content)->out;
    const Snapshot *snapshot = ((const FinalStructure *)content)->snapshot;
    double(*x_nm)[3] = allocate((size_t)out->system->n_atoms, sizeof *x_nm);
    if (out->params->periodic_molecules)
        for (size_t k = 0; k < 3 * (size_t)out->system->n_atoms; k++) /* as in the trajectories */
            x_nm[k / 3][k % 3] = out->x_nm[k / 3][k % 3];
    else
        unwrap_molecules(out->system, snapshot->box, snapshot->position, x_nm);
    structure_write(stream, out->files[FILE_STRUCTURE].path, out->system, box_reduced(snapshot->box),
                    (const double *)x_nm, minimises(out->params) ? NULL : snapshot->velocity);
    free(x_nm);
}

Status output_write(Output *output, Moment moment, const Snapshot *snapshot, Error *err)
{
    return output_write_annexed(output, moment, snapshot, (Annex){0}, err);
}

Status output_write_annexed(Output *output, Moment moment, const Snapshot *snapshot, Annex annex, Error *err)
{
    output->annex = annex;
    tables_add_earlier_steps(output, snapshot);
    TRY(prepare_step(output, moment.events, snapshot, err));
    if (moment.events & EVENT_CHECKPOINT && output->start.write_checkpoint)
        TRY(write_step_and_checkpoint(output, moment, snapshot, err));
    else
        TRY(write_step(output, moment, snapshot, err));
    const char *path = output->files[FILE_STRUCTURE].path;
    if (!(moment.events & EVENT_FINAL_STRUCTURE) || !path)
        return OK;
    TRY(back_up(path, err));
    return replace_file(path, put_final_structure, &(FinalStructure){output, snapshot}, err);
}

/* The drift leaves out the first step, whose energy the rounding of a .gro file raises by more than a short run drifts.
 */
void output_log_statistics(Output *output)
{
    if (minimises(output->params))
        return;
    log_averages(output->log.stream, &output->terms, &output->averages);
    const double span_ps = output->latest.time_ps - output->first.time_ps;
    if (span_ps > 0.0 && output->terms.conserves)
        fprintf(output->log.stream, "Conserved energy drift: %.2e kJ/mol/ps per atom, over %g ps\n",
                (output->latest.conserved - output->first.conserved) / span_ps / output->system->n_atoms, span_ps);
}
