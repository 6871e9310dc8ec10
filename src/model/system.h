/* The atoms and their interactions, as a topology states them, with every molecule written out. */
#pragma once
#include "model/pull.h"
#include "model/term_values.h"
#include "model/virtual_site.h"
#include "physics/term.h"

#include <stddef.h>

/* The lines of a dihedral with several multiplicities are consecutive terms. */
typedef struct {
    size_t n;
    int32_t *atoms;  /* term_arity for each term */
    int32_t *values; /* index into System.term_values; the copies of a molecule share them */
    /* The same in state B, or NULL if no term is perturbed. A term is perturbed if its two indices differ, as they do
     * for each 1-4 pair of a perturbed atom, unless the pair has charges of its own (function 2, couple-moltype). */
    int32_t *values_b;
} TermList;

typedef struct {
    int n;          /* points along each angle, from -180 degrees */
    double *energy; /* n * n, psi fastest */
} Cmap;

typedef struct {
    int32_t i, j;
} AtomPair;

typedef struct {
    int32_t atoms[2];
    double length_nm; /* in state A */
    double change_nm; /* from there to state B */
} Constraint;

/* The hydrogens are the two atoms after the oxygen. */
typedef struct {
    int32_t oxygen;
    double oh_nm, hh_nm;
} Settle;

typedef struct {
    int32_t name, residue_name; /* indices into System.names */
    int32_t residue_number;
} AtomLabel;

/* An atom whose charge, mass or type differs between the states. Each array has A, then B. */
typedef struct {
    int32_t atom;
    int32_t lj_type[2];
    double charge_e[2], mass_u[2];
} PerturbedAtom;

typedef struct {
    char *title;
    int32_t n_atoms;
    double *charge_e, *mass_u;
    int32_t *lj_type;
    /* Ascending. Above, such an atom has the mass of state A, but no charge and a type without interactions. */
    PerturbedAtom *perturbed;
    size_t n_perturbed;
    AtomLabel *labels;
    char **names;
    size_t n_names;

    int32_t n_lj_types; /* only those in use; types with equal rows are one */
    double *c6, *c12;   /* n_lj_types squared */

    /* The atoms that atom i does not see are excluded[exclusion_start[i] .. exclusion_start[i + 1]), ascending,
     * without i itself. The relation is symmetric. */
    int64_t *exclusion_start;
    int32_t *excluded;

    int32_t n_molecules;
    int32_t *molecule_start; /* n_molecules + 1 */

    TermList terms[N_TERM_KINDS];
    TermValues *term_values;
    size_t n_term_values;
    Cmap *cmaps;
    size_t n_cmaps;
    Constraint *constraints;
    size_t n_constraints;
    Settle *settles;
    size_t n_settles;
    VirtualSite *sites;
    size_t n_sites;
    AtomPair *bonds; /* the chemical ones, whether springs, constraints or mere connections; ascending, with i < j */
    size_t n_bonds;
    bool has_connections; /* bonds without a force, for which GROMACS lists an energy */

    /* Each atom's groups. All but the first are NULL where every atom has 0. */
    uint8_t *thermostat;
    uint8_t *drift_group, *energy_group;
    uint8_t *frozen;           /* bit d: along x, y or z */
    uint8_t *not_compressed;   /* 1: left out of the compressed trajectory */
    double (*reference_nm)[3]; /* each atom's place for position restraints, as the file has it; NULL without them */
    bool *lists_restraints; /* of each molecule, from a .top: it has lines of position restraints, if only void ones */
    double (*reference_b_nm)[3]; /* reference_nm in state B, or NULL if it is the same */
    Pull *pull;                  /* or NULL */
} System;

/* False for an atom with itself. */
static inline bool system_excludes(const System *system, int32_t i, int32_t j)
{
    for (int64_t at = system->exclusion_start[i]; at < system->exclusion_start[i + 1]; at++)
        if (system->excluded[at] == j)
            return true;
    return false;
}

/* Frees what only the setup and the output read. The counts, labels, Lennard-Jones types, exclusions, temperature
 * groups, perturbed atoms and the pull code stay. */
void system_slim(System *system);
void system_destroy(System *system);

/* Makes it `n_copies` of itself, one after the other. It may have neither position restraints nor the pull code. */
void system_repeat(System *system, int32_t n_copies);
