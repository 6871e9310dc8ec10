/* Runs a kernel: block after block, and in a block each thread until it must wait for others.
 *
 * Launches go through blocks, warps and lanes forwards or backwards at random, so that a missing barrier shows. */
#include "base/memory.h"
#include "tests/emulator/runtime/fiber.h"
#include "tests/emulator/runtime/runtime.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WARP = EMULATOR_WARP_SIZE, MAX_GRID_YZ = 65535, MAX_BLOCK_Z = 64 };

typedef struct {
    const EmulatedKernel *kernel;
    dim3 grid, block;
    max_align_t args[];
} Launch;

typedef struct {
    uint32_t ready, at_collective, at_barrier; /* lanes; one that is in none is running or has exited */
    uint32_t nonzero;
    Collective collective;
    int turn; /* a lane fills one meeting while slower lanes may still read the other */
    Meeting meetings[2];
} Warp;

static struct {
    const Launch *launch;
    bool backwards;
    int n_warps, n_warps_done, warp;
    int votes, last_votes;
    Warp warps[EMULATOR_MAX_THREADS / WARP];
    Fiber host, threads[EMULATOR_MAX_THREADS];
    uint3 indices[EMULATOR_MAX_THREADS];
    Fiber *running;
} block;

uint3 threadIdx, blockIdx;
dim3 blockDim, gridDim;
int emulator_lane;

static _Noreturn void fault(const char *what)
{
    const Warp *warp = &block.warps[block.warp];
    fprintf(stderr,
            "emulator: %s\n  in %s\n  block (%u, %u, %u), warp %d; lanes at a collective %08x, at a barrier %08x\n",
            what, block.launch->kernel->name(), blockIdx.x, blockIdx.y, blockIdx.z, block.warp, warp->at_collective,
            warp->at_barrier);
    abort();
}

static void finish_collective(Warp *warp)
{
    if (warp->at_barrier)
        fault("deadlock: some lanes wait at __syncthreads and others at a warp collective");
    Meeting *meeting = &warp->meetings[warp->turn];
    meeting->present = warp->ready = warp->at_collective;
    meeting->nonzero = warp->nonzero;
    for (uint32_t absent = ~meeting->present; absent; absent &= absent - 1)
        meeting->value[__builtin_ctz(absent)] = UINT64_MAX;
    warp->at_collective = warp->nonzero = 0;
    warp->turn ^= 1;
}

/* False if all threads have exited. */
static bool finish_barrier(void)
{
    uint32_t any = 0;
    for (int w = 0; w < block.n_warps; w++) {
        any |= block.warps[w].ready = block.warps[w].at_barrier;
        block.warps[w].at_barrier = 0;
    }
    block.last_votes = block.votes;
    block.votes = block.n_warps_done = 0;
    return any != 0;
}

static void choose_warp(void)
{
    block.warp = block.backwards ? block.n_warps - 1 - block.n_warps_done : block.n_warps_done;
}

/* Returns the host once the block is done. */
static Fiber *next_fiber(void)
{
    while (!block.warps[block.warp].ready) {
        if (block.warps[block.warp].at_collective)
            finish_collective(&block.warps[block.warp]);
        else if (++block.n_warps_done < block.n_warps || finish_barrier())
            choose_warp();
        else
            return &block.host;
    }
    Warp *warp = &block.warps[block.warp];
    emulator_lane = block.backwards ? WARP - 1 - __builtin_clz(warp->ready) : __builtin_ctz(warp->ready);
    warp->ready &= ~(1U << emulator_lane);
    const int thread = block.warp * WARP + emulator_lane;
    threadIdx = block.indices[thread];
    return &block.threads[thread];
}

static void yield(void)
{
    Fiber *from = block.running;
    block.running = next_fiber();
    fiber_switch(from, block.running);
}

const Meeting *emulator_meet_warp(Collective collective, uint32_t mask, uint64_t value)
{
    Warp *warp = &block.warps[block.warp];
    if (mask != UINT32_MAX)
        fault("a warp collective has a partial mask, which the emulator does not offer");
    if (warp->at_collective && warp->collective != collective)
        fault("deadlock: the lanes of a warp wait at different collectives");
    Meeting *meeting = &warp->meetings[warp->turn];
    meeting->value[emulator_lane] = value;
    warp->nonzero |= (uint32_t)(value != 0) << emulator_lane;
    warp->at_collective |= 1U << emulator_lane;
    warp->collective = collective;
    yield();
    return meeting;
}

int emulator_meet_block(int vote)
{
    block.votes += vote != 0;
    block.warps[block.warp].at_barrier |= 1U << emulator_lane;
    yield();
    return block.last_votes;
}

static void thread_body(void)
{
    for (;;) {
        block.launch->kernel->run(block.launch->args);
        yield();
    }
}

static uint64_t volume(dim3 size)
{
    return (uint64_t)size.x * size.y * size.z;
}

static uint3 index_in(dim3 size, uint64_t flat)
{
    return make_uint3(flat % size.x, flat / size.x % size.y, flat / size.x / size.y);
}

static void run_block(int n_threads)
{
    for (int t = 0; t < n_threads; t++)
        block.warps[t / WARP].ready |= 1U << t % WARP;
    choose_warp();
    yield();
}

static void run_kernel(const void *data)
{
    block.launch = data;
    gridDim = block.launch->grid;
    blockDim = block.launch->block;
    const int n_threads = (int)volume(blockDim);
    for (int t = 0; t < n_threads; t++) {
        block.indices[t] = index_in(blockDim, t);
        if (!block.threads[t].stack_pointer)
            block.threads[t] = fiber_create(thread_body);
    }
    block.n_warps = (n_threads + WARP - 1) / WARP;
    block.running = &block.host;
    block.backwards = random_below(2);
    for (uint64_t b = 0, n = volume(gridDim); b < n; b++) {
        blockIdx = index_in(gridDim, block.backwards ? n - 1 - b : b);
        run_block(n_threads);
    }
}

cudaError_t cudaLaunchKernel(const void *entry, dim3 grid, dim3 block_size, void **args, size_t shared_bytes,
                             cudaStream_t stream)
{
    if (volume(grid) == 0 || grid.x > INT32_MAX || MAX(grid.y, grid.z) > MAX_GRID_YZ || volume(block_size) == 0 ||
        volume(block_size) > EMULATOR_MAX_THREADS || block_size.z > MAX_BLOCK_Z || shared_bytes > 0)
        return failure(cudaErrorInvalidConfiguration);
    const EmulatedKernel *kernel = entry;
    const size_t bytes = sizeof(Launch) + kernel->args_bytes;
    Launch *launch = allocate(1, bytes);
    *launch = (Launch){kernel, grid, block_size};
    memcpy(launch->args, args[0], kernel->args_bytes);
    const cudaError_t code = emulator_submit(stream, run_kernel, launch, bytes);
    free(launch);
    return code;
}
