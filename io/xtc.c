/* Writes GROMACS's .xtc trajectories: positions, rounded to a grid. */
#include "io/xtc.h"
#include "base/memory.h"
#include "io/out_file.h"
#include "io/xdr.h"
#include "io/xtc_code.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>

enum { DEFAULT_PRECISION_PER_NM = 1000 };

typedef struct {
    Trajectory base;
    XtcMagic magic;
    int32_t n_atoms;
    float precision_per_nm;
    GridPoint *points;
    unsigned char *bytes;
} Xtc;

Status xtc_open_as(XtcMagic magic, Trajectory **trajectory, const char *path, TrajectoryLayout layout, Error *err)
{
    Xtc *xtc = NEW(Xtc, 1);
    *trajectory = &xtc->base;
    *xtc = (Xtc){.magic = magic,
                 .n_atoms = layout.n_atoms,
                 .precision_per_nm =
                     layout.precision_per_nm > 0.0 ? (float)layout.precision_per_nm : DEFAULT_PRECISION_PER_NM,
                 .points = NEW(GridPoint, layout.n_atoms),
                 .bytes = allocate((size_t)layout.n_atoms * XTC_MOST_BYTES_PER_ATOM + XTC_SLACK_BYTES, 1)};
    return trajectory_open_stream(&xtc->base, path, &layout, err);
}

static XtcMagic magic_for(int32_t n_atoms)
{
    return n_atoms > XTC_MOST_SMALL_ATOMS ? XTC_LARGE_MAGIC : XTC_MAGIC;
}

static bool xtc_recognises(const OutFile *file, TrajectoryLayout layout)
{
    return out_file_holds_int(file, 0, magic_for(layout.n_atoms)) && out_file_holds_int(file, 4, layout.n_atoms);
}

static Status xtc_open(Trajectory **trajectory, const char *path, TrajectoryLayout layout, Error *err)
{
    return xtc_open_as(magic_for(layout.n_atoms), trajectory, path, layout, err);
}

/* Halves go away from zero. False if a value is not finite or does not fit an integer. */
static bool round_to_grid(const float *x_nm, size_t n, float per_nm, int32_t *rounded)
{
    int misfits = 0;
#pragma omp simd reduction(| : misfits)
    for (size_t i = 0; i < n; i++)
        misfits |= !(fabsf(x_nm[i] * per_nm) < 0x1p31f);
    if (misfits)
        return false;
#pragma omp simd
    for (size_t i = 0; i < n; i++) {
        const float scaled = x_nm[i] * per_nm;
        rounded[i] = (int32_t)(scaled + copysignf(0.5f, scaled));
    }
    return true;
}

static Status misfit(const Xtc *xtc, const Frame *frame, Error *err)
{
    const float *x_nm = frame->series[SERIES_POSITION];
    size_t worst = 0;
    for (size_t i = 1; i < 3 * (size_t)xtc->n_atoms && isfinite(x_nm[worst]); i++)
        if (!(fabsf(x_nm[i]) <= fabsf(x_nm[worst])))
            worst = i;
    error_cause(err, (Origin){xtc->base.file.path, 0},
                "at step %" PRId64 ", atom %zu of the file has %c = %g nm, which .xtc cannot hold at a precision of %g",
                frame->step, worst / 3 + 1, "xyz"[worst % 3], x_nm[worst], xtc -> precision_per_nm);
    error_cure(err, "unless the system has exploded, lower compressed-x-precision, or write a .trr or .h5md file");
    return RUN_FAILED;
}

static void put_packed(const Xtc *xtc, const XtcGrid *grid)
{
    FILE *stream = xtc->base.file.stream;
    xdr_put_float(stream, xtc->precision_per_nm);
    for (int d = 0; d < 3; d++)
        xdr_put_int(stream, grid->low[d]);
    for (int d = 0; d < 3; d++)
        xdr_put_int(stream, grid->high[d]);
    xdr_put_int(stream, grid->level);
    if (xtc->magic == XTC_LARGE_MAGIC)
        xdr_put_int64(stream, (int64_t)grid->n_bytes);
    else
        xdr_put_int(stream, (int32_t)grid->n_bytes);
    xdr_put_bytes(stream, xtc->bytes, grid->n_bytes);
}

static Status xtc_write(Trajectory *trajectory, const Frame *frame, Error *err)
{
    Xtc *xtc = (Xtc *)trajectory;
    const float *x_nm = frame->series[SERIES_POSITION];
    assert(x_nm);
    const size_t n = (size_t)xtc->n_atoms;
    const bool plain = n <= XTC_MOST_PLAIN_ATOMS;
    XtcGrid grid = {0};
    /* Plain floats fit a grid of no precision if they are finite. */
    if (!round_to_grid(x_nm, 3 * n, plain ? 0.0f : xtc->precision_per_nm, (int32_t *)xtc->points) ||
        (!plain && !xtc_pack((const GridPoint *)xtc->points, n, &grid, xtc->bytes)))
        return misfit(xtc, frame, err);

    FILE *stream = xtc->base.file.stream;
    xdr_put_int(stream, xtc->magic);
    xdr_put_int(stream, xtc->n_atoms);
    xdr_put_int(stream, (int32_t)frame->step); /* the format lets it wrap */
    xdr_put_float(stream, (float)frame->time_ps);
    xdr_put_floats(stream, (const float *)frame->box, 9);
    xdr_put_int(stream, xtc->n_atoms);
    if (plain)
        xdr_put_floats(stream, x_nm, 3 * n);
    else
        put_packed(xtc, &grid);
    return out_file_end_record(&trajectory->file, err);
}

static Status xtc_close(Trajectory *trajectory, Error *err)
{
    Xtc *xtc = (Xtc *)trajectory;
    const Status status = out_file_close(&xtc->base.file, err);
    free(xtc->points);
    free(xtc->bytes);
    free(xtc);
    return status;
}

const TrajectoryFormat xtc_format = {
    .name = "XTC", .open = xtc_open, .write = xtc_write, .close = xtc_close, .recognises = xtc_recognises};
