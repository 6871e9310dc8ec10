/* The Lennard-Jones parameters of two atom types, by the force field's combination rule. */
#pragma once
#include "io/top_system.h"

/* In the rule's own units: from [ nonbond_params ], or else combined. */
TermValues lj_of_types(const ForceField *force_field, int32_t type_i, int32_t type_j);

/* In the rule's own units: from [ pairtypes ], or else generated. False if the force field has neither. */
bool lj_of_14_pair(const ForceField *force_field, int32_t type_i, int32_t type_j, TermValues *values);

/* Turns values in the rule's own units into C6 and C12. */
TermValues lj_coefficients(CombinationRule rule, TermValues values);

/* Fills the topology's matrix, and both lj_types of the atoms in use. */
Status tabulate_lennard_jones(Topology *topology, const ForceField *force_field, Error *err);
