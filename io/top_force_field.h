/* The force field: all that a topology states before its first molecule. A zeroed ForceField is empty. */
#pragma once
#include "io/top_cmap.h"
#include "io/top_types.h"

/* Numbered as in [ defaults ]. Under the first, the two Lennard-Jones values are C6 and C12; else sigma and epsilon. */
typedef enum { RULE_UNSET, RULE_C6_C12, RULE_ARITHMETIC_SIGMA, RULE_GEOMETRIC_SIGMA } CombinationRule;

typedef enum { PARTICLE_ATOM, PARTICLE_SITE, PARTICLE_SHELL } Particle;

typedef struct {
    int32_t bonded_type, atomic_number; /* the latter may be ABSENT */
    Particle particle;
    double mass_u, charge_e;
    double lj[2];
    Origin origin;
} AtomType;

typedef struct {
    CombinationRule rule;
    bool generates_pairs;
    double fudge_lj, fudge_qq;

    Dictionary type_names, bonded_type_names;
    AtomType *types; /* by the number of the name */
    size_t type_capacity;

    TypeTable tables[KIND_UNSUPPORTED]; /* by kind; pairs and nonbonded by atom type, the others by bonded type */
    CmapTable cmaps;
} ForceField;

Status force_field_read_line(ForceField *force_field, Section section, Line *line, Error *err);

/* The atom type named in a column. */
Status force_field_atom_type(const ForceField *force_field, const Line *line, size_t column, int32_t *type, Error *err);

void force_field_destroy(ForceField *force_field);
