/* One Route between devices. A kernel writes each item where `out` says, and after exchange_run another reads each
 * where `in` says. That is peer memory within a node, and else a buffer for MPI, on the device or pinned on the host.
 *
 * An exchange must take turns with its reverse: the answer tells a sender that it may write again. */
#pragma once
#include "cuda/kernels/legs.h"
#include "cuda/peers.h"
#include "mpi/route.h"

typedef struct {
    Legs out, in;

    StreamRole stream;
    char *landing; /* where direct peers write: a flag for each rank, then the items */
    size_t landing_bytes;
    cudaIpcMemHandle_t landing_handle;
    char *outbox, *inbox;
    Messages *messages;
    size_t n_messages, message_capacity;
    FlagOperations raising, awaiting;
} Exchange;

/* Collective, with all streams idle. `exchange` starts zeroed. */
void exchange_prepare(Exchange *exchange, Peers *peers, StreamRole stream, const Route *route, size_t item_bytes);
/* The host waits only if some messages go by MPI. */
void exchange_run(const Exchange *exchange, Peers *peers);
void exchange_destroy(Exchange *exchange);
