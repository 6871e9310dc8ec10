/* Finds the masses of an atom in states A and B. */
#pragma once
#include "model/system.h"

#include <stdlib.h>

static inline int compare_perturbed_ids(const void *id, const void *atom)
{
    return *(const int32_t *)id - ((const PerturbedAtom *)atom)->atom;
}

/* NULL unless they differ. */
static inline const double *changing_mass_of(const System *system, int32_t id)
{
    const PerturbedAtom *found = system->n_perturbed == 0 ? NULL
                                                          : bsearch(&id, system->perturbed, system->n_perturbed,
                                                                    sizeof *found, compare_perturbed_ids);
    return found && found->mass_u[0] != found->mass_u[1] ? found->mass_u : NULL;
}
