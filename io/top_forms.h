/* The sections of a topology, and the forms of interaction that their function numbers stand for. */
#pragma once
#include "io/top_line.h"
#include "model/system.h"

typedef enum {
    /* The force field's. */
    SECTION_DEFAULTS,
    SECTION_ATOMTYPES,
    SECTION_NONBOND_PARAMS,
    SECTION_PAIRTYPES,
    SECTION_BONDTYPES,
    SECTION_CONSTRAINTTYPES,
    SECTION_ANGLETYPES,
    SECTION_DIHEDRALTYPES,
    SECTION_CMAPTYPES,
    SECTION_IMPLICIT_SOLVENT, /* obsolete, and skipped */

    SECTION_MOLECULETYPE,
    /* A molecule's. */
    SECTION_ATOMS,
    SECTION_BONDS,
    SECTION_PAIRS,
    SECTION_PLAIN_PAIRS,
    SECTION_ANGLES,
    SECTION_DIHEDRALS,
    SECTION_CMAP,
    SECTION_CONSTRAINTS,
    SECTION_SETTLES,
    SECTION_SITES1,
    SECTION_SITES2,
    SECTION_SITES3,
    SECTION_SITES4,
    SECTION_SITES_N,
    SECTION_POSITION_RESTRAINTS,
    SECTION_ANGLE_RESTRAINTS,
    SECTION_Z_ANGLE_RESTRAINTS,
    SECTION_DIHEDRAL_RESTRAINTS,
    SECTION_EXCLUSIONS,
    SECTION_NMR_RESTRAINTS, /* they act only if the mdp asks */
    SECTION_UNSUPPORTED,

    SECTION_SYSTEM,
    SECTION_MOLECULES,
    SECTION_INTERMOLECULAR,
    SECTION_NONE
} Section;

typedef struct {
    const char *name;
    Section section;
    const char *meaning; /* NULL where the section's forms tell it */
} SectionName;

/* Ignores case, '-' and '_'. NULL if there is no such section. */
const SectionName *section_named(const char *name);
const char *section_name(Section section);

/* What a line can state: a TermKind, or one of these. */
typedef enum {
    KIND_CONNECTION = N_TERM_KINDS, /* a chemical bond without an energy */
    KIND_CONSTRAINT,
    KIND_DISTANCE_CONSTRAINT, /* not a chemical bond */
    KIND_SETTLE,
    KIND_SITE, /* plus the SiteKind */
    N_KINDS = KIND_SITE + SITE_N + 1,
    KIND_NONBONDED = N_KINDS,
    KIND_FOURIER_SERIES, /* as a line has it */
    KIND_UNSUPPORTED
} Kind;

typedef struct {
    Section section;
    int function;
    const char *name;
    int kind;
    int n_values;
    bool has_state_b; /* the values may be followed by as many again, for state B */
} Form;

int kind_arity(int kind);
bool is_site_kind(int kind);
bool is_chemical_bond(int kind); /* counts towards nrexcl */

/* The bonds and angles whose first value grompp takes for their size, in the order in which it looks at them. */
static const int SIZED_BONDS[] = {TERM_BOND, TERM_GROMOS_BOND, TERM_MORSE, TERM_CUBIC_BOND};
static const int SIZED_ANGLES[] = {TERM_ANGLE,        TERM_GROMOS_ANGLE, TERM_RESTRICTED_ANGLE,
                                   TERM_LINEAR_ANGLE, TERM_UREY_BRADLEY, TERM_QUARTIC_ANGLE};
static const int CONSTRAINT_KINDS[] = {KIND_CONSTRAINT, KIND_DISTANCE_CONSTRAINT, KIND_SETTLE};

/* The number of atoms, or of their types, that stand before the function in a line of the section. */
size_t section_arity(Section section);

/* Reads the function in `column`; a line that ends before it means function 1. */
Status form_of_line(const Line *line, Section section, size_t column, const Form **form, Error *err);

typedef struct {
    TermValues a, b;
} TwoStates;

/* Compares in single precision, as grompp does, so that a copy with more digits is no change. */
bool same_values(TermValues first, TermValues second);

/* Reads the values from `column` on; state B is state A unless the line has both. `n_states` tells for how many
 * states it has them, and may be 0 only if `may_be_bare`. */
Status form_values(const Line *line, const Form *form, size_t column, bool may_be_bare, TwoStates *values,
                   int *n_states, Error *err);

typedef enum { DIRECTIVE_HONOURED, DIRECTIVE_WITHOUT_EFFECT, DIRECTIVE_REFUSED } DirectiveSupport;

typedef struct {
    const char *section;
    int function; /* 0: the section as a whole */
    const char *meaning;
    DirectiveSupport support;
} Directive;

/* The rows of the reader's tables, for the manual. False past the last. */
bool topology_directive(size_t row, Directive *directive);
