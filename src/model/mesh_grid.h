/* The sizes that a PME grid may have. */
#pragma once
#include "model/params.h"

/* Of the box vectors a, b and c, nm. */
void box_lengths(Box box, double lengths[3]);

/* The grid that grompp makes of the mdp. */
void grid_of_mdp(const Params *params, Box box, int size[3]);

/* The least size from `least` on that is a multiple of `multiple` and that transforms are quick at. */
int quick_size_from(int least, int multiple);
