/* What the pull code takes from the first state, and does to it. Without a pull code, these do nothing. */
#pragma once
#include "model/setup.h"

/* grompp's part, for the structure as read and before any checkpoint: checks that each group is small enough for its
 * pbc atom, and adds the values to the references that count from the start. The errors point to `mdp`. */
Status pull_read_structure(System *system, const Params *params, const State *state, Origin mdp, Error *err);

/* After the other constraints: corrects the positions, and the velocities that lead to them. */
Status pull_constrain_state(const Setup *setup, State *state, Error *err);
