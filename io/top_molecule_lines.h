/* Reads the lines of a molecule's sections. */
#pragma once
#include "io/top_molecule_reader.h"

/* What the force field lacks is a problem among the line's remarks, not a failure. */
Status molecule_read_line(MoleculeReader reader, const SectionName *section, const Line *line, Error *err);
