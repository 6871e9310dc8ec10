/* The mdp's couple-moltype: the two states of a molecule that is switched on or off. */
#pragma once
#include "io/top_system.h"
#include "io/topology.h"

/* The type without interactions. It must be the force field's first. */
void add_decoupled_type(ForceField *force_field);

bool is_decoupled(const Molecule *molecule, const Decoupling *decoupling);
Atom decoupled_atom(Atom atom, const Decoupling *decoupling);

/* The molecule must have its exclusions. Its 1-4 pairs keep their full strength in both states. So do its other pairs
 * unless the decoupling is intramolecular: they become plain pairs, and are excluded. */
Status decouple(Molecule *molecule, const Decoupling *decoupling, const ForceField *force_field, Error *err);

/* Refuses a couple-moltype that names no molecule of the system. */
Status check_decoupling(const Topology *topology, const Decoupling *decoupling, Error *err);
