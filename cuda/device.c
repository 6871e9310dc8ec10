/* A GPU with its streams and memory. */
#include "cuda/device.h"
#include "base/memory.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>

bool device_exists(Error *why_not)
{
    int n = 0;
    const cudaError_t code = cudaGetDeviceCount(&n);
    if (code == cudaSuccess && n > 0)
        return true;
    error_cause(why_not, NO_ORIGIN, "CUDA finds no GPU (%s)", cudaGetErrorString(code));
    error_cure(why_not, "check the driver and CUDA_VISIBLE_DEVICES, or run with -nb cpu");
    return false;
}

bool device_note(Device *device, cudaError_t code, const char *doing)
{
    if (code != cudaSuccess && device->status == OK) {
        device->status = DEVICE_FAILED;
        error_cause(&device->error, NO_ORIGIN, "the GPU failed, at or before %s: %s", doing, cudaGetErrorString(code));
    }
    return device->status == OK;
}

Status device_status(const Device *device, Error *err)
{
    if (device->status != OK)
        *err = device->error;
    return device->status;
}

/* A thread that spins answers soonest, and yields since the writer may share its core. With more simulations than
 * cores, it would keep others from queueing their work. */
static unsigned way_to_wait(int n_sharing)
{
    cpu_set_t cores;
    const bool crowded = sched_getaffinity(0, sizeof cores, &cores) == 0 && n_sharing > CPU_COUNT(&cores);
    return crowded ? cudaDeviceScheduleBlockingSync : cudaDeviceScheduleYield;
}

void device_open(Device *device, int rank_on_node, int n_ranks_on_node, bool one_stream, EngineOptions options)
{
    int n = 0, least_priority = 0, greatest_priority = 0;
    struct cudaDeviceProp properties;
    CUDA_CALL(device, cudaGetDeviceCount(&n));
    const int n_usable = options.n_gpu_ids > 0 ? options.n_gpu_ids : n;
    const int turn = n_usable >= n_ranks_on_node ? rank_on_node : rank_on_node * n_usable / n_ranks_on_node;
    const int index = options.n_gpu_ids > 0 ? options.gpu_ids[turn] : turn;
    if (device->status == OK && index >= n) {
        device->status = BAD_INPUT;
        error_cause(&device->error, NO_ORIGIN, "-gpu_id names GPU %d, but CUDA shows only %d", index, n);
        error_cure(&device->error, "count from 0, among those that CUDA_VISIBLE_DEVICES leaves");
    }
    CUDA_CALL(device, cudaSetDevice(index));
    CUDA_CALL(device, cudaSetDeviceFlags(way_to_wait(options.n_sharing)));
    CUDA_CALL(device, cudaDeviceGetPCIBusId(device->bus, sizeof device->bus, index));
    if (CUDA_CALL(device, cudaGetDeviceProperties(&properties, index)))
        snprintf(device->name, sizeof device->name, "%.160s, GPU %d of %d on its node", properties.name, index + 1, n);
    CUDA_CALL(device, cudaDeviceGetStreamPriorityRange(&least_priority, &greatest_priority));
    for (int s = 0; s < N_STREAMS; s++) {
        const int priority = s == LOCAL_STREAM  ? least_priority
                             : s == MESH_STREAM ? greatest_priority
                                                : MIN(greatest_priority + 1, least_priority);
        if (one_stream && s != LOCAL_STREAM)
            device->streams[s] = device->streams[LOCAL_STREAM];
        else
            CUDA_CALL(device, cudaStreamCreateWithPriority(&device->streams[s], cudaStreamNonBlocking, priority));
        CUDA_CALL(device, cudaEventCreateWithFlags(&device->events[s], cudaEventDisableTiming));
    }
}

static void release(Device *device, Allocation *allocation)
{
    if (!allocation->address)
        return;
    device_note(device, allocation->on_host ? cudaFreeHost(allocation->address) : cudaFree(allocation->address),
                "freeing memory");
    device->bytes -= allocation->on_host ? 0 : allocation->bytes;
    allocation->address = NULL;
}

