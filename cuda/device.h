/* A GPU with its streams and memory.
 *
 * The first failure is kept, and every later call does nothing. So callers test the status only where they wait, and a
 * rank that has failed keeps up its exchanges with the others. */
#pragma once
#include "model/backend.h"

#include <cuda_runtime_api.h>
#include <stdbool.h>
#include <stddef.h>

/* The local stream also has the search and the update. The others have priority, in this order. */
typedef enum { LOCAL_STREAM, NONLOCAL_STREAM, MESH_STREAM, N_STREAMS } StreamRole;

typedef struct {
    void *address;
    size_t bytes;
    bool on_host;
} Allocation;

typedef struct {
    Status status;
    Error error;
    char name[256], bus[32];
    cudaStream_t streams[N_STREAMS]; /* they may all be the same */
    cudaEvent_t events[N_STREAMS];
    Allocation *allocations;
    size_t n_allocations, allocation_capacity;
    size_t bytes, peak_bytes;
    bool out_of_memory;
    size_t missing_bytes; /* that have been asked for since then */
    unsigned generation;  /* changes when an address may have */
} Device;

bool device_exists(Error *why_not);
/* The ranks of a node take its GPUs in turn, in blocks. */
void device_open(Device *device, int rank_on_node, int n_ranks_on_node, bool one_stream, EngineOptions options);
void device_close(Device *device);

/* Keeps the first failure. True if all is well. */
bool device_note(Device *device, cudaError_t code, const char *doing);
#define CUDA_CALL(device, call) device_note(device, (device)->status == OK ? (call) : cudaSuccess, #call)
Status device_status(const Device *device, Error *err);

/* Returns `old` if it is large enough, and else a new array, with none of the contents. All is freed on closing. */
void *device_array(Device *device, void *old, size_t bytes);
/* The same, but the first kept_bytes stay, for the local stream. */
void *device_array_keeping(Device *device, void *old, size_t bytes, size_t kept_bytes);
void *pinned_array(Device *device, void *old, size_t bytes);
#define DEVICE_ARRAY(device, array, n) ((array) = device_array(device, array, (size_t)(n) * sizeof *(array)))
#define DEVICE_ARRAY_KEEPING(device, array, n, n_kept) \
    ((array) = device_array_keeping(device, array, (size_t)(n) * sizeof *(array), (size_t)(n_kept) * sizeof *(array)))
/* A new array, which the local stream sees filled. */
void *device_copy_of(Device *device, const void *host, size_t bytes);
#define DEVICE_COPY_OF(device, host, n) device_copy_of(device, host, (size_t)(n) * sizeof *(host))

/* In any direction. Memory that is not pinned may be used again as soon as this returns. */
void device_copy(Device *device, StreamRole stream, void *to, const void *from, size_t bytes);
void device_fill(Device *device, StreamRole stream, void *to, int byte, size_t bytes);

/* What is queued on `later` from now on waits for all that is queued on `earlier` so far. */
void device_order(Device *device, StreamRole earlier, StreamRole later);
/* Records a timing event, which is made at its first use. */
void device_stamp(Device *device, cudaEvent_t *event, StreamRole stream);
double device_elapsed_s(Device *device, cudaEvent_t start, cudaEvent_t stop); /* waits for the latter */
void device_wait(Device *device, StreamRole stream);
