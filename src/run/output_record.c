/* The checkpoint's record of the outputs. In XDR:
 *
 *   int version
 *   for the log, the energies, the full and the compressed trajectory:
 *     int name, int kind       CRC-32s of the file's name without its folder, and of what its frames hold
 *     int64 bytes              0 if there is no such file, or it is still empty
 *     int checksum             see rollback.h
 *     int n, and n bytes       the state of its format, or what has been gathered for it
 *   int64 step                 of the last energy frame
 *   int n_terms
 *   since that frame, then over the run: int64 samples, n_terms double means, n_terms double squared deviations
 *   int64 count, double time, energy, time, energy     of the conserved energy's drift
 *   only if the run has one of them, for each of the three tables: the same as for the other files */
#include "base/memory.h"
#include "io/backup.h"
#include "io/xdr.h"
#include "run/output_files.h"

#include <endian.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { RECORD_VERSION = 1, N_GROWING = FILE_STRUCTURE };

typedef struct {
    uint32_t name, kind, checksum;
    int64_t bytes, state_at;
    Rollback rollback;
} FileMark;

static uint32_t sum_text(uint32_t sum, const char *text)
{
    return (uint32_t)crc32(sum, (const Bytef *)text, (uInt)strlen(text) + 1);
}

static uint32_t sum_int(uint32_t sum, int32_t value)
{
    const uint32_t word = htobe32((uint32_t)value);
    return (uint32_t)crc32(sum, (const Bytef *)&word, sizeof word);
}

static uint32_t name_of(const Output *out, FileRole role)
{
    return out->files[role].path ? sum_text(0, name_in_folder(out->files[role].path)) : 0;
}

static uint32_t kind_of(Output *out, FileRole role)
{
    uint32_t sum = 0;
    for (int i = 0; role == FILE_ENERGIES && i < out->terms.n; i++)
        sum = sum_text(sum, out->terms.labels[i].name);
    if (role == FILE_ENERGIES && out->waiting.dhdl)
        return sum_int(sum, (int32_t)xvg_checksum(&out->dhdl.xvg));
    if (output_table(out, role))
        return xvg_checksum(output_table(out, role));
    const OutputTrajectory *trajectory = output_trajectory(out, role);
    if (!trajectory || !trajectory->format)
        return sum;
    sum = sum_int(sum_text(sum, trajectory->format->name), trajectory->layout.n_atoms);
    for (int32_t i = 0; trajectory->layout.atoms && i < trajectory->layout.n_atoms; i++)
        sum = sum_int(sum, trajectory->layout.atoms[i]);
    return sum;
}

/* The trajectory, if it is open and its format writes in place. */
static OutputTrajectory *with_state(Output *out, FileRole role)
{
    OutputTrajectory *trajectory = output_trajectory(out, role);
    return trajectory && trajectory->file && trajectory->format->put_state ? trajectory : NULL;
}

static Rollback plan_rollback(Output *out, FileRole role, int64_t stream_bytes)
{
    Rollback rollback = {.bytes = stream_bytes};
    const OutputTrajectory *trajectory = with_state(out, role);
    if (trajectory)
        trajectory->format->plan_rollback(trajectory->file, &rollback);
    return rollback;
}

static Status mark_file(Output *out, FileRole role, FileMark *mark, Error *err)
{
    *mark = (FileMark){.name = name_of(out, role), .kind = kind_of(out, role)};
    OutFile *file = output_file(out, role);
    if (!file)
        return OK;
    TRY(out_file_flush(file, err));
    Rollback rollback = plan_rollback(out, role, ftello(file->stream));
    mark->bytes = rollback.bytes;
    const Status status = rollback_checksum(&rollback, file, &mark->checksum, err);
    rollback_destroy(&rollback);
    return status;
}

static Status no_memory(Error *err)
{
    error_cause(err, NO_ORIGIN, "there is no memory for the checkpoint's record of the outputs");
    return RUN_FAILED;
}