void device_close(Device *device)
{
    for (size_t k = 0; k < device->n_allocations; k++)
        release(device, &device->allocations[k]);
    free(device->allocations);
    for (int s = 0; s < N_STREAMS; s++) {
        if (device->streams[s] && (s == LOCAL_STREAM || device->streams[s] != device->streams[LOCAL_STREAM]))
            cudaStreamDestroy(device->streams[s]);
        if (device->events[s])
            cudaEventDestroy(device->events[s]);
    }
}

static Allocation *find_or_add(Device *device, const void *address)
{
    for (size_t k = 0; address && k < device->n_allocations; k++)
        if (device->allocations[k].address == address)
            return &device->allocations[k];
    RESERVE(device->allocations, device->allocation_capacity, device->n_allocations + 1);
    device->allocations[device->n_allocations] = (Allocation){0};
    return &device->allocations[device->n_allocations++];
}

static size_t with_room_to_grow(size_t bytes)
{
    return bytes + bytes / 32;
}

static void *resized(Device *device, void *old, size_t bytes, bool on_host)
{
    Allocation *allocation = find_or_add(device, old);
    if (old && bytes <= allocation->bytes)
        return old;
    if (device->status != OK) {
        device->missing_bytes += on_host ? 0 : bytes - allocation->bytes;
        return old;
    }
    release(device, allocation);
    bytes = MAX(old ? with_room_to_grow(bytes) : bytes, 1); /* what has grown once may grow again */
    void *address = NULL;
    const cudaError_t code = on_host ? cudaMallocHost(&address, bytes) : cudaMalloc(&address, bytes);
    if (!device_note(device, code, "allocating memory")) {
        device->out_of_memory = code == cudaErrorMemoryAllocation && !on_host;
        device->missing_bytes = bytes;
        return NULL;
    }
    *allocation = (Allocation){address, bytes, on_host};
    device->bytes += on_host ? 0 : bytes;
    device->peak_bytes = MAX(device->peak_bytes, device->bytes);
    device->generation++;
    return address;
}

void *device_array(Device *device, void *old, size_t bytes)
{
    return resized(device, old, bytes, false);
}

void *device_array_keeping(Device *device, void *old, size_t bytes, size_t kept_bytes)
{
    if (kept_bytes == 0 || device->status != OK)
        return device_array(device, old, bytes);
    if (bytes <= find_or_add(device, old)->bytes)
        return old;
    void *grown = device_array(device, NULL, with_room_to_grow(bytes));
    device_copy(device, LOCAL_STREAM, grown, old, kept_bytes);
    release(device, find_or_add(device, old));
    return grown;
}

void *pinned_array(Device *device, void *old, size_t bytes)
{
    return resized(device, old, bytes, true);
}

void *device_copy_of(Device *device, const void *host, size_t bytes)
{
    void *copy = device_array(device, NULL, bytes);
    device_copy(device, LOCAL_STREAM, copy, host, bytes);
    return copy;
}

void device_copy(Device *device, StreamRole stream, void *to, const void *from, size_t bytes)
{
    if (bytes > 0)
        CUDA_CALL(device, cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, device->streams[stream]));
}

void device_fill(Device *device, StreamRole stream, void *to, int byte, size_t bytes)
{
    if (bytes > 0)
        CUDA_CALL(device, cudaMemsetAsync(to, byte, bytes, device->streams[stream]));
}

void device_order(Device *device, StreamRole earlier, StreamRole later)
{
    CUDA_CALL(device, cudaEventRecord(device->events[earlier], device->streams[earlier]));
    CUDA_CALL(device, cudaStreamWaitEvent(device->streams[later], device->events[earlier], 0));
}

void device_stamp(Device *device, cudaEvent_t *event, StreamRole stream)
{
    if (!*event)
        CUDA_CALL(device, cudaEventCreate(event));
    CUDA_CALL(device, cudaEventRecord(*event, device->streams[stream]));
}

double device_elapsed_s(Device *device, cudaEvent_t start, cudaEvent_t stop)
{
    float ms = 0.0f;
    CUDA_CALL(device, cudaEventSynchronize(stop));
    CUDA_CALL(device, cudaEventElapsedTime(&ms, start, stop));
    return 1e-3 * ms;
}

void device_wait(Device *device, StreamRole stream)
{
    CUDA_CALL(device, cudaStreamSynchronize(device->streams[stream]));
}
