/* Moves mass to the lightest atoms, so that the time step can be longer. */
#pragma once
#include "io/top_molecule.h"

/* In the molecules in use, each atom lighter than `factor` times the lightest rises to that mass, at the cost of the
 * one atom that it is bound to. */
Status repartition_masses(Molecule *molecules, size_t n_molecules, double factor, Origin factor_origin,
                          Remarks *remarks, Error *err);
