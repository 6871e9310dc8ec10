/* Queues the pull code. */
#include "cuda/pull.h"
#include "cuda/engine.h"

void gpu_pull_load(Gpu *gpu)
{
    (void)gpu;
}

void gpu_pull_start(Gpu *gpu, const State *state)
{
    (void)gpu, (void)state;
}

void gpu_pull_link(Gpu *gpu)
{
    (void)gpu;
}

void gpu_pull_begin(Gpu *gpu, ForcePass pass)
{
    (void)gpu, (void)pass;
}

void gpu_pull_finish(Gpu *gpu, ForcePass pass)
{
    (void)gpu, (void)pass;
}

void gpu_pull_constrain(Gpu *gpu, int work)
{
    (void)gpu, (void)work;
}

void gpu_pull_end_step(Gpu *gpu)
{
    (void)gpu;
}

void gpu_pull_fetch(Gpu *gpu, Block block, Snapshot *snapshot)
{
    (void)gpu, (void)block, (void)snapshot;
}

void gpu_pull_destroy(Gpu *gpu)
{
    (void)gpu;
}