static Status put_file(Output *out, FileRole role, FILE *record, Error *err)
{
    FileMark mark;
    TRY(mark_file(out, role, &mark, err));
    xdr_put_int(record, (int32_t)mark.name);
    xdr_put_int(record, (int32_t)mark.kind);
    xdr_put_int64(record, mark.bytes);
    xdr_put_int(record, (int32_t)mark.checksum);

    char *state = NULL;
    size_t state_bytes = 0;
    FILE *stream = open_memstream(&state, &state_bytes);
    if (!stream)
        return no_memory(err);
    const OutputTrajectory *trajectory = with_state(out, role);
    if (trajectory)
        trajectory->format->put_state(trajectory->file, stream);
    tables_put_pending(out, role, stream);
    const bool whole = fclose(stream) == 0;
    xdr_put_int(record, (int32_t)state_bytes);
    xdr_put_bytes(record, state, state_bytes);
    free(state);
    return whole ? OK : no_memory(err);
}

static void put_statistics(FILE *record, const EnergyStatistics *statistics)
{
    xdr_put_int64(record, statistics->n_samples);
    for (int i = 0; i < statistics->n_terms; i++)
        xdr_put_double(record, statistics->mean[i]);
    for (int i = 0; i < statistics->n_terms; i++)
        xdr_put_double(record, statistics->squared_deviations[i]);
}

static Status put_record(Output *out, FILE *record, Error *err)
{
    xdr_put_int(record, RECORD_VERSION);
    for (FileRole role = 0; role < FIRST_TABLE; role++)
        TRY(put_file(out, role, record, err));
    xdr_put_int64(record, out->edr.previous_step);
    xdr_put_int(record, out->terms.n);
    put_statistics(record, &out->edr.since_previous);
    put_statistics(record, &out->averages);
    xdr_put_int64(record, out->n_drift_points);
    const double drift[] = {out->first.time_ps, out->first.conserved, out->latest.time_ps, out->latest.conserved};
    for (size_t i = 0; i < COUNT(drift); i++)
        xdr_put_double(record, drift[i]);
    const bool has_tables =
        output_table(out, FILE_DHDL) || output_table(out, FILE_PULL_VALUES) || output_table(out, FILE_PULL_FORCES);
    for (FileRole role = FIRST_TABLE; has_tables && role < FILE_STRUCTURE; role++)
        TRY(put_file(out, role, record, err));
    return OK;
}

Status output_record(Output *out, char **bytes, size_t *n_bytes, Error *err)
{
    FILE *record = open_memstream(bytes, n_bytes);
    if (!record)
        return no_memory(err);
    const Status status = put_record(out, record, err);
    return fclose(record) == 0 ? status : no_memory(err);
}

static FileMark get_mark(XdrInput *record)
{
    FileMark mark = {0};
    mark.name = (uint32_t)xdr_get_int(record);
    mark.kind = (uint32_t)xdr_get_int(record);
    mark.bytes = xdr_get_int64(record);
    mark.checksum = (uint32_t)xdr_get_int(record);
    const int32_t state_bytes = xdr_get_int(record);
    mark.state_at = record->at;
    xdr_skip(record, state_bytes);
    record->ran_out |= mark.bytes < 0;
    return mark;
}

static void get_statistics(XdrInput *record, EnergyStatistics *statistics)
{
    statistics->n_samples = xdr_get_int64(record);
    xdr_get_reals(record, sizeof(double), statistics->mean, (size_t)statistics->n_terms);
    xdr_get_reals(record, sizeof(double), statistics->squared_deviations, (size_t)statistics->n_terms);
}

static void get_sums(Output *out, XdrInput *record)
{
    out->edr.previous_step = xdr_get_int64(record);
    record->ran_out |= xdr_get_int(record) != out->terms.n;
    get_statistics(record, &out->edr.since_previous);
    get_statistics(record, &out->averages);
    out->n_drift_points = xdr_get_int64(record);
    double drift[4];
    xdr_get_reals(record, sizeof(double), drift, COUNT(drift));
    out->first = (DriftPoint){drift[0], drift[1]};
    out->latest = (DriftPoint){drift[2], drift[3]};
}

static void skip_sums(XdrInput *record)
{
    xdr_get_int64(record);
    const int64_t n_terms = xdr_get_int(record), n_longs = 2 * (1 + 2 * n_terms) + 5;
    xdr_skip(record, n_longs * (int64_t)sizeof(int64_t));
}

