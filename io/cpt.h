/* Checkpoints: a part that GROMACS's tools read, and after it the record of the run. To read one as a frame, see
 * frames.h. */
#pragma once
#include "io/cpt_record.h"
#include "io/trajectory.h"

typedef struct {
    int32_t n_atoms;
    int n_thermostats;
    Frame frame;               /* with positions and, unless the integrator has none, velocities; forces are left out */
    int part;                  /* counts the starts of the run */
    const LambdaPath *path;    /* of an alchemical run, or NULL */
    const RunRecord *record;   /* or NULL */
    const char *previous_path; /* where the checkpoint that is replaced stays, or NULL */
} Checkpoint;

/* The path holds either what it held before or the whole new checkpoint, whenever the process or the machine stops. */
Status cpt_write(const char *path, const Checkpoint *checkpoint, Error *err);

/* What the part for GROMACS holds beside its frame. */
typedef struct {
    bool by_tarn;
    int32_t n_atoms;
    int n_thermostats, part;
    int64_t step;
    double time_ps;
    Globals coupling; /* the box's velocity, the Nose-Hoover variables and the work done so far */
} CptSummary;

Status cpt_read_summary(const char *path, CptSummary *summary, Error *err);
/* From the part for GROMACS, as State.pull_centres_nm. NULL unless it has them for the groups that the run uses. */
Status cpt_read_pull_centres(const char *path, const Pull *pull, double (**centres_nm)[3], Error *err);
