/* How many items this rank sends to each other rank, and gets from it. In a buffer, the items stand by rank. */
#pragma once
#include "mpi/ranks.h"

#include <stdint.h>

typedef struct {
    Ranks *ranks;
    int *to, *from; /* a count for each rank; zero for this one */
    int32_t n_out, n_in;
} Route;

Route route_create(Ranks *ranks);
void route_destroy(Route *route);

/* Once the caller has set `to`: finds the rest. Collective. */
void route_agree(Route *route);

/* Both only post their messages; ranks_wait completes them. */
void route_post(const Route *route, const void *out, void *in, size_t item_bytes);
void route_post_back(const Route *route, const void *in, void *out, size_t item_bytes);
