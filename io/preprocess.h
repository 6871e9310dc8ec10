/* Turns a .top file and all that it includes into one stream of lines, as grompp's preprocessor does. */
#pragma once
#include "io/topology.h"

typedef struct Preprocessor Preprocessor;

/* Takes the path, `defines` and `includes` from the options. On failure, `*opened` is still to be destroyed. */
Status preprocessor_open(Preprocessor **opened, const TopologyOptions *options, FileList *files, Remarks *remarks,
                         Error *err);

/* The next line that is not empty, with its continuations and without its comment; NULL after the last. It may be
 * changed in place, and lasts until the next call. The origin's file lasts as long as `files`. */
Status preprocessor_next(Preprocessor *preprocessor, char **line, Origin *origin, Error *err);

bool preprocessor_defines(const Preprocessor *preprocessor, const char *name);
void preprocessor_destroy(Preprocessor *preprocessor);
