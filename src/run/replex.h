/* Replica exchange, as the run loop sees it. All calls that take a run are collective over all replicas, and set
 * run->stop if another has failed.
 *
 * A snapshot shows what its step began with, and the energy of just those positions. So that is the state which
 * travels, and a replica that gets one does the step again from it. The output of the step is that of before, as in
 * mdrun; so is its checkpoint, from which a run repeats the attempt. */
#pragma once
#include "run/ladder.h"
#include "run/run.h"

/* It takes over the ladder. */
Replex *replex_create(Ladder ladder, const Setup *setup);
void replex_destroy(Replex *replex); /* accepts NULL */
const Ladder *replex_ladder(const Replex *replex);

/* After a block, and before its output: makes the attempt if one is due, and returns what the output gets of it. */
Annex replex_attempt(Run *run, Moment moment, const Snapshot *snapshot);
/* After an attempt. The state that has come in for the snapshot's step, or NULL. It lasts until the next attempt. */
State *replex_states(Run *run, const Snapshot *snapshot);
