/* Walks through a topology's sections, and hands each line to its reader. */
#pragma once
#include "io/preprocess.h"
#include "io/top_system.h"

/* What a .top file states. Zeroed at the start. */
typedef struct {
    Topology topology;
    ForceField force_field;
    char *title;
    bool lacks_molecules; /* some lines of [ molecules ] could not be read */
} Statement;

/* A faulty line that the rest does not depend on is a problem among the remarks, and the reading goes on. */
Status read_sections(Statement *statement, const TopologyOptions *options, Preprocessor *preprocessor, Remarks *remarks,
                     Error *err);
