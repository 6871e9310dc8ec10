/* Queues the pull code. */
#pragma once
#include "cuda/step.h"

void gpu_pull_load(Gpu *gpu);
void gpu_pull_start(Gpu *gpu, const State *state);
void gpu_pull_link(Gpu *gpu);                                   /* after the sort */
void gpu_pull_begin(Gpu *gpu, ForcePass pass);                  /* before the pairs are queued */
void gpu_pull_finish(Gpu *gpu, ForcePass pass);                 /* once the streams have joined, before virtual sites */
void gpu_pull_constrain(Gpu *gpu, int work);                    /* after each move, trials too */
void gpu_pull_end_step(Gpu *gpu);                               /* once a step, after the coupling */
void gpu_pull_fetch(Gpu *gpu, Block block, Snapshot *snapshot); /* after each block */
void gpu_pull_destroy(Gpu *gpu);
