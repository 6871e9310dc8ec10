/* Cuts a run into blocks, each ending on a step that the host wants to see. */
#pragma once
#include "model/backend.h"

/* Why a step is wanted. */
enum {
    EVENT_FIRST = 1 << 0,
    EVENT_LAST = 1 << 1,
    EVENT_RESET = 1 << 2,  /* the timings start anew after it */
    EVENT_SAMPLE = 1 << 3, /* it counts towards the averages */
    EVENT_ENERGY_FRAME = 1 << 4,
    EVENT_LOG = 1 << 5,
    EVENT_POSITIONS = 1 << 6,
    EVENT_VELOCITIES = 1 << 7,
    EVENT_FORCES = 1 << 8,
    EVENT_COMPRESSED = 1 << 9,
    EVENT_FINAL_STRUCTURE = 1 << 10,
    EVENT_CHECKPOINT = 1 << 11,
    EVENT_HOLD = 1 << 12, /* its state may become the lead-in of a checkpoint */
    EVENT_STOP = 1 << 13, /* the run ends here, before its last step */
    EVENT_DHDL = 1 << 14,
    EVENT_PULL_ROWS = 1 << 15, /* its block may have sampled the pull coordinates; this alone ends no block */
    EVENT_EXCHANGE = 1 << 16,  /* replicas may swap their states; it writes nothing */
};

/* What the output needs to know of a step, beside its snapshot. */
typedef struct {
    int events;
    double time_ps;
} Moment;

/* What a step may bring beside its snapshot. Either may be NULL. */
typedef struct {
    char *log_text;           /* follows the step's energies */
    unsigned char *exchanges; /* for the step's checkpoint: RunRecord.exchanges */
    size_t n_exchange_bytes;
} Annex;

#define NO_STEP INT64_MAX

typedef struct {
    const Params *params;
    int64_t first_step;            /* of this part of the run */
    int64_t last_step, reset_step; /* or NO_STEP */
    int64_t pull_interval;         /* pull_sample_interval */
    int64_t exchange_interval;     /* or 0 */
    bool final_structure;
} Schedule;

/* The end of the block that starts with `step`. */
int64_t schedule_block_end(const Schedule *schedule, int64_t step);
int schedule_events(const Schedule *schedule, int64_t step);
/* Of a stored frame of this step. */
int rerun_events(const Params *params, int64_t step);
/* The WANT_ flags that serve these events. */
int wants_of(int events);
bool wants_atoms(int events);
