/* Applies the groups that an .mdp file names. */
#pragma once
#include "io/mdp.h"
#include "io/ndx.h"
#include "model/params.h"
#include "model/system.h"

/* Fills System.thermostat and names the thermostats. Refuses the other groups unless they mean the whole system. */
Status mdp_apply_groups(const Mdp *mdp, const Groups *groups, System *system, Params *params, Error *err);
