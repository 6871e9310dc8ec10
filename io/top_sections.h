/* Walks through a topology's sections, and hands each line to its reader. */
#pragma once
#include "io/preprocess.h"
#include "io/top_system.h"

/* `*title` is NULL or to be freed. On failure, `topology` is still to be destroyed. */
Status read_sections(Topology *topology, char **title, Preprocessor *preprocessor, Remarks *remarks, Error *err);
