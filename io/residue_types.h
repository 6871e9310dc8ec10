/* Which residues count as protein, nucleic acid, water or ion. */
#pragma once
#include "io/text.h"

typedef struct {
    const char *residue, *type;
} ResidueType;

typedef struct {
    ResidueType *items;
    size_t n, capacity;
    Text text; /* holds the strings */
} ResidueTypes;

/* Reads a residuetypes.dat; for a NULL path, takes the names that GROMACS 2026 knows. On failure, `types` is still to
 * be destroyed. */
Status residue_types_read(ResidueTypes *types, const char *path, Error *err);
void residue_types_destroy(ResidueTypes *types);

/* "Other" for an unknown name. Case counts. */
const char *residue_type(const ResidueTypes *types, const char *residue);
