/* Writes GROMACS's .trr trajectories, in single precision. */
#include "io/trr.h"
#include "base/memory.h"
#include "io/out_file.h"
#include "io/trajectory.h"
#include "io/xdr.h"

#include <stdlib.h>

enum { BYTES_PER_ATOM = 3 * sizeof(float) };

typedef struct {
    Trajectory base;
    int32_t n_atoms;
} Trr;

static Status trr_open(Trajectory **trajectory, const char *path, TrajectoryLayout layout, Error *err)
{
    Trr *trr = NEW(Trr, 1);
    *trajectory = &trr->base;
    trr->n_atoms = layout.n_atoms;
    if (layout.n_atoms > INT32_MAX / BYTES_PER_ATOM) {
        error_cause(err, (Origin){path, 0}, "a .trr frame holds at most %d atoms", INT32_MAX / BYTES_PER_ATOM);
        error_cure(err, "write an .h5md file");
        return BAD_INPUT;
    }
    return trajectory_open_stream(&trr->base, path, &layout, err);
}

static void put_header(FILE *stream, int32_t n_atoms, const Frame *frame)
{
    xdr_put_int(stream, TRR_MAGIC);
    xdr_put_int(stream, sizeof TRR_VERSION);
    xdr_put_string(stream, TRR_VERSION);
    for (int s = 0; s < N_TRR_SECTIONS; s++)
        xdr_put_int(stream, s == TRR_BOX ? sizeof frame->box : 0);
    for (Series s = 0; s < N_SERIES; s++)
        xdr_put_int(stream, frame->series[s] ? n_atoms * BYTES_PER_ATOM : 0);
    xdr_put_int(stream, n_atoms);
    xdr_put_int(stream, (int32_t)frame->step); /* the format lets it wrap */
    xdr_put_int(stream, 0);                    /* energy terms */
    xdr_put_float(stream, (float)frame->time_ps);
    xdr_put_float(stream, frame->lambda);
}

static bool trr_recognises(const OutFile *file, TrajectoryLayout layout)
{
    const size_t n_atoms_at = (sizeof TRR_VERSION - 1) + sizeof(int32_t) * (3 + N_TRR_SECTIONS + N_SERIES);
    return out_file_holds_int(file, 0, TRR_MAGIC) && out_file_holds_int(file, n_atoms_at, layout.n_atoms);
}

static Status trr_write(Trajectory *trajectory, const Frame *frame, Error *err)
{
    Trr *trr = (Trr *)trajectory;
    put_header(trr->base.file.stream, trr->n_atoms, frame);
    for (int row = 0; row < 3; row++)
        xdr_put_floats(trr->base.file.stream, frame->box[row], 3);
    for (Series s = 0; s < N_SERIES; s++)
        if (frame->series[s])
            xdr_put_floats(trr->base.file.stream, frame->series[s], 3 * (size_t)trr->n_atoms);
    return out_file_end_record(&trajectory->file, err);
}

static Status trr_close(Trajectory *trajectory, Error *err)
{
    Trr *trr = (Trr *)trajectory;
    const Status status = out_file_close(&trr->base.file, err);
    free(trr);
    return status;
}

const TrajectoryFormat trr_format = {
    .name = "TRR", .open = trr_open, .write = trr_write, .close = trr_close, .recognises = trr_recognises};
