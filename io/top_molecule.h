/* One [ moleculetype ], with its atoms numbered from 0. */
#pragma once
#include "io/top_force_field.h"

typedef struct {
    int32_t type;
    double charge_e, mass_u;
    AtomLabel label;
    Origin origin;
} Atom;

/* Beyond those of TermValues: a constraint has its length, SETTLE its two, a virtual site a and b. */
typedef struct {
    int32_t atoms[MAX_TERM_ATOMS]; /* a virtual site stands before its parents */
    TermValues values;
    Origin origin;
} Interaction;

typedef struct {
    Interaction *items;
    size_t n, capacity;
} Interactions;

typedef struct {
    int32_t i, j;
} AtomPair;

typedef struct {
    AtomPair *items;
    size_t n, capacity;
} AtomPairs;

typedef struct {
    const char *name;
    const Dictionary *labels; /* the names that Atom.label refers to */
    Origin origin;
    int32_t nrexcl;
    Atom *atoms;
    size_t n_atoms, atom_capacity;
    Interactions lists[N_KINDS];
    AtomPairs stated_exclusions;

    /* What matters only if the system holds the molecule: the first thing that tarn cannot do, and the first that it
     * leaves out as grompp does. */
    struct {
        const char *what;
        bool is_section;
        Origin origin;
    } unsupported;
    Origin nmr_restraints;

    int64_t n_copies;
    int64_t *exclusion_start; /* as in System */
    int32_t *excluded;
} Molecule;

void interactions_add(Interactions *list, Interaction interaction);
void atom_pairs_add(AtomPairs *pairs, int32_t i, int32_t j);

const char *molecule_atom_name(const Molecule *molecule, int32_t atom);
void molecule_mark_unsupported(Molecule *molecule, const char *what, bool is_section, Origin origin);

/* The bonds, connections and constraints that count as chemical bonds. To be freed. */
AtomPairs molecule_chemical_bonds(const Molecule *molecule);

/* The pairs that a constraint holds apart, for is_rigid_pair. */
Dictionary molecule_rigid_pairs(const Molecule *molecule, bool with_settle);
bool is_rigid_pair(const Dictionary *rigid_pairs, int32_t i, int32_t j);

void molecule_destroy(Molecule *molecule);
