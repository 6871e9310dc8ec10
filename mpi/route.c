/* Items that travel between ranks. */
#include "mpi/route.h"

#include "base/memory.h"

#include <stdlib.h>

Route route_create(Ranks *ranks)
{
    return (Route){.ranks = ranks, .to = NEW(int, ranks_count(ranks)), .from = NEW(int, ranks_count(ranks))};
}

void route_destroy(Route *route)
{
    free(route->to);
    free(route->from);
}

void route_agree(Route *route)
{
    ranks_swap_counts(route->ranks, route->to, route->from);
    route->n_out = route->n_in = 0;
    for (int r = 0; r < ranks_count(route->ranks); r++) {
        route->n_out += route->to[r];
        route->n_in += route->from[r];
    }
}

static void post(Ranks *ranks, const int *to, const char *out, const int *from, char *in, size_t item_bytes)
{
    size_t n_in = 0, n_out = 0;
    for (int r = 0; r < ranks_count(ranks); n_in += (size_t)from[r++])
        if (from[r] > 0)
            ranks_post_receive(ranks, r, in + n_in * item_bytes, (size_t)from[r] * item_bytes);
    for (int r = 0; r < ranks_count(ranks); n_out += (size_t)to[r++])
        if (to[r] > 0)
            ranks_post_send(ranks, r, out + n_out * item_bytes, (size_t)to[r] * item_bytes);
}

void route_post(const Route *route, const void *out, void *in, size_t item_bytes)
{
    post(route->ranks, route->to, out, route->from, in, item_bytes);
}

void route_post_back(const Route *route, const void *in, void *out, size_t item_bytes)
{
    post(route->ranks, route->from, in, route->to, out, item_bytes);
}
