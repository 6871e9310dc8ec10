/* The atoms and their interactions. */
#include "model/system.h"

#include <stdlib.h>

void system_destroy(System *system)
{
    free(system->title);
    free(system->charge_e);
    free(system->mass_u);
    free(system->lj_type);
    free(system->labels);
    for (size_t i = 0; i < system->n_names; i++)
        free(system->names[i]);
    free(system->names);
    free(system->c6);
    free(system->c12);
    free(system->exclusion_start);
    free(system->excluded);
    free(system->molecule_start);
    for (int kind = 0; kind < N_TERM_KINDS; kind++) {
        free(system->terms[kind].atoms);
        free(system->terms[kind].values);
    }
    free(system->term_values);
    for (size_t i = 0; i < system->n_cmaps; i++)
        free(system->cmaps[i].energy);
    free(system->cmaps);
    free(system->constraints);
    free(system->settles);
    free(system->sites);
    free(system->thermostat);
    *system = (System){0};
}
