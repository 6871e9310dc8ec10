/* One simulation, from its options to its exit status. */
#pragma once
#include "run/run.h"

/* Runs or checks it, as the command says, and prints its error if it fails. The run is then still to be destroyed. */
Status simulation_obey(Run *run);
/* On rank 0, with the remarks that have not been shown. */
void simulation_print_failure(Run *run, const Error *err);
int exit_status_of(Status status, Stop stop);
