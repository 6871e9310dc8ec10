/* Makes the input of -mirror. */
#include "run/mirror.h"

#include "base/memory.h"
#include "physics/mirror.h"
#include "run/unwrap.h"

#include <stdlib.h>

static void repeat_state(State *state, const System *system)
{
    const int32_t n = system->n_atoms;
    double(*whole_nm)[3] = allocate((size_t)n, sizeof *whole_nm);
    unwrap_molecules(system, state->globals.box, state->position, whole_nm);
    state->globals.box = box_scaled(state->globals.box, 2.0);
    Vec3 *velocity = NEW(Vec3, N_MIRRORED * n);
    free(state->position);
    state->position = NEW(Position, N_MIRRORED * n);
    for (int32_t i = 0; i < N_MIRRORED * n; i++) {
        state->position[i] = position_in_image(position_from_nm(state->globals.box, whole_nm[i % n]), i / n);
        velocity[i] = state->velocity[i % n];
    }
    free(state->velocity);
    state->velocity = velocity;
    free(whole_nm);
}

Status mirror_run(Input *input, Ranks *ranks, const Link *link, Error *err)
{
    System *system = &input->system;
    Params *params = &input->params;
    const char *obstacle = ranks_count(ranks) > 1                         ? "several ranks"
                           : system->reference_nm                         ? "position restraints"
                           : params->alchemy.on                           ? "free energy"
                           : system->pull                                 ? "pulling"
                           : params->periodic_molecules                   ? "periodic molecules"
                           : system->n_atoms > INT32_MAX / N_MIRRORED - 1 ? "so many atoms"
                                                                          : NULL;
    if (obstacle) {
        error_cause(err, NO_ORIGIN, "-mirror does not work with %s", obstacle);
        error_cure(err, "leave it out, or time a plain system on one rank");
        return BAD_INPUT;
    }
    repeat_state(&input->state, system);
    system_repeat(system, N_MIRRORED);
    for (int d = 0; d < 3; d++)
        params->fourier_size[d] *= 2;
    params->nstxout = params->nstvout = params->nstfout = params->nstxout_compressed = 0;
    ranks_mirror(ranks, link);
    return OK;
}
