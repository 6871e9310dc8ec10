/* A thread that writes snapshots in order while the next steps run. */
#pragma once
#include "run/output.h"

typedef struct Writer Writer;

/* The output is the writer's until it stops. On the ranks that have none, pass NULL: snapshots are then dropped. */
Status writer_start(Writer **writer, Output *output, const Setup *setup, Error *err);

/* Returns a snapshot with room for what the events want. Waits only if the writer has fallen far behind. */
Snapshot *writer_begin(Writer *writer, Moment moment);
/* Adds it to the snapshot last begun. The writer frees its parts. */
void writer_annex(Writer *writer, Annex annex);
/* Hands over the snapshot last begun. */
void writer_commit(Writer *writer);

/* The first failure so far. After one, nothing more is written. */
Status writer_status(Writer *writer, Error *err);
/* The same, once all that was handed over is written. */
Status writer_drain(Writer *writer, Error *err);
/* Waits for all that was handed over, and destroys the writer. */
Status writer_stop(Writer *writer, Error *err);