/* Sums and rows that were gathered for other columns are dropped. */
static void get_record(Output *out, XdrInput *record, FileMark marks[N_GROWING])
{
    for (FileRole role = 0; role < FIRST_TABLE; role++)
        marks[role] = get_mark(record);
    if (marks[FILE_ENERGIES].kind == kind_of(out, FILE_ENERGIES))
        get_sums(out, record);
    else
        skip_sums(record);
    const bool has_tables = record->at < record->size;
    for (FileRole role = FIRST_TABLE; has_tables && role < FILE_STRUCTURE; role++)
        marks[role] = get_mark(record);
    for (FileRole role = 0; role < FILE_STRUCTURE && !record->ran_out; role++)
        if (marks[role].kind == kind_of(out, role)) {
            xdr_seek(record, marks[role].state_at);
            tables_get_pending(out, role, record);
        }
}

static const char *other_kind(FileRole role)
{
    if (role >= FIRST_TABLE)
        return "this run has other columns, or another state or temperature";
    return role == FILE_ENERGIES ? "this run has other energy terms"
                                 : "the checkpoint's run wrote another format or other atoms";
}

static Status verify_file(Output *out, FileRole role, XdrInput *record, FileMark *mark, Error *err)
{
    const char *path = out->files[role].path;
    if (mark->kind != kind_of(out, role))
        return cannot_append(path, other_kind(role), err);
    OutputTrajectory *trajectory = output_trajectory(out, role);
    if (trajectory) {
        TrajectoryLayout layout = trajectory->layout;
        xdr_seek(record, mark->state_at);
        layout.resumed = record;
        TRY(trajectory->format->open(&trajectory->file, path, layout, err));
    } else {
        TRY(out_file_reopen(output_plain_file(out, role), path, err));
    }
    mark->rollback = plan_rollback(out, role, mark->bytes);
    return rollback_verify(&mark->rollback, output_file(out, role), mark->checksum, err);
}

/* Of a file that the checkpoint knows only as empty. Anything else under its name is worth a backup. */
static bool was_begun_here(Output *out, FileRole role)
{
    const OutputTrajectory *trajectory = output_trajectory(out, role);
    OutFile file;
    Error ignored;
    if (!trajectory || !trajectory->format || out_file_reopen(&file, out->files[role].path, &ignored) != OK)
        return false;
    const bool was = fgetc(file.stream) == EOF || trajectory->format->recognises(&file, trajectory->layout);
    out_file_close(&file, &ignored);
    return was;
}

static Status take_up(Output *out, XdrInput *record, FileMark marks[N_GROWING], bool is_ours[N_FILES], Error *err)
{
    const char *log_path = out->files[FILE_LOG].path;
    if (xdr_get_int(record) != RECORD_VERSION)
        return out->start.append ? cannot_append(log_path, "another release of tarn recorded it", err) : OK;
    get_record(out, record, marks);
    if (record->ran_out) {
        error_cause(err, NO_ORIGIN, "the checkpoint's record of the outputs is damaged");
        error_cure(err, "resume from the checkpoint before it");
        return BAD_INPUT;
    }
    if (!out->start.append)
        return OK;
    for (FileRole role = 0; role < FILE_STRUCTURE; role++) {
        const char *path = out->files[role].path;
        const bool continues = marks[role].bytes > 0 && path && strcmp(path, DISCARD_PATH) != 0;
        if (continues)
            TRY(verify_file(out, role, record, &marks[role], err));
        is_ours[role] = continues || (marks[role].name == name_of(out, role) && was_begun_here(out, role));
    }
    for (FileRole role = 0; role < FILE_STRUCTURE; role++)
        if (output_file(out, role))
            TRY(rollback_apply(&marks[role].rollback, output_file(out, role), err));
    return OK;
}

Status output_resume(Output *out, bool is_ours[N_FILES], Error *err)
{
    const OutputRecord given = out->start.record;
    XdrInput record = {.stream = fmemopen((void *)given.bytes, given.n_bytes, "rb"), .size = (int64_t)given.n_bytes};
    if (!record.stream)
        return no_memory(err);
    FileMark marks[N_GROWING] = {0};
    const Status status = take_up(out, &record, marks, is_ours, err);
    for (FileRole role = 0; role < FILE_STRUCTURE; role++)
        rollback_destroy(&marks[role].rollback);
    xdr_close(&record);
    return status;
}
