/* The groups that stand in for an index file. */
#pragma once
#include "io/ndx.h"
#include "io/residue_types.h"
#include "model/system.h"

void groups_add_defaults(Groups *groups, const System *system, const ResidueTypes *types);
