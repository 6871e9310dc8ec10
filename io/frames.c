/* Reads frames, whatever their format. */
#include "base/memory.h"
#include "io/frame_source.h"
#include "io/structure_format.h"

#include <float.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

struct FrameReader {
    const FrameFormat *format;
    FrameSource source;
    int64_t next_byte;
    FrameExtent extent; /* of the last scan */
    int32_t n_atoms;
    double last_time_ps;
    StoredFrame frame;
    double *values[N_SERIES];
};

static const struct {
    const char *extension;
    const FrameFormat *format;
} formats[] = {{".xtc", &xtc_frames}, {".trr", &trr_frames}, {".h5md", &h5md_frames}, {".cpt", &cpt_frames}};

Status frame_damaged(const FrameSource *source, const FrameHead *head, const char *what, Error *err)
{
    error_cause(err, (Origin){source->path, 0}, "frame %" PRId64 " is damaged: %s", head->number, what);
    error_cure(err, head->number > 1 ? "use another copy of the file; `tarn convert` saves the frames before this one"
                                     : "use another copy of the file");
    return BAD_INPUT;
}

Status frame_unrecognised(const FrameSource *source, const FrameHead *head, Error *err)
{
    if (head->number > 1)
        return frame_damaged(source, head, "it does not start as a frame does", err);
    error_cause(err, (Origin){source->path, 0}, "this is not a %s file", strrchr(source->path, '.'));
    error_cure(err, "give the file the extension of its real format");
    return BAD_INPUT;
}

Status load_xdr_series(FrameSource *source, const FrameHead *head, Series series, double *values, Error *err)
{
    xdr_seek(&source->in, head->place[series]);
    xdr_get_reals(&source->in, head->real_bytes, values, 3 * (size_t)head->frame.n_atoms);
    return source->in.ran_out ? frame_damaged(source, head, "it cannot be read to its end", err) : OK;
}

Status frames_open(FrameReader **reader, const char *path, Error *err)
{
    FrameReader *r = *reader = NEW(FrameReader, 1);
    r->source.path = path;
    r->format = structure_format_of(path) ? &structure_frames : NULL;
    for (size_t f = 0; f < COUNT(formats); f++)
        if (path_ends_in(path, formats[f].extension))
            r->format = formats[f].format;
    if (!r->format) {
        error_cause(err, (Origin){path, 0},
                    "tarn reads frames only from .xtc, .trr, .h5md, .cpt, .gro, .pdb and .g96 files");
        error_cure(err, "convert the file to .trr with `gmx trjconv`");
        return BAD_INPUT;
    }
    TRY(xdr_open(&r->source.in, path, err));
    return r->format->open ? r->format->open(&r->source, err) : OK;
}

void frames_close(FrameReader *reader)
{
    if (!reader)
        return;
    if (reader->format && reader->format->close)
        reader->format->close(&reader->source);
    xdr_close(&reader->source.in);
    for (Series s = 0; s < N_SERIES; s++)
        free(reader->values[s]);
    free(reader);
}

/* Also as floats, which is how they are run and written. */
static bool all_finite(const double *values, size_t n)
{
    double n_misfits = 0.0;
#pragma omp simd reduction(+ : n_misfits)
    for (size_t i = 0; i < n; i++)
        n_misfits += fabs(values[i]) <= FLT_MAX ? 0.0 : 1.0;
    return n_misfits == 0.0;
}

static Status check_head(const FrameReader *r, const FrameHead *head, Error *err)
{
    if (head->number > 1 && head->frame.n_atoms != r->n_atoms) {
        error_cause(err, (Origin){r->source.path, 0}, "frame %" PRId64 " has %d atoms, and those before it have %d",
                    head->number, head->frame.n_atoms, r->n_atoms);
        error_cure(err, "keep the trajectories of different systems or groups in different files");
        return BAD_INPUT;
    }
    if (!all_finite(&head->frame.time_ps, 1) || !all_finite(&head->frame.lambda, 1) ||
        !all_finite((const double *)head->frame.box, 9))
        return frame_damaged(&r->source, head, "its time, lambda or box is not a finite number", err);
    return OK;
}

