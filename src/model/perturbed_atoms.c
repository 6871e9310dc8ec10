/* Takes the atoms that differ between states A and B out of the plain forces. */
#include "model/perturbed_atoms.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static bool is_inert(const System *system, size_t type)
{
    const size_t n = (size_t)system->n_lj_types;
    for (size_t other = 0; other < n; other++)
        if (system->c6[type * n + other] != 0.0 || system->c12[type * n + other] != 0.0)
            return false;
    return true;
}

static double *with_row_of_zeros(double *table, size_t n)
{
    double *wider = NEW(double, (n + 1) * (n + 1));
    for (size_t row = 0; row < n; row++)
        memcpy(wider + row * (n + 1), table + row * n, n * sizeof *table);
    free(table);
    return wider;
}

void set_perturbed_atoms_aside(System *system)
{
    if (system->n_perturbed == 0)
        return;
    const size_t n = (size_t)system->n_lj_types;
    size_t inert = 0;
    while (inert < n && !is_inert(system, inert))
        inert++;
    if (inert == n) {
        system->c6 = with_row_of_zeros(system->c6, n);
        system->c12 = with_row_of_zeros(system->c12, n);
        system->n_lj_types++;
    }
    for (size_t p = 0; p < system->n_perturbed; p++) {
        system->charge_e[system->perturbed[p].atom] = 0.0;
        system->lj_type[system->perturbed[p].atom] = (int32_t)inert;
    }
}
