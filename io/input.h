/* Reads a run from text, as grompp would. */
#pragma once
#include "base/remarks.h"
#include "io/ndx.h"
#include "model/params.h"
#include "model/state.h"
#include "model/system.h"

typedef struct {
    const char *mdp, *structure, *topology;
    const char *index;        /* or NULL */
    const char *restraints;   /* -r, or NULL for restraint.gro */
    const char *restraints_b; /* -rb, or NULL for the same */
    const char *folder;       /* of the files that no flag names; NULL for the current one */
    const char *start;        /* -t, or NULL */
    double start_time_ps;     /* -time; below 0, the last frame */
    uint64_t entropy;         /* stands in for a seed of -1; the same on every rank */
} InputFiles;

typedef struct {
    Params params;
    System system;
    State state;       /* velocities are zero if the file has none */
    char *mdp_as_read; /* every honoured key with its value, a line each, for the log */
    char **files;      /* every file that was read, so that no output replaces one */
    size_t n_files;
} Input;

/* Looks for all problems before it fails, as remarks_verdict does. Warnings are left to the caller to count. On
 * failure, `input` is still to be destroyed. */
Status input_read(Input *input, InputFiles files, Remarks *remarks, Error *err);
/* The same for a run that grompp has made, in the file `path`. `input` has the system, but for each atom's groups, and
 * the state's box, positions and velocities. Warnings become notes. Without `groups`, only the settings are checked. */
Status input_complete(Input *input, const char *path, const char *mdp_text, const Groups *groups, Remarks *remarks,
                      Error *err);
void input_destroy(Input *input);
