/* Device and pinned memory, and copies that wait no more than CUDA's documentation promises. Both kinds come from the
 * heap, so that AddressSanitizer guards them. */
#include "base/memory.h"
#include "tests/emulator/runtime/graph.h"

#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT_BYTES = 256 };

typedef enum { PAGEABLE, PINNED, DEVICE, OVERRUN } Space;

typedef struct {
    char *start;
    size_t bytes;
    Space space;
} Allocation;

typedef struct {
    void *to;
    const void *from;
    size_t bytes;
    bool frees_source;
} Copy;

typedef struct {
    void *to;
    int value;
    size_t bytes;
} Fill;

static struct {
    Allocation *items;
    size_t n, capacity;
} allocations;

static Space space_of(const void *pointer, size_t bytes)
{
    for (size_t a = 0; a < allocations.n; a++) {
        const Allocation *allocation = &allocations.items[a];
        const size_t offset = (uintptr_t)pointer - (uintptr_t)allocation->start;
        if (offset < allocation->bytes)
            return bytes <= allocation->bytes - offset ? allocation->space : OVERRUN;
    }
    return PAGEABLE;
}

bool is_on_device(const void *pointer, size_t bytes)
{
    return space_of(pointer, bytes) == DEVICE;
}

static size_t total_device_bytes(void)
{
    const char *wish = getenv("TARN_EMULATOR_BYTES");
    return wish ? strtoull(wish, NULL, 10) : (size_t)8 << 30;
}

static size_t free_device_bytes(void)
{
    size_t bytes = total_device_bytes();
    for (size_t a = 0; a < allocations.n; a++)
        bytes -= allocations.items[a].space == DEVICE ? allocations.items[a].bytes : 0;
    return bytes;
}

cudaError_t cudaMemGetInfo(size_t *free_bytes, size_t *total_bytes)
{
    HOLD_DEVICE;
    *free_bytes = free_device_bytes();
    *total_bytes = total_device_bytes();
    return cudaSuccess;
}

static cudaError_t allocate_in(Space space, void **pointer, size_t bytes)
{
    HOLD_DEVICE;
    *pointer = NULL;
    CUDA_TRY(refuse_in_capture());
    if (bytes == 0)
        return cudaSuccess;
    if ((space == DEVICE && bytes > free_device_bytes()) || posix_memalign(pointer, ALIGNMENT_BYTES, bytes) != 0)
        return failure(cudaErrorMemoryAllocation);
    memset(*pointer, POISON, bytes);
    RESERVE(allocations.items, allocations.capacity, allocations.n + 1);
    allocations.items[allocations.n++] = (Allocation){*pointer, bytes, space};
    return cudaSuccess;
}

static cudaError_t free_in(Space space, void *pointer)
{
    HOLD_DEVICE;
    if (!pointer)
        return cudaSuccess;
    CUDA_TRY(cudaDeviceSynchronize());
    for (size_t a = 0; a < allocations.n; a++) {
        if (allocations.items[a].start == pointer && allocations.items[a].space == space) {
            allocations.items[a] = allocations.items[--allocations.n];
            free(pointer);
            return cudaSuccess;
        }
    }
    return failure(cudaErrorInvalidValue);
}

cudaError_t cudaMalloc(void **pointer, size_t bytes)
{
    return allocate_in(DEVICE, pointer, bytes);
}

cudaError_t cudaMallocHost(void **pointer, size_t bytes)
{
    return allocate_in(PINNED, pointer, bytes);
}

cudaError_t cudaFree(void *pointer)
{
    return free_in(DEVICE, pointer);
}

cudaError_t cudaFreeHost(void *pointer)
{
    return free_in(PINNED, pointer);
}

static void run_copy(const void *data)
{
    const Copy *copy = data;
    memcpy(copy->to, copy->from, copy->bytes);
    if (copy->frees_source)
        free((void *)copy->from);
}

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes, cudaMemcpyKind kind, cudaStream_t stream)
{
    HOLD_DEVICE;
    static const cudaMemcpyKind kinds[2][2] = {{cudaMemcpyHostToHost, cudaMemcpyHostToDevice},
                                               {cudaMemcpyDeviceToHost, cudaMemcpyDeviceToDevice}};
    if (bytes == 0)
        return cudaSuccess;
    const Space source = space_of(from, bytes), target = space_of(to, bytes);
    if (source == OVERRUN || target == OVERRUN ||
        (kind != cudaMemcpyDefault && kind != kinds[source == DEVICE][target == DEVICE]))
        return failure(cudaErrorInvalidValue);
    if (source == PAGEABLE || target == PAGEABLE)
        CUDA_TRY(refuse_in_capture());

    Copy copy = {to, from, bytes, .frees_source = source == PAGEABLE};
    if (copy.frees_source) /* the driver stages pageable memory before it returns */
        copy.from = memcpy(allocate(1, bytes), from, bytes);
    CUDA_TRY(emulator_submit(stream, run_copy, &copy, sizeof copy));
    return target == PAGEABLE ? cudaStreamSynchronize(stream) : cudaSuccess;
}

cudaError_t cudaMemcpy(void *to, const void *from, size_t bytes, cudaMemcpyKind kind)
{
    HOLD_DEVICE;
    CUDA_TRY(refuse_in_capture());
    CUDA_TRY(cudaMemcpyAsync(to, from, bytes, kind, NULL));
    const bool returns_early = is_on_device(to, bytes) && space_of(from, bytes) != PINNED;
    return returns_early ? cudaSuccess : cudaStreamSynchronize(NULL);
}

static void run_fill(const void *data)
{
    const Fill *fill = data;
    memset(fill->to, fill->value, fill->bytes);
}

cudaError_t cudaMemsetAsync(void *to, int value, size_t bytes, cudaStream_t stream)
{
    HOLD_DEVICE;
    if (bytes == 0)
        return cudaSuccess;
    if (!is_on_device(to, bytes))
        return failure(cudaErrorInvalidValue);
    const Fill fill = {to, value, bytes};
    return emulator_submit(stream, run_fill, &fill, sizeof fill);
}
