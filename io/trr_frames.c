/* Reads GROMACS's .trr trajectories, in single and double precision. */
#include "io/frame_source.h"
#include "io/trr.h"

typedef struct {
    uint32_t section[N_TRR_SECTIONS], series[N_SERIES];
} Sizes;

static bool holds(uint32_t bytes, int64_t n_reals, int real_bytes)
{
    return bytes == 0 || bytes == n_reals * real_bytes;
}

/* The precision is not stored: it is the one that explains all sizes. */
static bool sizes_fit(const Sizes *sizes, int32_t n_atoms, int real_bytes)
{
    bool fit = n_atoms > 0, any = false;
    for (int s = 0; s < N_TRR_SECTIONS; s++) {
        fit &= holds(sizes->section[s], s >= TRR_BOX && s <= TRR_PRESSURE ? 9 : 0, real_bytes);
        any |= sizes->section[s] > 0;
    }
    for (Series s = 0; s < N_SERIES; s++) {
        fit &= holds(sizes->series[s], 3 * (int64_t)n_atoms, real_bytes);
        any |= sizes->series[s] > 0;
    }
    return fit && any;
}

static Status trr_scan(FrameSource *source, FrameHead *head, Error *err)
{
    XdrInput *in = &source->in;
    StoredFrame *frame = &head->frame;
    head->extent = in->at == in->size ? NO_MORE_FRAMES : FRAME_CUT_SHORT;
    if (xdr_get_int(in) != TRR_MAGIC && !in->ran_out)
        return frame_unrecognised(source, head, err);
    xdr_skip(in, 2 * sizeof(int32_t) + sizeof TRR_VERSION - 1); /* its length comes twice */
    Sizes sizes;
    for (int s = 0; s < N_TRR_SECTIONS; s++)
        sizes.section[s] = (uint32_t)xdr_get_int(in);
    for (Series s = 0; s < N_SERIES; s++)
        sizes.series[s] = (uint32_t)xdr_get_int(in);
    frame->n_atoms = xdr_get_int(in);
    frame->step = xdr_get_int(in);
    xdr_get_int(in); /* energy terms */
    if (in->ran_out)
        return OK;
    head->real_bytes = sizes_fit(&sizes, frame->n_atoms, sizeof(float)) ? sizeof(float) : sizeof(double);
    if (!sizes_fit(&sizes, frame->n_atoms, head->real_bytes))
        return frame_damaged(source, head, "the sizes in its header do not fit its count of atoms", err);

    frame->time_ps = xdr_get_real(in, head->real_bytes);
    frame->lambda = xdr_get_real(in, head->real_bytes);
    if (sizes.section[TRR_BOX])
        xdr_get_reals(in, head->real_bytes, (double *)frame->box, 9);
    xdr_skip(in, sizes.section[TRR_VIRIAL] + sizes.section[TRR_PRESSURE]);
    for (Series s = 0; s < N_SERIES; s++) {
        head->has[s] = sizes.series[s] > 0;
        head->place[s] = in->at;
        xdr_skip(in, sizes.series[s]);
    }
    if (!in->ran_out)
        head->extent = FRAME_WHOLE;
    return OK;
}

const FrameFormat trr_frames = {.scan = trr_scan, .load = load_xdr_series};
