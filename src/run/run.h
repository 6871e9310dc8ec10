/* One run, as each rank holds it. All ranks make the same calls and get the same status. */
#pragma once
#include "mpi/domain.h"
#include "mpi/ensemble.h"
#include "run/keeper.h"
#include "run/output.h"
#include "run/pace.h"
#include "run/signals.h"

typedef struct Replex Replex; /* run/replex.h */
typedef struct Rerun Rerun;   /* run/rerun.h */

typedef struct {
    /* Set by the caller; the rest starts as zeros. */
    Ranks *ranks;
    Member *member;     /* with -multidir, or NULL */
    int n_rank_threads; /* for all its simulations */
    char **command;     /* ends with NULL */
    double started_s;
    FILE *console; /* stderr, or a stream that puts the simulation's folder before each line */
    Options options;
    Remarks remarks;

    size_t n_remarks_shown;
    Start start;
    Input input;
    Rerun *rerun; /* or NULL */
    Params still; /* of a rerun: what the setup has in place of the input's */
    Schedule schedule;
    Setup setup;
    Domain *domain;
    const Backend *backend;
    int n_threads;
    Engine *engine;
    Output *output; /* on rank 0 */
    Keeper keeper;
    Replex *replex; /* or NULL */

    Progress progress;
    double steps_began_s, first_step_done_s;
    Span timed; /* since the start of the first step, or the reset */
    int64_t untimed_step, last_step_done;
    double timed_from_s;
    Stop stop; /* why it ended early */
} Run;

/* Reads the input and plans the run. Touches no file. If there are problems, all but the error are among the remarks.
 */
Status run_plan(Run *run, Error *err);
/* Into the back end. */
Status run_load(Run *run, Error *err);
/* Does and writes every step, unless it is stopped. */
Status run_to_end(Run *run, Error *err);
/* Waits for the other simulations. If one has failed instead, it returns false and sets the reason to stop. */
bool run_meets_others(Run *run);
/* For runs without a schedule of steps: whether there is a reason to stop. Collective. */
Stop run_agree_on_stop(const Run *run);
/* Of all but the output. It accepts a run at any stage. */
void run_destroy(Run *run);
