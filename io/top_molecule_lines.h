/* Reads the lines of a molecule's sections, and gives each interaction its parameters. */
#pragma once
#include "io/top_decoupling.h"
#include "io/top_leap.h"

typedef struct {
    Topology *topology;
    Molecule *molecule; /* one of the topology's, or its `intermolecular` */
    const ForceField *force_field;
    const TopologyOptions *options;
    Dictionary *reported; /* the causes that are told only once */
    LeapHistory *leap;    /* NULL unless the force field asks for LEaP's order */
} MoleculeReader;

/* What the force field lacks is a problem among the line's remarks, not a failure. */
Status molecule_read_line(MoleculeReader reader, const SectionName *section, const Line *line, Error *err);
