/* Applies the groups that an .mdp file names. */
#pragma once
#include "io/mdp.h"
#include "io/ndx.h"
#include "model/params.h"
#include "model/system.h"

enum { ALL_DIRECTIONS = 7 }; /* in the bits of System.frozen */

/* Fills each atom's groups in `system`, and their names in `params`. */
void mdp_apply_groups(Mdp *mdp, const Groups *groups, System *system, Params *params);
/* What can be checked without a system. */
void mdp_check_group_names(Mdp *mdp, const Groups *groups);

/* The group that the setting `key` names, or NULL after a problem. */
const Group *mdp_find_group(Mdp *mdp, const char *key, const char *name, const Groups *groups);
/* Whether the system has all of its atoms. If not, that is a problem. */
bool mdp_group_fits(Mdp *mdp, const char *key, const Group *group, int32_t n_atoms);
