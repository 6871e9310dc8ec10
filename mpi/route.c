/* Items that travel between ranks. */
#include "mpi/route.h"

#include "base/memory.h"

#include <stdlib.h>

Route route_reversed(const Route *route)
{
    return (Route){.n_legs = route->n_legs,
                   .peer = route->peer,
                   .sent = route->received,
                   .received = route->sent,
                   .n_sent = route->n_received,
                   .n_received = route->n_sent};
}

Route route_part(const Route *route, int first_leg, int end_leg)
{
    Route part = {.n_legs = end_leg - first_leg, .n_sent = route->n_sent, .n_received = route->n_received};
    if (part.n_legs > 0) {
        part.peer = route->peer + first_leg;
        part.sent = route->sent + first_leg;
        part.received = route->received + first_leg;
    }
    return part;
}

void route_clear(Route *route)
{
    route->n_legs = 0;
    route->n_sent = route->n_received = 0;
}

void route_add_leg(Route *route, int peer, size_t n_sent, size_t n_received)
{
    if (n_sent == 0 && n_received == 0)
        return;
    const int leg = route->n_legs++;
    size_t sent_capacity = route->capacity, received_capacity = route->capacity; /* all three grow alike */
    RESERVE(route->sent, sent_capacity, route->n_legs);
    RESERVE(route->received, received_capacity, route->n_legs);
    RESERVE(route->peer, route->capacity, route->n_legs);
    route->peer[leg] = peer;
    route->sent[leg] = (Items){route->n_sent, n_sent};
    route->received[leg] = (Items){route->n_received, n_received};
    route->n_sent += n_sent;
    route->n_received += n_received;
}

void route_add_legs(Route *route, Ranks *ranks, const int *n_sent)
{
    int *n_received = NEW(int, ranks_count(ranks));
    ranks_swap(ranks, n_sent, sizeof *n_sent, n_received);
    for (int r = 0; r < ranks_count(ranks); r++)
        route_add_leg(route, r, (size_t)n_sent[r], (size_t)n_received[r]);
    free(n_received);
}

void route_destroy(Route *route)
{
    free(route->peer);
    free(route->sent);
    free(route->received);
}

void route_start(Ranks *ranks, Channel channel, const Route *route, const void *sent, void *received, size_t item_bytes)
{
    for (int leg = 0; leg < route->n_legs; leg++) {
        const Items out = route->sent[leg], in = route->received[leg];
        ranks_post(ranks, channel,
                   (Messages){.peer = route->peer[leg],
                              .sent = out.count ? (const char *)sent + out.offset * item_bytes : NULL,
                              .sent_bytes = out.count * item_bytes,
                              .received = in.count ? (char *)received + in.offset * item_bytes : NULL,
                              .received_bytes = in.count * item_bytes});
    }
}

void route_finish(Ranks *ranks, Channel channel)
{
    ranks_wait(ranks, channel);
}

void route_run(Ranks *ranks, Channel channel, const Route *route, const void *sent, void *received, size_t item_bytes)
{
    route_start(ranks, channel, route, sent, received, item_bytes);
    route_finish(ranks, channel);
}
