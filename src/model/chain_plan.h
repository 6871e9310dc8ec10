/* The constraints that fit into no update group, in the form that the solvers take. */
#pragma once
#include "model/params.h"
#include "model/update_groups.h"
#include "physics/chain.h"

/* Chains are in the order of their first atoms, and the atoms of one ascend. */
typedef struct {
    int32_t n, n_atoms, n_bonds;
    ChainSpan *spans;
    int32_t *ids; /* of the atoms */
    ChainAtom *atoms;
    ChainBond *bonds;
} Chains;

/* Start from zeros; after a failure, `chains` is still to be destroyed. */
Status chain_plan(Chains *chains, const System *system, const Params *params, const UpdateGroups *groups, Error *err);
/* The same for any connected sets of constraints, each of which is taken with all its atoms. */
Status chains_of_atoms(Chains *chains, const System *system, const bool *is_taken, Error *err);
void chains_destroy(Chains *chains);

Constraint ascending_constraint(int32_t i, int32_t j, double length_nm);
int constraints_by_atoms(const void *a, const void *b); /* for qsort, of such constraints */

/* From the inverse masses of their atoms. */
void chains_weigh_bonds(Chains *chains);

/* Numbers the ends of one chain, from the atoms of its bonds. */
void chain_number_ends(ChainAtom *atoms, int32_t n_atoms, ChainBond *bonds, int32_t n_bonds);
