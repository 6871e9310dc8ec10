/* The radii and lifetimes of the pair lists: the cheapest whose missed pairs stay within the mdp's tolerances. */
#pragma once
#include "model/setup.h"

/* Fills setup->list. All else in the setup is filled, and the state has its velocities. */
void list_plan_choose(Setup *setup, const State *state, SetupOptions options);
