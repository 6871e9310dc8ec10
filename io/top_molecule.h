/* One [ moleculetype ], with its atoms numbered from 0. */
#pragma once
#include "io/top_force_field.h"

typedef struct {
    int32_t type, type_b;       /* the force field's, or ABSENT */
    int32_t lj_type, lj_type_b; /* the Topology's */
    Particle particle;
    double charge_e, charge_b_e, mass_u, mass_b_u;
    AtomLabel label;
    Origin origin;
} Atom;

/* Beyond those of TermValues: a constraint has its length, SETTLE its two, a virtual site those of VirtualSite. */
typedef struct {
    int32_t atoms[MAX_TERM_ATOMS]; /* a virtual site stands before its parents */
    bool is_open, is_mirrored;     /* of a virtual site whose values are still to follow from its bonds and angles */
    bool follows_atoms;            /* a 1-4 pair of function 1, which is perturbed if one of its atoms is */
    TermValues values, values_b;   /* the latter counts only for terms and constraints */
    Origin origin;
} Interaction;

typedef struct {
    Interaction *items;
    size_t n, capacity;
} Interactions;

typedef struct {
    AtomPair *items;
    size_t n, capacity;
} AtomPairs;

typedef struct {
    const char *what;
    bool is_section;
    Origin origin;
} Unsupported;

typedef struct {
    const char *name;
    const Dictionary *labels; /* the names that Atom.label refers to */
    Origin origin;
    int32_t nrexcl;
    Atom *atoms;
    size_t n_atoms, atom_capacity;
    Interactions lists[N_KINDS];
    AtomPairs stated_exclusions;
    bool lists_position_restraints; /* if only with force constants of 0 */

    bool lacks_lines; /* some could not be read */

    /* What matters only if the system holds the molecule: the first of each thing that tarn cannot do, and the first
     * that it leaves out as grompp does. */
    Unsupported *unsupported;
    size_t n_unsupported, unsupported_capacity;
    Origin nmr_restraints;

    int64_t n_copies;
    int64_t *exclusion_start; /* as in System */
    int32_t *excluded;
} Molecule;

bool is_perturbed(const Atom *atom);

void interactions_add(Interactions *list, Interaction interaction);
void atom_pairs_add(AtomPairs *pairs, int32_t i, int32_t j);

const char *molecule_atom_name(const Molecule *molecule, int32_t atom);
void molecule_mark_unsupported(Molecule *molecule, const char *what, bool is_section, Origin origin);
/* Makes a problem of each such mark. `noun` stands before the name, as in "molecule type ". */
void report_unsupported(const Molecule *molecule, const char *noun, Remarks *remarks);

/* The bonds, connections and constraints that count as chemical bonds; perhaps also SETTLE's two. To be freed. */
AtomPairs molecule_chemical_bonds(const Molecule *molecule, bool with_settle);

void molecule_destroy(Molecule *molecule);
