/* Which files a run writes. */
#pragma once
#include "io/input.h"
#include "run/options.h"

#include <limits.h>

/* The files before FILE_STRUCTURE grow with the run; the others are written whole. */
typedef enum {
    FILE_LOG,
    FILE_ENERGIES,
    FILE_FULL,
    FILE_COMPRESSED,
    FILE_DHDL,
    FILE_PULL_VALUES,
    FILE_PULL_FORCES,
    FILE_STRUCTURE,
    FILE_CHECKPOINT,
    FILE_OLD_CHECKPOINT, /* the one before */
    N_FILES,
    FIRST_TABLE = FILE_DHDL
} FileRole;

typedef struct {
    const char *flag;
    const char *path; /* NULL if this run has no such file */
} PlannedFile;

/* The paths are the options', but for those that lie in `renamed`. */
typedef struct {
    PlannedFile files[N_FILES];
    char renamed[2][PATH_MAX + sizeof "_pullx"]; /* of the pull files */
} FilePlan;

void plan_files(const Options *options, const Input *input, FilePlan *plan);

/* Turns the names of all but the checkpoints into NAME.partNNNN.EXT. */
void output_name_part(Options *options, int part);
/* The path of a trajectory of this run that exists, or NULL. */
const char *output_existing_trajectory(const Options *options, const Input *input);

/* Adds a problem for each file that the run would write but also reads, writes twice, or cannot make. Touches nothing.
 * The input may be incomplete. */
void output_check(const Options *options, const Input *input, Remarks *remarks);
