/* What state B of a molecule may be. */
#pragma once
#include "io/top_molecule.h"

/* Makes it state A, for a run without free energy. */
void drop_state_b(Molecule *molecule);

/* SETTLE has one mass for each atom. */
Status check_rigid_masses(const Molecule *molecule, Error *err);

/* Refuses a change of the forms whose lines have a state B, but whose energy has none in GROMACS. */
Status check_perturbed_terms(const Molecule *molecule, Error *err);

/* Warns of the first Ryckaert-Bellemans dihedral whose zero of energy moves. Returns whether there is one. */
bool warn_of_moving_zero(const Molecule *molecule, Remarks *remarks);
