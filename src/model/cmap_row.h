/* Turns a correction map into the bicubic cells of physics/cmap.h. */
#pragma once
#include "model/system.h"

/* Returns a row of *n_floats, to be freed. */
float *cmap_row(const Cmap *map, size_t *n_floats);
