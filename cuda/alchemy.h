/* The lambdas on the device, and what a step measures of them. */
#pragma once
#include "cuda/kernels/lambda.h"
#include "cuda/step.h"

/* All is NULL in a run that is not alchemical. */
typedef struct {
    const LambdaPath *path;
    LambdasNow *now;
    Stripes sums; /* of LambdaSums, as far as n_lambda_sums_used */
    double *pinned_sums;
} GpuAlchemy;

void gpu_alchemy_load(Gpu *gpu);
void gpu_alchemy_start(Gpu *gpu);
void gpu_alchemy_clear(Gpu *gpu); /* the sums */
void gpu_alchemy_end_step(Gpu *gpu);
void gpu_alchemy_fetch(Gpu *gpu, Snapshot *snapshot); /* which has its step and box; collective */
