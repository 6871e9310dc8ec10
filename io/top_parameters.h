/* Gives each interaction of a molecule its parameters in both states. */
#pragma once
#include "io/top_molecule_reader.h"

/* `term` has its atoms and, if `given`, the numbers of its line. Otherwise the force field supplies them. */
Status add_interaction(MoleculeReader reader, const Form *form, Interaction term, bool given, Remarks *remarks,
                       Error *err);
