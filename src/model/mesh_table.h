/* Builds the table that mesh_wave reads. */
#pragma once
#include "model/setup.h"

/* For smooth PME with Gaussian charges; beta is per cut-off. Needs the order, size and cut-off of setup->mesh. */
void mesh_table_of_ewald(Setup *setup, Box box, double beta);
