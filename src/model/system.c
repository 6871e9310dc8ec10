/* Releases a system. */
#include "model/system.h"

#include <stdlib.h>

#define RELEASE(array) (free(array), (array) = NULL)

void system_slim(System *system)
{
    RELEASE(system->charge_e);
    RELEASE(system->mass_u);
    RELEASE(system->molecule_start);
    for (int kind = 0; kind < N_TERM_KINDS; kind++) {
        RELEASE(system->terms[kind].atoms);
        RELEASE(system->terms[kind].values);
        RELEASE(system->terms[kind].values_b);
    }
    RELEASE(system->term_values);
    RELEASE(system->constraints);
    RELEASE(system->settles);
    RELEASE(system->sites);
    RELEASE(system->bonds);
    RELEASE(system->reference_nm);
    RELEASE(system->reference_b_nm);
    RELEASE(system->lists_restraints);
}

void system_destroy(System *system)
{
    system_slim(system);
    free(system->title);
    free(system->lj_type);
    free(system->perturbed);
    pull_destroy(system->pull);
    free(system->labels);
    for (size_t i = 0; i < system->n_names; i++)
        free(system->names[i]);
    free(system->names);
    free(system->c6);
    free(system->c12);
    free(system->exclusion_start);
    free(system->excluded);
    for (size_t i = 0; i < system->n_cmaps; i++)
        free(system->cmaps[i].energy);
    free(system->cmaps);
    free(system->thermostat);
    free(system->drift_group);
    free(system->energy_group);
    free(system->frozen);
    free(system->not_compressed);
    *system = (System){0};
}
