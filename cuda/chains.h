/* The chains of constraints on the device. */
#pragma once
#include "cuda/device.h"
#include "cuda/kernels/chains.h"

typedef struct Gpu Gpu;

typedef struct {
    int32_t patch_size, n_stitches;
    LinkChainsArgs link;
    ChainArgs args;
    const HeldLength *held;
} GpuChains;

Chain gpu_chains_room(Device *device, const Chains *plan); /* the arrays of all, with room to work in */
void gpu_chains_load(Gpu *gpu);
void gpu_chains_load_whole(Gpu *gpu); /* ChainArgs.whole and its ids alone */
void gpu_chains_link(Gpu *gpu);       /* after a sort, on the nonlocal stream */
/* Between the two, the local stream moves the update groups. */
void gpu_chains_start_move(Gpu *gpu, int work);
void gpu_chains_finish_move(Gpu *gpu);
void gpu_chains_measure(Gpu *gpu, StreamRole stream); /* Sums.length_errors */
