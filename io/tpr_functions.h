/* The function types of a .tpr file: their numbers, their parameters, and what tarn makes of each. */
#pragma once
#include "io/top_system.h"
#include "io/tpr_cursor.h"

typedef struct {
    uint8_t function; /* as GROMACS 2026 numbers them */
    TwoStates values; /* as an Interaction has them; a pair lacks what its atoms' charges add */
} TprParameters;

typedef struct {
    TprParameters *items;
    size_t n;
    double fudge_qq;
} TprParameterTable;

/* Also fills the topology's Lennard-Jones matrix. The items are to be freed. */
void tpr_read_parameters(TprCursor *in, TprParameterTable *table, Topology *topology, Remarks *remarks);

/* Fills the lists of one of the topology's molecules, which has its atoms, or those of its `intermolecular`. What tarn
 * lacks goes into Molecule.unsupported. */
void tpr_read_interactions(TprCursor *in, const TprParameterTable *table, const Topology *topology, Molecule *molecule);
