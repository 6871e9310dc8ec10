/* Reads GROMACS's .xtc trajectories. */
#include "base/memory.h"
#include "io/frame_source.h"
#include "io/xtc.h"
#include "io/xtc_code.h"

#include <stdlib.h>

/* Leaves the input at the positions. A header that runs out is no error. */
static Status get_header(FrameSource *source, FrameHead *head, XtcGrid *grid, Error *err)
{
    XdrInput *in = &source->in;
    StoredFrame *frame = &head->frame;
    const int32_t magic = xdr_get_int(in);
    if (magic != XTC_MAGIC && magic != XTC_LARGE_MAGIC && !in->ran_out)
        return frame_unrecognised(source, head, err);
    frame->n_atoms = xdr_get_int(in);
    frame->step = xdr_get_int(in);
    frame->time_ps = xdr_get_real(in, sizeof(float));
    xdr_get_reals(in, sizeof(float), (double *)frame->box, 9);
    const int64_t n = xdr_get_int(in);
    bool sound = n == frame->n_atoms && n > 0;
    *grid = (XtcGrid){.n_bytes = (size_t)n * 3 * sizeof(float)};
    if (sound && n > XTC_MOST_PLAIN_ATOMS) {
        frame->precision_per_nm = xdr_get_real(in, sizeof(float));
        for (int d = 0; d < 3; d++)
            grid->low[d] = xdr_get_int(in);
        for (int d = 0; d < 3; d++)
            grid->high[d] = xdr_get_int(in);
        grid->level = xdr_get_int(in);
        const int64_t n_bytes = magic == XTC_LARGE_MAGIC ? xdr_get_int64(in) : (uint32_t)xdr_get_int(in);
        grid->n_bytes = (size_t)n_bytes;
        sound = isfinite(frame->precision_per_nm) && frame->precision_per_nm > 0.0 && xtc_grid_fits(grid) &&
                n_bytes >= n / XTC_MOST_ATOMS_PER_BYTE && n_bytes <= n * XTC_MOST_BYTES_PER_ATOM;
    }
    return sound || in->ran_out ? OK : frame_damaged(source, head, "the numbers in its header do not agree", err);
}

static Status xtc_scan(FrameSource *source, FrameHead *head, Error *err)
{
    XdrInput *in = &source->in;
    head->extent = in->at == in->size ? NO_MORE_FRAMES : FRAME_CUT_SHORT;
    head->has[SERIES_POSITION] = true;
    head->place[SERIES_POSITION] = in->at;
    XtcGrid grid = {0};
    TRY(get_header(source, head, &grid, err));
    xdr_skip(in, (int64_t)grid.n_bytes);
    if (!in->ran_out)
        head->extent = FRAME_WHOLE;
    return OK;
}

static bool get_packed(XdrInput *in, const StoredFrame *frame, const XtcGrid *grid, double *x_nm)
{
    const size_t n = (size_t)frame->n_atoms;
    unsigned char *bytes = allocate(grid->n_bytes + XTC_SLACK_BYTES, 1);
    GridPoint *points = NEW(GridPoint, n);
    xdr_get_bytes(in, bytes, xdr_padded(grid->n_bytes)); /* so the next frame needs no seek */
    const bool sound = xtc_unpack(grid, bytes, n, points);
    /* In floats, so that a rerun sees the positions that GROMACS sees. */
    const float spacing_nm = (float)(1.0 / frame->precision_per_nm);
    for (size_t i = 0; i < n; i++)
        for (int d = 0; d < 3; d++)
            x_nm[3 * i + d] = (float)points[i][d] * spacing_nm;
    free(points);
    free(bytes);
    return sound;
}

static Status xtc_load(FrameSource *source, const FrameHead *head, Series series, double *x_nm, Error *err)
{
    XdrInput *in = &source->in;
    FrameHead again = *head;
    XtcGrid grid = {0};
    xdr_seek(in, head->place[series]);
    TRY(get_header(source, &again, &grid, err));
    bool sound = !in->ran_out && again.frame.n_atoms == head->frame.n_atoms;
    if (head->frame.n_atoms <= XTC_MOST_PLAIN_ATOMS)
        xdr_get_reals(in, sizeof(float), x_nm, 3 * (size_t)head->frame.n_atoms);
    else
        sound = sound && get_packed(in, &head->frame, &grid, x_nm);
    return sound && !in->ran_out ? OK : frame_damaged(source, head, "its positions cannot be unpacked", err);
}

const FrameFormat xtc_frames = {.scan = xtc_scan, .load = xtc_load};
