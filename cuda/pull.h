/* Queues the pull code. Without one, these do nothing. */
#pragma once
#include "cuda/step.h"

void gpu_pull_load(Gpu *gpu);
void gpu_pull_start(Gpu *gpu, const State *state);
void gpu_pull_link(Gpu *gpu);                /* after the sort; collective */
void gpu_pull_add(Gpu *gpu, ForcePass pass); /* on the nonlocal stream; with several ranks, on the local one */
void gpu_pull_constrain(Gpu *gpu, int work, bool ends_step);    /* after each move, trials too; collective */
void gpu_pull_fetch(Gpu *gpu, Block block, Snapshot *snapshot); /* after each block */
void gpu_pull_destroy(Gpu *gpu);
