/* Reads the lines of a molecule's sections, and gives each interaction its parameters. */
#pragma once
#include "io/top_leap.h"
#include "io/top_molecule.h"

typedef struct {
    Molecule *molecule;
    const ForceField *force_field;
    Dictionary *labels;
    LeapHistory *leap; /* NULL unless the force field asks for LEaP's order */
} MoleculeReader;

Status molecule_read_line(MoleculeReader reader, const SectionName *section, const Line *line, Error *err);
