/* Derives the pair interaction and the mesh from the input. */
#pragma once
#include "model/setup.h"

/* Needs setup->system and setup->params. Fills pair, charge, lj, mesh, mesh_table, mesh_chosen and mesh_of_mdp.
 * The three arrays are released with free, also after a failure. */
Status electrostatics_plan(Setup *setup, const State *state, SetupOptions options, Remarks *remarks, Error *err);

/* After that: sets the self energy and that of the net charge, in STATE_A or STATE_B. */
void electrostatic_constants(const Setup *setup, int state, ConstantEnergies *constants);
