/* A small liquid with every kind of update group, for tests of the dynamics. */
#pragma once
#include "tests/support/probe.h"

/* Stars in four-site water with PME, as two temperature groups, after 2 ps at 300 K. It is left as a continuation with
 * 2 fs steps and no coupling. */
Model *warm_solution(const Rig *rig);
