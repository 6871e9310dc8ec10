/* Builds the table that mesh_wave reads. */
#pragma once
#include "model/mesh_design.h"
#include "physics/mesh.h"

/* Fills `mesh`, and returns the table, to be released with free. */
float *mesh_table_create(MeshParams *mesh, const MeshDesign *design, double cutoff_nm);
