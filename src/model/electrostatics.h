/* Derives the pair interaction and the mesh from the input. */
#pragma once
#include "model/setup.h"

/* Needs setup->system and setup->params. Fills pair, charge, lj, mesh, mesh_table, mesh_chosen, mesh_of_mdp,
 * self_energy and net_charge_energy. The three arrays are released with free, also after a failure. */
Status electrostatics_plan(Setup *setup, const State *state, SetupOptions options, Remarks *remarks, Error *err);
