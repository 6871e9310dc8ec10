/* Copies a trajectory into one of GROMACS's formats, a frame at a time. */
#include "run/convert.h"
#include "base/memory.h"
#include "base/printable.h"
#include "io/backup.h"
#include "io/frames.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    const char *from_path, *to_path;
    const TrajectoryFormat *format;
    FrameReader *reader;
    Trajectory *file; /* opened at the first frame, so that a bad input leaves the output alone */
    float *values[N_SERIES];
    int64_t n_written;
    bool left_out_series;
} Conversion;

static Status check_paths(const Conversion *c, Error *err)
{
    if (c->format != &xtc_format && c->format != &trr_format) {
        error_cause(err, (Origin){c->to_path, 0}, "convert writes only .xtc and .trr files");
        error_cure(err, "give -o a name that ends in one of these");
        return BAD_INPUT;
    }
    if (same_file(c->to_path, c->from_path)) {
        error_cause(err, (Origin){c->to_path, 0}, "the output of -o is also the input");
        error_cure(err, "choose another name with -o");
        return BAD_INPUT;
    }
    return check_replaceable(c->to_path, err);
}

/* An .xtc file takes over the grid of rounded positions, so that they are not rounded a second time. */
static Status open_output(Conversion *c, const StoredFrame *first, Error *err)
{
    TRY(back_up(c->to_path, err));
    const TrajectoryLayout layout = {
        .n_atoms = first->n_atoms, .precision_per_nm = first->precision_per_nm, .may_lag = true};
    return c->format->open(&c->file, c->to_path, layout, err);
}

static const float *as_floats(const double *values, size_t n, float **room)
{
    if (!*room)
        *room = NEW(float, n);
    for (size_t i = 0; i < n; i++)
        (*room)[i] = (float)values[i];
    return *room;
}

static Status copy_frame(Conversion *c, const StoredFrame *stored, Error *err)
{
    Frame frame = {.step = stored->step, .time_ps = stored->time_ps, .lambda = (float)stored->lambda};
    for (int row = 0; row < 3; row++)
        for (int d = 0; d < 3; d++)
            frame.box[row][d] = (float)stored->box[row][d];
    bool any = false;
    for (Series s = 0; s < N_SERIES; s++) {
        if (!stored->series[s])
            continue;
        if (s != SERIES_POSITION && c->format == &xtc_format) {
            c->left_out_series = true;
            continue;
        }
        frame.series[s] = as_floats(stored->series[s], 3 * (size_t)stored->n_atoms, &c->values[s]);
        any = true;
    }
    if (!any)
        return OK;
    if (!c->file)
        TRY(open_output(c, stored, err));
    TRY(c->format->write(c->file, &frame, err));
    c->n_written++;
    return OK;
}

static Status copy_frames(Conversion *c, Error *err)
{
    TRY(check_paths(c, err));
    TRY(frames_open(&c->reader, c->from_path, err));
    for (const StoredFrame *frame;;) {
        TRY(frames_next(c->reader, &frame, err));
        if (!frame)
            break;
        TRY(copy_frame(c, frame, err));
    }
    if (c->n_written > 0)
        return OK;
    error_cause(err, (Origin){c->from_path, 0}, "no frame of the file has positions");
    error_cure(err, "write a .trr file, which can hold velocities and forces alone");
    return BAD_INPUT;
}

static void report(const Conversion *c)
{
    Error message;
    if (frames_cut_short(c->reader, &message))
        print_message(stderr, "warning", &message);
    fprintf(stderr, "Wrote %" PRId64 " frame%s to ", c->n_written, c->n_written == 1 ? "" : "s");
    put_printable(stderr, c->to_path);
    fputs(c->left_out_series ? ", without velocities and forces, which .xtc cannot hold\n" : "\n", stderr);
}

Status convert_trajectory(const char *from_path, const char *to_path, Error *err)
{
    Conversion c = {.from_path = from_path, .to_path = to_path, .format = trajectory_format_of(to_path)};
    Status status = copy_frames(&c, err);
    if (c.file) {
        const Status closed = c.format->close(c.file, status == OK ? err : &(Error){0});
        status = status == OK ? closed : status;
    }
    if (c.n_written > 0)
        report(&c);
    frames_close(c.reader);
    for (Series s = 0; s < N_SERIES; s++)
        free(c.values[s]);
    return status;
}
