/* One run of `tarn mdrun`, as each rank holds it. All ranks make the same calls and get the same status. */
#pragma once
#include "mpi/domain.h"
#include "run/output.h"
#include "run/pace.h"

typedef struct {
    /* Set by the caller; the rest starts as zeros. */
    Ranks *ranks;
    char **command; /* ends with NULL */
    double started_s;
    Options options;
    Remarks remarks;

    size_t n_remarks_shown;
    Input input;
    Schedule schedule;
    Setup setup;
    Domain *domain;
    const Backend *backend;
    int n_threads;
    Engine *engine;
    Output *output; /* on rank 0 */

    double first_step_done_s;
    Span timed; /* since the start of the first step, or the reset */
} Run;

/* Reads and checks the input and loads it into a back end. Touches no file. */
Status run_prepare(Run *run, Error *err);
/* Does and writes every step. */
Status run_to_end(Run *run, Error *err);
/* Of all but the output. It accepts a run at any stage. */
void run_destroy(Run *run);
