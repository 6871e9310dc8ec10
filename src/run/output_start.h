/* What the outputs and the checkpoint know of each other.
 *
 * A checkpoint of step s records the outputs as they were BEFORE step s, and a run that resumes from it writes step s
 * again. Whatever a stop adds to that step, such as a last energy frame, is thus cut off with the rest. */
#pragma once
#include "io/trajectory.h"
#include "run/schedule.h"

/* Lengths and checksums of the files, and the running sums of the energies. It carries its own version. */
typedef struct {
    const unsigned char *bytes; /* NULL for none */
    size_t n_bytes;
} OutputRecord;

typedef struct {
    Moment moment;
    const Snapshot *snapshot; /* finite */
    Annex annex;
    Frame frame;         /* with the positions as in a trajectory, and the velocities */
    OutputRecord record; /* all that it counts on is on the disk */
} CheckpointDue;

typedef struct {
    int64_t step;        /* the first that this process writes */
    bool resumes;        /* from a checkpoint, so those in the way are this run's own */
    OutputRecord record; /* of the checkpoint that the run resumes from; read only by output_open */
    bool append;         /* to the files of the record; otherwise they are backed up and made anew */
    /* Called at each EVENT_CHECKPOINT by the thread that writes. At the first step it comes before any new
     * trajectory exists, and otherwise after the step's own frames. */
    Status (*write_checkpoint)(void *context, const CheckpointDue *due, Error *err);
    void *context;
} OutputStart;
