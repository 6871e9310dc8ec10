/* The way from the home atoms' charges, over the mesh, to their forces. */
#pragma once
#include "cpu/engine.h"

/* Adds to Atoms.force. Collective: a rank whose brick has lost an atom keeps up the exchanges. */
Fault cpu_mesh_add_forces(Engine *e, ForcePass pass, float weight);
/* Adds the forces of the last solution once more. */
void cpu_mesh_gather_again(Engine *e, float weight);
