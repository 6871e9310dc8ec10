/* What a trajectory format is given, and what it provides. */
#pragma once
#include "base/error.h"
#include "io/rollback.h"
#include "io/xdr_input.h"
#include "model/state.h"
#include "model/system.h"

#include <stdbool.h>
#include <stddef.h>

typedef enum { SERIES_POSITION, SERIES_VELOCITY, SERIES_FORCE, N_SERIES } Series;

typedef struct {
    int32_t n_atoms; /* in the file, and in each Frame */
    double dt_ps;
    int64_t interval[N_SERIES]; /* steps; 0 is never */
    double precision_per_nm;    /* to which a format that compresses may round positions; 0 is its default */
    bool may_lag;               /* as in OutFile */
    /* These three are read only while the file is opened. */
    const System *system; /* not yet slimmed; or NULL, for a file without names, masses, charges and bonds */
    const int32_t *atoms; /* which of the system's atoms the file holds, ascending; NULL for all */
    XdrInput *resumed;    /* what put_state wrote, if the file exists and is to be opened unchanged; else NULL */
} TrajectoryLayout;

/* Holds exactly the series whose interval divides the step. */
typedef struct {
    int64_t step;
    double time_ps;
    float box[3][3];               /* a vector a row, nm */
    const float *series[N_SERIES]; /* x, y and z of each atom, or NULL; nm, nm/ps, kJ/mol/nm */
    float lambda;                  /* LAMBDA_FEP, which a .trr frame states */
} Frame;

/* Each format's own begins with this. */
typedef struct {
    OutFile file;
} Trajectory;

/* For a format that writes to the file's stream. */
Status trajectory_open_stream(Trajectory *trajectory, const char *path, const TrajectoryLayout *layout, Error *err);

/* The calls on one trajectory may come from different threads, one at a time. */
typedef struct {
    const char *name;
    /* The path outlives the trajectory. On failure, *trajectory is still to be closed. */
    Status (*open)(Trajectory **trajectory, const char *path, TrajectoryLayout layout, Error *err);
    /* The frame is in the file on return, unless the layout lets it lag. */
    Status (*write)(Trajectory *trajectory, const Frame *frame, Error *err);
    Status (*close)(Trajectory *trajectory, Error *err);
    /* Whether the file begins as one of this layout would. */
    bool (*recognises)(const OutFile *file, TrajectoryLayout layout);
    /* Only for a format that writes in place: where it stands, and how a file that grew further is taken back there. */
    void (*put_state)(const Trajectory *trajectory, FILE *record);
    void (*plan_rollback)(Trajectory *trajectory, Rollback *rollback);
} TrajectoryFormat;

extern const TrajectoryFormat h5md_format, trr_format, xtc_format;

/* `extension` includes its dot, and matches in any letter case. */
bool path_ends_in(const char *path, const char *extension);
/* By the extension; NULL unless it is .h5md, .trr or .xtc. */
const TrajectoryFormat *trajectory_format_of(const char *path);

void h5md_library_version(char *text, size_t bytes);
