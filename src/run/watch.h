/* What the clock and the signals add to the schedule: checkpoints and an early stop. Every rank holds the same watch.
 *
 * About ten times a second the ranks look up from the steps, and agree on what has happened. A checkpoint then waits
 * for the next search, from which a resumed run can repeat the unbroken one. Where a repeatable run may have to end
 * between two searches, it holds on to the state of the first, as a lead-in for the run that resumes. */
#pragma once
#include "mpi/ensemble.h"
#include "run/options.h"
#include "run/schedule.h"
#include "run/signals.h"

typedef struct {
    Ranks *ranks;
    Member *member; /* or NULL */
    const Options *options;
    double started_s; /* of the process */
    const Schedule *schedule;
    int64_t search_interval;
    bool checkpoints;
    bool in_step; /* with the other simulations, which then hold the same watch too */

    Stop stop;
    bool deserted; /* by a simulation that was in step: there are no further steps, and no checkpoint */
    int64_t stop_step, checkpoint_step, next_look; /* or NO_STEP */
    bool holds_every_search;
    int64_t held_step, looked_step;
    double looked_s, checkpoint_s;
} Watch;

/* The caller has set the fields above the gap. `held_step` is that of a lead-in, or the first. */
void watch_start(Watch *watch, int64_t held_step);
/* The schedule's end of a block and its events, with those of the watch. */
int64_t watch_block_end(const Watch *watch, int64_t step);
int watch_events(const Watch *watch, int64_t step);
/* After each block. True if the ranks have looked up, which is collective. */
bool watch_step_done(Watch *watch, int64_t step, int events);

/* Whether a search that the schedule does not know of must be held. */
bool watch_keeps_lead_in(const Watch *watch);
/* The most urgent reason among the simulations in step. */
Stop watch_join_stops(Watch *watch, Stop own);

/* For runs without a schedule of steps: whether any rank has been signalled or has run out of time, or another
 * simulation has stopped or failed. Collective over the ranks. */
Stop agree_on_stop(Ranks *ranks, Member *member, const Options *options, double started_s);
