/* Makes a starting state meet the constraints of its chains, and refuses those that no step could meet. */
#pragma once
#include "model/setup.h"

/* Those of a continuation are only tried. */
Status chains_constrain_positions(const Setup *setup, State *state, Error *err);
Status chains_constrain_velocities(const Setup *setup, State *state, Error *err);
