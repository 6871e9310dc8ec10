/* Sorts the atoms into update groups, and refuses constraints and virtual sites that fit into none. */
#pragma once
#include "model/setup.h"

/* Groups are in the order of their atom 0. Start from zeros; after a failure, `groups` is still to be destroyed. */
Status update_groups_create(UpdateGroups *groups, const System *system, Error *err);
void update_groups_destroy(UpdateGroups *groups);
