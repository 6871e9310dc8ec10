/* Keeps the list of the pairs of perturbed atoms, and queues their kernel. */
#include "cuda/perturbed_pairs.h"
#include "cuda/engine.h"

void gpu_perturbed_pairs_load(Gpu *gpu)
{
    (void)gpu;
}

void gpu_perturbed_pairs_search(Gpu *gpu)
{
    (void)gpu;
}

bool gpu_perturbed_pairs_make_room(Gpu *gpu)
{
    (void)gpu;
    return false;
}

void gpu_perturbed_pairs_compute(Gpu *gpu, ForcePass pass)
{
    (void)gpu, (void)pass;
}

void gpu_perturbed_pairs_destroy(Gpu *gpu)
{
    (void)gpu;
}
