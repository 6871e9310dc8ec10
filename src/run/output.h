/* The files of a run, which rank 0 alone holds. */
#pragma once
#include "io/input.h"
#include "run/options.h"
#include "run/output_start.h"

typedef struct Output Output;

/* Locks the files, and either backs them up or verifies them all and cuts them back. `start` is NULL for a run without
 * checkpoints. The arguments outlive the output. On failure, *output is still to be closed. */
Status output_open(Output **output, const Options *options, const Input *input, const Setup *setup,
                   const OutputStart *start, Error *err);
/* Accepts NULL. */
Status output_close(Output *output, Error *err);

/* NULL if it could not be opened. It belongs to whichever thread calls output_write. */
FILE *output_log(Output *output);

Status output_write(Output *output, Moment moment, const Snapshot *snapshot, Error *err);
Status output_write_annexed(Output *output, Moment moment, const Snapshot *snapshot, Annex annex, Error *err);
/* The averages, and the drift of the conserved energy. */
void output_log_statistics(Output *output);
