/* What a molecule's virtual sites imply for the rest of it. */
#pragma once
#include "io/top_molecule.h"

/* Removes the terms and constraints that the sites' construction makes constant, as grompp does, and checks that the
 * sites, and only they, have no mass. */
Status resolve_sites(Molecule *molecule, const ForceField *force_field, Error *err);
