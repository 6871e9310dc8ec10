/* The pairs of a molecule's atoms that do not see each other. */
#pragma once
#include "io/top_molecule.h"

enum { MAX_EXCLUSIONS_AN_ATOM = 2000 };

/* Fills exclusion_start and excluded: atoms up to nrexcl chemical bonds apart, and the pairs of [ exclusions ]. */
Status find_exclusions(Molecule *molecule, Error *err);
