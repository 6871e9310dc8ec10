/* One Route between devices. */
#include "cuda/exchange.h"
#include "base/memory.h"

#include <stdlib.h>

/* What the receiver of a leg tells its sender. */
typedef struct {
    cudaIpcMemHandle_t landing;
    size_t offset_bytes;
} Invitation;

static size_t flag_bytes(const Peers *peers)
{
    return ((size_t)ranks_count(peers->ranks) / 4 + 1) * 4 * sizeof(uint32_t); /* items stay aligned */
}

static Channel channel_of(const Exchange *exchange)
{
    return exchange->stream == MESH_STREAM ? MESH_CHANNEL : ATOM_CHANNEL;
}

static void make_room(Exchange *exchange, Peers *peers, const Route *route, size_t item_bytes)
{
    bool any_direct = false, any_by_mpi = false;
    for (int leg = 0; leg < route->n_legs; leg++)
        *(peer_is_direct(peers, route->peer[leg]) ? &any_direct : &any_by_mpi) = true;
    const size_t needed = flag_bytes(peers) + route->n_received * item_bytes;
    if (any_direct && needed > exchange->landing_bytes) {
        exchange->landing_bytes = needed + needed / 2;
        exchange->landing = peers_allocate(peers, &exchange->landing_bytes, &exchange->landing_handle);
    }
    if (any_by_mpi) {
        void *(*array)(Device *, void *, size_t) = peers->transport == CUDA_AWARE_MPI ? device_array : pinned_array;
        exchange->outbox = array(peers->device, exchange->outbox, route->n_sent * item_bytes);
        exchange->inbox = array(peers->device, exchange->inbox, route->n_received * item_bytes);
    }
    DEVICE_ARRAY(peers->device, exchange->out.list, route->n_legs);
    DEVICE_ARRAY(peers->device, exchange->in.list, route->n_legs);
}

/* Returns, for each direct leg, where its peer wants the items. */
static Invitation *swap_invitations(const Exchange *exchange, Peers *peers, const Route *route, size_t item_bytes)
{
    Invitation *own = NEW(Invitation, route->n_legs), *theirs = NEW(Invitation, route->n_legs);
    for (int leg = 0; leg < route->n_legs; leg++) {
        own[leg] = (Invitation){exchange->landing_handle, flag_bytes(peers) + route->received[leg].offset * item_bytes};
        if (peer_is_direct(peers, route->peer[leg]))
            ranks_post(peers->ranks, channel_of(exchange),
                       (Messages){route->peer[leg], &own[leg], &theirs[leg], sizeof *own, sizeof *theirs});
    }
    ranks_wait(peers->ranks, channel_of(exchange));
    free(own);
    return theirs;
}

/* One flag serves all legs with a peer. */
static bool is_first_with_items(const Route *route, const Items *items, int leg)
{
    for (int before = 0; before < leg; before++)
        if (route->peer[before] == route->peer[leg] && items[before].count > 0)
            return false;
    return items[leg].count > 0;
}

static void add_direct_leg(Exchange *exchange, Peers *peers, const Route *route, int leg, Invitation invitation,
                           Leg *out)
{
    const int rank = ranks_index(peers->ranks), peer = route->peer[leg];
    char *landing = peer == rank ? exchange->landing : peers_map(peers, invitation.landing);
    if (!landing)
        return;
    out->address = landing + invitation.offset_bytes;
    if (peer != rank && is_first_with_items(route, route->sent, leg))
        flag_raise(&exchange->raising, (uint32_t *)landing + rank);
    if (peer != rank && is_first_with_items(route, route->received, leg))
        flag_await(&exchange->awaiting, (uint32_t *)exchange->landing + peer);
}

void exchange_prepare(Exchange *exchange, Peers *peers, StreamRole stream, const Route *route, size_t item_bytes)
{
    exchange->stream = stream;
    exchange->n_messages = exchange->raising.n = exchange->awaiting.n = 0;
    make_room(exchange, peers, route, item_bytes);
    Invitation *invitations = swap_invitations(exchange, peers, route, item_bytes);
    Leg *out = NEW(Leg, route->n_legs), *in = NEW(Leg, route->n_legs);
    for (int leg = 0; leg < route->n_legs && peers->device->status == OK; leg++) {
        const Items sent = route->sent[leg], received = route->received[leg];
        out[leg].first = (uint32_t)sent.offset;
        in[leg].first = (uint32_t)received.offset;
        if (peer_is_direct(peers, route->peer[leg])) {
            in[leg].address = exchange->landing + flag_bytes(peers) + received.offset * item_bytes;
            add_direct_leg(exchange, peers, route, leg, invitations[leg], &out[leg]);
            continue;
        }
        out[leg].address = exchange->outbox + sent.offset * item_bytes;
        in[leg].address = exchange->inbox + received.offset * item_bytes;
        RESERVE(exchange->messages, exchange->message_capacity, exchange->n_messages + 1);
        exchange->messages[exchange->n_messages++] = (Messages){route->peer[leg], out[leg].address, in[leg].address,
                                                                sent.count * item_bytes, received.count * item_bytes};
    }
    exchange->out = (Legs){exchange->out.list, route->n_legs, (uint32_t)route->n_sent};
    exchange->in = (Legs){exchange->in.list, route->n_legs, (uint32_t)route->n_received};
    device_copy(peers->device, LOCAL_STREAM, exchange->out.list, out, (size_t)route->n_legs * sizeof *out);
    device_copy(peers->device, LOCAL_STREAM, exchange->in.list, in, (size_t)route->n_legs * sizeof *in);
    free(invitations);
    free(out);
    free(in);
}

void exchange_run(const Exchange *exchange, Peers *peers)
{
    flags_queue(peers, exchange->stream, &exchange->raising);
    if (exchange->n_messages > 0) {
        peers_wait(peers, exchange->stream);
        for (size_t k = 0; k < exchange->n_messages; k++)
            ranks_post(peers->ranks, channel_of(exchange), exchange->messages[k]);
        ranks_wait(peers->ranks, channel_of(exchange));
    }
    flags_queue(peers, exchange->stream, &exchange->awaiting);
}

void exchange_destroy(Exchange *exchange)
{
    free(exchange->messages);
    free(exchange->raising.items);
    free(exchange->awaiting.items);
}
