/* Takes the atoms that differ between states A and B out of the plain forces. */
#pragma once
#include "model/system.h"

/* The last step of a reader, which has filled System.perturbed. Such atoms lose their charge and get a Lennard-Jones
 * type without interactions, which is added if there is none. */
void set_perturbed_atoms_aside(System *system);