static Status scan(FrameReader *r, FrameHead *head, Error *err)
{
    FrameSource *source = &r->source;
    *head = (FrameHead){.extent = r->extent, .number = source->n_frames + 1};
    if (r->extent == FRAME_WHOLE) {
        xdr_seek(&source->in, r->next_byte);
        TRY(r->format->scan(source, head, err));
        r->next_byte = source->in.at;
        r->extent = head->extent;
    }
    if (ferror(source->in.stream)) {
        error_cause(err, (Origin){source->path, 0}, "the system failed to read frame %" PRId64, head->number);
        error_cure(err, "check the disk or the network file system");
        return IO_FAILED;
    }
    if (head->extent == FRAME_WHOLE) {
        TRY(check_head(r, head, err));
        r->n_atoms = head->frame.n_atoms;
        r->last_time_ps = head->frame.time_ps;
        source->n_frames++;
    }
    if (source->n_frames > 0)
        return OK;
    error_cause(err, (Origin){source->path, 0}, "%s",
                head->extent == FRAME_CUT_SHORT ? "the file is cut short in its first frame" : "the file has no frame");
    error_cure(err, "check that it was written or copied to its end");
    return BAD_INPUT;
}

static Status load(FrameReader *r, const FrameHead *head, const StoredFrame **frame, Error *err)
{
    const size_t n_values = 3 * (size_t)r->n_atoms;
    r->frame = head->frame;
    for (Series s = 0; s < N_SERIES; s++) {
        if (!head->has[s])
            continue;
        if (!r->values[s])
            r->values[s] = NEW(double, n_values);
        TRY(r->format->load(&r->source, head, s, r->values[s], err));
        if (!all_finite(r->values[s], n_values))
            return frame_damaged(&r->source, head, "a position, velocity or force is not a finite number", err);
        r->frame.series[s] = r->values[s];
    }
    *frame = &r->frame;
    return OK;
}

Status frames_next(FrameReader *reader, const StoredFrame **frame, Error *err)
{
    FrameHead head;
    *frame = NULL;
    TRY(scan(reader, &head, err));
    return head.extent == FRAME_WHOLE ? load(reader, &head, frame, err) : OK;
}

/* As floats, so that a time matches as the user types it. */
static bool reaches(const FrameHead *head, double time_ps)
{
    return head->number > 0 && isfinite(time_ps) && (float)head->frame.time_ps >= (float)time_ps;
}

Status frames_find(FrameReader *reader, double time_ps, bool with_velocities, const StoredFrame **frame, Error *err)
{
    FrameHead head, with_positions = {0}, with_all = {0};
    *frame = NULL;
    while (!reaches(&with_all, time_ps)) {
        TRY(scan(reader, &head, err));
        if (head.extent != FRAME_WHOLE)
            break;
        if (head.has[SERIES_POSITION] && !reaches(&with_positions, time_ps))
            with_positions = head;
        if (head.has[SERIES_POSITION] && (head.has[SERIES_VELOCITY] || !with_velocities))
            with_all = head;
    }
    if (with_positions.number > 0)
        return load(reader, with_all.number > 0 ? &with_all : &with_positions, frame, err);
    error_cause(err, (Origin){reader->source.path, 0}, "no frame of the file has positions");
    error_cure(err, "use a checkpoint, or a trajectory that was written with nstxout above 0");
    return BAD_INPUT;
}

bool frames_cut_short(const FrameReader *reader, Error *message)
{
    if (reader->extent != FRAME_CUT_SHORT)
        return false;
    error_cause(message, (Origin){reader->source.path, 0},
                "the last frame is cut short and is left out; frame %" PRId64 ", at %g ps, is the last whole one",
                reader->source.n_frames, reader->last_time_ps);
    error_cure(message, "unless the run was killed or is still writing, check that the file was copied to its end");
    return true;
}
