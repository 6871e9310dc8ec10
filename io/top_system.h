/* Writes out every copy of every molecule as one System. The readers of .top and .tpr files both end here. */
#pragma once
#include "io/top_molecule.h"

enum { MAX_TYPES_IN_USE = 2048 };

/* A line of [ molecules ]. */
typedef struct {
    size_t molecule;
    int32_t n_copies;
    int32_t first_atom; /* set when it is added */
} MoleculeBlock;

/* Owns all that it points to. A zeroed Topology is empty. */
typedef struct {
    Dictionary labels; /* the names of atoms and residues */
    Dictionary molecule_names;
    Molecule *molecules;
    size_t n_molecules, molecule_capacity;
    MoleculeBlock *blocks;
    size_t n_blocks, block_capacity;
    int64_t n_atoms;
    Molecule intermolecular; /* only lists of terms, with the atoms numbered through the system */

    size_t n_lj_types;
    double *c6, *c12; /* n_lj_types squared, by Atom.lj_type */
    Cmap *cmaps;      /* by the value of a CMAP term */
    size_t n_cmaps;
} Topology;

/* Also counts the copies and the atoms. Refuses an empty molecule, a negative count and too many atoms. */
Status topology_add_block(Topology *topology, MoleculeBlock block, Origin origin, Error *err);

/* These take an atom's number in the system, from 0. */
const Molecule *topology_molecule(const Topology *topology, int32_t atom);
const Atom *topology_atom(const Topology *topology, int32_t atom);

/* As numbered in the lists of one of the topology's molecules, or of its `intermolecular`. */
const Atom *atom_of_term(const Topology *topology, const Molecule *molecule, int32_t atom);

/* Fills all but the title, the groups and the references. The molecules in use must have their exclusions. Refuses
 * too many interactions, at `origin`, and values that are no floats. */
Status write_out_system(System *system, const Topology *topology, Origin origin, Error *err);

void topology_destroy(Topology *topology);
