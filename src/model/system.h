/* The atoms and their interactions, as a topology states them, with every molecule written out. */
#pragma once
#include "physics/term.h"

#include <stddef.h>

enum { MAX_TERM_VALUES = 6 };

/* In GROMACS's units, with angles in degrees:
 *   bond: b0, k                 angle: theta0, k                   Urey-Bradley: theta0, k, r13, k13
 *   proper and periodic improper: phi0, k, multiplicity            improper: xi0, k
 *   Ryckaert-Bellemans: C0 to C5         CMAP: the index of a map
 *   1-4 pair: C6, C12, and q_i q_j with fudgeQQ applied */
typedef struct {
    double value[MAX_TERM_VALUES];
} TermValues;

/* The lines of a dihedral with several multiplicities are consecutive terms. */
typedef struct {
    size_t n;
    int32_t *atoms;  /* term_arity for each term */
    int32_t *values; /* index into System.term_values; the copies of a molecule share them */
} TermList;

typedef struct {
    int n;          /* points along each angle, from -180 degrees */
    double *energy; /* n * n, psi fastest */
} Cmap;

typedef struct {
    int32_t atoms[2];
    double length_nm;
} Constraint;

/* The hydrogens are the two atoms after the oxygen. */
typedef struct {
    int32_t oxygen;
    double oh_nm, hh_nm;
} Settle;

/* site = (1 - a - b) parents[0] + a parents[1] + b parents[2] */
typedef struct {
    int32_t site, parents[3];
    double a, b;
} VirtualSite;

typedef struct {
    int32_t name, residue_name; /* indices into System.names */
    int32_t residue_number;
} AtomLabel;

typedef struct {
    char *title;
    int32_t n_atoms;
    double *charge_e, *mass_u;
    int32_t *lj_type;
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

    uint8_t *thermostat; /* each atom's temperature group */
} System;

/* Frees what only the setup and the output read. The counts, labels, Lennard-Jones types, exclusions and temperature
 * groups stay. */
void system_slim(System *system);
void system_destroy(System *system);
