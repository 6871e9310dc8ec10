/* The atoms that a rank holds, with room to grow and a way to find one by the user's index. */
#pragma once
#include "mpi/domain.h"

typedef struct {
    LocalAtoms atoms; /* the home atoms ascend by id, so that their order does not depend on their past */
    size_t id_capacity, position_capacity, velocity_capacity, send_capacity;
    int32_t *index_of; /* for every atom of the system; stale for those that are not here */
} Local;

enum { NOT_HERE = -1 };

/* The index of atom `id` if it is among the first n. */
static inline int32_t local_find(const Local *local, int32_t id, int32_t n)
{
    const int32_t i = local->index_of[id];
    return i < n && local->atoms.id[i] == id ? i : NOT_HERE;
}

void local_resize(Local *local, int32_t n_home, int32_t n_halo); /* keeps the contents */
void local_index(Local *local, int32_t first, int32_t end);      /* makes these atoms known to local_find */
void local_add_send(Local *local, int32_t home_index);
void local_destroy(Local *local);
