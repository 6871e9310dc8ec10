/* Makes replicas of the simulations of -multidir. Each call is a meeting (mpi/ensemble.h), and does nothing without
 * -replex or after another simulation has failed. */
#pragma once
#include "run/run.h"

/* Before -cpi is read. If a kill has left some checkpoints ahead of the others, turns to those before them. */
void replicas_choose_checkpoints(Run *run);
/* After the setup. Adds a problem if exchange would be wrong. Otherwise sets run->replex, and gives all replicas one
 * interval between searches, so that their checkpoints and stops can fall on one step. */
void replicas_join(Run *run);
/* Before the setup. Replicas with one seed would be driven by the same noise, and fall into step. */
void replicas_part_noise(Run *run);
