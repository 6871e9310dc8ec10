/* What the readers of a molecule's lines share. */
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

bool is_intermolecular(MoleculeReader reader);

/* Terms between molecules see the atoms as couple-moltype will leave them. */
Atom atom_at(MoleculeReader reader, int32_t atom);

void report_once(MoleculeReader reader, Remarks *remarks, Severity severity, const Error *text);
/* A problem, told once, since one gap in the force field may be met in thousands of lines. */
void report_gap(MoleculeReader reader, Remarks *remarks, const Error *gap);
