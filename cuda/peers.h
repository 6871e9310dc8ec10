/* The memory of the other ranks on this node, and flags in it that streams raise and wait for. */
#pragma once
#include "cuda/device.h"
#include "mpi/ranks.h"

#include <cuda.h>

/* How messages travel that do not go through peer memory. */
typedef enum { THROUGH_HOST, CUDA_AWARE_MPI } Transport;

typedef struct {
    cudaIpcMemHandle_t handle;
    void *address;
} PeerMapping;

typedef CUresult (*StreamOperations)(CUstream, unsigned, CUstreamBatchMemOpParams *, unsigned);

typedef struct {
    Device *device;
    Ranks *ranks;
    Transport transport;
    bool share_memory; /* within each node; the same on all ranks */
    StreamOperations queue_operations;
    PeerMapping *mappings;
    size_t n_mappings, mapping_capacity;
} Peers;

/* Both are collective. TARN_TRANSPORT = peer, mpi or host names the quickest way that may be used. */
Status peers_open(Peers *peers, Device *device, Ranks *ranks, Error *err);
void peers_close(Peers *peers);
const char *peers_describe(const Peers *peers);

/* Whether this rank writes straight into that one's memory. */
bool peer_is_direct(const Peers *peers, int rank);

/* Zeroed memory that peers may map, of at least *bytes. It stays until the device is closed, since they keep it mapped.
 */
void *peers_allocate(Peers *peers, size_t *bytes, cudaIpcMemHandle_t *handle);
void *peers_map(Peers *peers, cudaIpcMemHandle_t handle);

/* A list of things for a stream to do with flags, which needs no kernel and no host. */
typedef struct {
    CUstreamBatchMemOpParams *items;
    size_t n, capacity;
} FlagOperations;

void flag_raise(FlagOperations *operations, uint32_t *flag); /* once all that the stream wrote can be seen */
void flag_await(FlagOperations *operations, uint32_t *flag); /* and lowers it */
void flags_queue(Peers *peers, StreamRole stream, const FlagOperations *operations);

/* Before any call of MPI within a step. Streams of other ranks would wait for ever for a rank whose device has failed,
 * so that ends the run at once. */
void peers_wait(Peers *peers, StreamRole stream);
