#include "model/crowding.h"

#include "base/memory.h"
#include "physics/territory.h"

#include <stdlib.h>

double sum_squared_cells(const Position *position, const float *charge, int32_t n, const int32_t n_cells[3])
{
    const size_t n_in_all = (size_t)n_cells[0] * (size_t)n_cells[1] * (size_t)n_cells[2];
    double *cells = NEW(double, n_in_all), sum = 0.0;
    for (int32_t i = 0; i < n; i++) {
        size_t cell = 0;
        for (int d = 0; d < 3; d++)
            cell = cell * (size_t)n_cells[d] + (size_t)part_along(position[i], d, n_cells[d]);
        cells[cell] += charge ? (double)charge[i] * charge[i] : 1.0;
    }
    for (size_t cell = 0; cell < n_in_all; cell++)
        sum += cells[cell] * cells[cell];
    free(cells);
    return sum;
}
