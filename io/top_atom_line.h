/* Reads a line of [ atoms ]. */
#pragma once
#include "io/top_molecule_reader.h"

Status read_atom_line(MoleculeReader reader, const Line *line, Error *err);
