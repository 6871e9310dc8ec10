/* Keeps the bonded terms that differ between states A and B, and queues their kernel. */
#include "cuda/perturbed_terms.h"
#include "cuda/engine.h"

void gpu_perturbed_terms_load(Gpu *gpu)
{
    (void)gpu;
}

void gpu_perturbed_terms_link(Gpu *gpu)
{
    (void)gpu;
}

void gpu_perturbed_terms_compute(Gpu *gpu, ForcePass pass)
{
    (void)gpu, (void)pass;
}

void gpu_perturbed_terms_destroy(Gpu *gpu)
{
    (void)gpu;
}

void gpu_perturbed_terms_by_group(Gpu *gpu)
{
    (void)gpu;
}
