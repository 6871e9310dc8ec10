/* How densely atoms lie around each other, which is above the mean where there is vacuum. */
#pragma once
#include "physics/position.h"

#include <stddef.h>

/* For a box that is cut into equal cells: the sum over the cells of the square of what each holds. An atom counts with
 * its squared charge, or as 1 if `charge` is NULL. */
double sum_squared_cells(const Position *position, const float *charge, int32_t n, const int32_t n_cells[3]);

static inline double count_pairs_in_cells(const Position *position, int32_t n, const int32_t n_cells[3])
{
    return 0.5 * (sum_squared_cells(position, NULL, n, n_cells) - n);
}
