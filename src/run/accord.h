/* What the simulations of -multidir settle among themselves while they are planned. Each call is a meeting
 * (mpi/ensemble.h), and does nothing without -multidir or after another simulation has failed. */
#pragma once
#include "run/run.h"

/* Adds a problem if an earlier simulation would write one of this one's files. */
void accord_check_outputs(Run *run);
/* Makes the setup, with the PME settings of the first simulation. */
Status accord_create_setup(Run *run, const Params *params, SetupOptions wishes, Error *err);
/* Adds a note if an earlier simulation draws the same noise. */
void accord_check_seeds(Run *run);
