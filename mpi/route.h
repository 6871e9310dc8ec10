/* The messages of one exchange, as this rank sees them: from one contiguous buffer into another. */
#pragma once
#include "mpi/ranks.h"

typedef struct {
    size_t offset, count;
} Items;

/* A leg is a message each way between this rank and a peer, of which one may be empty. The peer may be this rank, and
 * may have several legs: the k-th with it here is its k-th with this rank. The offsets ascend, without gaps. */
typedef struct {
    int n_legs;
    int *peer;
    Items *sent, *received;
    size_t n_sent, n_received; /* the items in the two buffers */
    size_t capacity;
} Route;

/* The way back, and some of the legs, on the same buffers. Both borrow the arrays of `route`. */
Route route_reversed(const Route *route);
Route route_part(const Route *route, int first_leg, int end_leg);

/* A zeroed Route is empty. A leg without items is left out. */
void route_clear(Route *route);
void route_add_leg(Route *route, int peer, size_t n_sent, size_t n_received);
/* Adds a leg for each rank r, which is sent n_sent[r] items. Collective. */
void route_add_legs(Route *route, Ranks *ranks, const int *n_sent);
void route_destroy(Route *route);

/* Over MPI. The buffers are the host's, or a device's if ranks_are_cuda_aware, and are in use until route_finish has
 * returned. That completes all that was started on the channel, where every rank must start routes in the same order.
 */
void route_start(Ranks *ranks, Channel channel, const Route *route, const void *sent, void *received,
                 size_t item_bytes);
void route_finish(Ranks *ranks, Channel channel);
void route_run(Ranks *ranks, Channel channel, const Route *route, const void *sent, void *received, size_t item_bytes);
