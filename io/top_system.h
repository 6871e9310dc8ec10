/* Writes out every copy of every molecule as one System. */
#pragma once
#include "io/top_molecule.h"

/* A line of [ molecules ]. */
typedef struct {
    size_t molecule;
    int32_t n_copies;
} MoleculeBlock;

typedef struct {
    ForceField force_field;
    Dictionary labels; /* the names of atoms and residues */
    Dictionary molecule_names;
    Molecule *molecules; /* by the number of the name */
    size_t n_molecules, molecule_capacity;
    MoleculeBlock *blocks;
    size_t n_blocks, block_capacity;
    int64_t n_atoms;
} Topology;

/* Fills all but the title and the thermostats. The molecules in use must have their exclusions. */
Status write_out_system(System *system, const Topology *topology, Error *err);
