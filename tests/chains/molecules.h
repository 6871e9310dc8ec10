/* Molecules whose constraints make chains. Each starts on its constraints and at rest, and returns its first atom. */
#pragma once
#include "tests/physics/exact.h"

typedef struct {
    int n_carbons;
    double angle_degrees;
    int n_hydrogens; /* on each carbon, up to 2 */
    bool straight;   /* a zigzag along x; else a random coil */
} Polymer;

/* A polymer's carbons come first. */
int32_t add_polymer(Model *model, Polymer polymer, Exact at);
/* A zigzag along x that closes through the box. */
int32_t add_endless_chain(Model *model, int n_atoms, Exact at);
/* Two triangles with a common side, as in Martini's cholesterol but thinner, which couples them more. */
int32_t add_hinge(Model *model, int32_t type, Exact at);
/* Each atom has `n_branches` children, so that the atoms within a few bonds of one are many. */
int32_t add_tree(Model *model, int n_atoms, int n_branches, Exact at);
/* Warm molecules of every kind. Two do not fit a GPU's patch: a polymer, and a tree that is too dense to be cut. */
Model *model_of_all_chains(void);

/* With the length that it has. */
void constrain_pair(Model *model, int32_t i, int32_t j);
/* Replaces each line of [ settles ] with three constraints. */
void spell_out_settles(Model *model);
void warm_up(Model *model, double temperature_k);

Exact exact_separation(Box box, Position to, Position from);
/* v without what lies along the atom's frozen axes. */
Exact free_part(const System *system, int32_t atom, Exact v);
/* Relative, over System.constraints. */
double worst_length_error(const System *system, Box box, const Position *position);
