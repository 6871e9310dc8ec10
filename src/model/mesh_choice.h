/* Decides which PME a run does: that of its checkpoint, its mdp, its leader, or a tuned one. */
#pragma once
#include "model/setup.h"

/* Needs setup->charge, and a charge in either state. Sets setup->mesh_chosen and mesh_of_mdp. */
MeshDesign mesh_choose(Setup *setup, const State *state, SetupOptions options, Remarks *remarks);
