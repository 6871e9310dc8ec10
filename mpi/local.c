/* The atoms that a rank holds. */
#include "mpi/local.h"

#include "base/memory.h"

#include <stdlib.h>

void local_resize(Local *local, int32_t n_home, int32_t n_halo)
{
    LocalAtoms *atoms = &local->atoms;
    atoms->n_home = n_home;
    atoms->n_halo = n_halo;
    RESERVE(atoms->id, local->id_capacity, n_home + n_halo);
    RESERVE(atoms->position, local->position_capacity, n_home + n_halo);
    RESERVE(atoms->velocity, local->velocity_capacity, n_home);
    RESERVE(atoms->send, local->send_capacity, atoms->n_send);
}

void local_index(Local *local, int32_t first, int32_t end)
{
    for (int32_t i = first; i < end; i++)
        local->index_of[local->atoms.id[i]] = i;
}

void local_add_send(Local *local, int32_t home_index)
{
    LocalAtoms *atoms = &local->atoms;
    RESERVE(atoms->send, local->send_capacity, atoms->n_send + 1);
    atoms->send[atoms->n_send++] = home_index;
}

void local_destroy(Local *local)
{
    free(local->atoms.id);
    free(local->atoms.position);
    free(local->atoms.velocity);
    free(local->atoms.send);
    free(local->index_of);
}
