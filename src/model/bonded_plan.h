/* Puts the bonded terms into the form that evaluate_term takes. */
#pragma once
#include "model/setup.h"

/* The lines of one dihedral become one term, and none if they add up to nothing. Start from zeros; after a failure,
 * `bonded` is still to be destroyed. */
Status bonded_plan(Bonded *bonded, const System *system, const Params *params, Error *err);
void bonded_destroy(Bonded *bonded);
