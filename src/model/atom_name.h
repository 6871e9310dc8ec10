/* An atom as messages name it. */
#pragma once
#include "model/system.h"

typedef struct {
    char text[128]; /* "atom 12 (CA of ALA 3)", counted from 1 */
} AtomName;

AtomName atom_name(const System *system, int32_t atom);
