/* Reads the frames of a file, in the format that its extension names: .xtc, .trr, .h5md, .cpt, or a structure. */
#pragma once
#include "io/trajectory.h"

#include <stdbool.h>

/* Every value is finite, also as a float. */
typedef struct {
    int32_t n_atoms; /* at least 1, and the same in all frames of a file */
    int64_t step;    /* a structure that states no step or time has its index for them */
    double time_ps;
    double box[3][3]; /* a vector a row, nm; as stored, so not always a valid Box; zero if there is none */
    const double *series[N_SERIES]; /* x, y and z of each atom, or NULL; a frame may lack positions too */
    double lambda;                  /* of a .trr frame; 0 in the other formats */
    double precision_per_nm;        /* to which the positions were rounded; 0 if they were not */
} StoredFrame;

typedef struct FrameReader FrameReader;

/* The path outlives the reader. On failure, *reader is still to be closed. */
Status frames_open(FrameReader **reader, const char *path, Error *err);
/* Accepts NULL. */
void frames_close(FrameReader *reader);

/* Sets *frame, which lasts until the next call, or NULL after the last whole frame. A file without one is an error. */
Status frames_next(FrameReader *reader, const StoredFrame **frame, Error *err);

/* In place of frames_next: the frame that `gmx grompp -t -time` takes. It is the first at or after `time_ps`, or else
 * the last (pass INFINITY), of those with positions and, if asked for and any has both, velocities. */
Status frames_find(FrameReader *reader, double time_ps, bool with_velocities, const StoredFrame **frame, Error *err);

/* Whether reading has come to a last frame that is not whole. If so, fills a message for the user, who has to be told.
 */
bool frames_cut_short(const FrameReader *reader, Error *message);
