/* The lambdas on the device, and what a step measures of them. */
#include "cuda/engine.h"
#include "cuda/perturbed_motion.h"
#include "model/lambda_report.h"

static size_t bytes_of(Stripes sums)
{
    return (size_t)N_STRIPES * sums.n_fields * sizeof *sums.values;
}

void gpu_alchemy_load(Gpu *gpu)
{
    const Alchemy *settings = &gpu->setup->params->alchemy;
    GpuAlchemy *alchemy = &gpu->alchemy;
    if (!settings->on)
        return;
    alchemy->path = DEVICE_COPY_OF(&gpu->device, &settings->path, 1);
    DEVICE_ARRAY(&gpu->device, alchemy->now, 1);
    alchemy->sums = gpu->stripes;
    alchemy->sums.n_fields = (uint32_t)n_lambda_sums_used(&settings->path);
    alchemy->sums.values = device_array(&gpu->device, NULL, bytes_of(alchemy->sums));
    alchemy->pinned_sums = pinned_array(&gpu->device, NULL, bytes_of(alchemy->sums));
}

static void queue_next_lambdas(Gpu *gpu)
{
    LambdaArgs a = {gpu->alchemy.path, gpu->alchemy.now};
    LAUNCH(&gpu->launcher, &next_lambdas_kernel, a, .stage = STAGE_COUPLING, .n_threads = WARP_SIZE,
           .block_threads = WARP_SIZE);
    gpu_perturbed_motion_follow(gpu);
}

/* By the kernel of slow growth, so that a resumed run rounds as an unbroken one. */
void gpu_alchemy_start(Gpu *gpu)
{
    if (!gpu->setup->params->alchemy.on)
        return;
    const LambdasNow before = {.step = gpu->step - 1};
    device_copy(&gpu->device, LOCAL_STREAM, gpu->alchemy.now, &before, sizeof before);
    queue_next_lambdas(gpu);
}

void gpu_alchemy_clear(Gpu *gpu)
{
    device_fill(&gpu->device, LOCAL_STREAM, gpu->alchemy.sums.values, 0, bytes_of(gpu->alchemy.sums));
}

void gpu_alchemy_end_step(Gpu *gpu)
{
    if (gpu->setup->params->alchemy.path.per_step != 0.0)
        queue_next_lambdas(gpu);
}

void gpu_alchemy_fetch(Gpu *gpu, Snapshot *snapshot)
{
    double total[N_LAMBDA_SUMS] = {0};
    gpu_total_stripes(gpu, gpu->alchemy.sums, N_STRIPES, gpu->alchemy.pinned_sums, total);
    report_lambda_sums(gpu->setup, snapshot->box, snapshot->step, total, &snapshot->alchemy);
}
