/* The inside of an Output, for its own parts alone to include. */
#pragma once
#include "io/edr_dhdl.h"
#include "io/file_lock.h"
#include "io/pull_table.h"
#include "run/output.h"
#include "run/output_plan.h"

typedef struct {
    const TrajectoryFormat *format; /* NULL if the run has no such file */
    TrajectoryLayout layout;
    Trajectory *file; /* NULL until it is opened */
} OutputTrajectory;

typedef struct {
    double time_ps, conserved;
} DriftPoint;

struct Output {
    const Params *params;
    const System *system;
    const UpdateGroups *groups;
    OutputStart start;
    FilePlan plan;
    const PlannedFile *files; /* the plan's */
    FileLock locks[N_FILES];
    bool owns_files; /* they may be written to */
    bool has_begun;  /* the trajectories exist */

    OutFile log;
    Edr edr;
    OutputTrajectory full, compressed;
    Dhdl dhdl;
    WaitingRows waiting;      /* without a `dhdl` unless the energy file takes the rows */
    PullTable pull_tables[2]; /* of values and of forces */

    Annex annex; /* of the step that is being written */
    float (*x_nm)[3];
    int32_t *compressed_atoms; /* NULL for all */
    float (*compressed_x_nm)[3];
    EnergyTerms terms;
    double *values; /* of the terms */
    EnergyStatistics averages;
    DriftPoint first, latest;
    int64_t n_drift_points;
};

/* Of the files that grow with the run. NULL if it is not open. */
OutFile *output_file(Output *out, FileRole role);
/* NULL for a file of another kind. */
OutputTrajectory *output_trajectory(Output *out, FileRole role);
/* The same, and NULL if the run has no such file. */
Xvg *output_table(Output *out, FileRole role);
/* Of a file that grows and is no trajectory, open or not. */
OutFile *output_plain_file(Output *out, FileRole role);

void tables_init(Output *out);
/* Those that are not yet open. */
Status tables_create(Output *out, XvgFormat format, Error *err);
Status tables_close(Output *out, Error *err);
/* A block's rows come in these two parts, between which a checkpoint records the files. */
void tables_add_earlier_steps(Output *out, const Snapshot *snapshot);
Status tables_add_step(Output *out, Moment moment, const Snapshot *snapshot, Error *err);
/* What has been gathered for a file but is not yet in it: sums for averages, and rows for an energy frame. */
void tables_put_pending(Output *out, FileRole role, FILE *record);
void tables_get_pending(Output *out, FileRole role, XdrInput *record);

/* Where the files and the sums stand. *bytes is to be freed, also on failure. */
Status output_record(Output *out, char **bytes, size_t *n_bytes, Error *err);
/* Takes up the sums of start.record and, if the run appends, its files: all are verified, and then all cut back. Sets
 * `is_ours` for each file that needs no backup. Those that were still empty are not opened. */
Status output_resume(Output *out, bool is_ours[N_FILES], Error *err);
