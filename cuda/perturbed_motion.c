/* Masses and constraints that differ between states A and B. */
#include "cuda/perturbed_motion.h"
#include "cuda/engine.h"

void gpu_perturbed_motion_load(Gpu *gpu)
{
    (void)gpu;
}

void gpu_perturbed_motion_link(Gpu *gpu)
{
    (void)gpu;
}

void gpu_perturbed_motion_follow(Gpu *gpu)
{
    (void)gpu;
}

void gpu_perturbed_motion_before_move(Gpu *gpu)
{
    (void)gpu;
}

void gpu_perturbed_motion_after_move(Gpu *gpu)
{
    (void)gpu;
}

void gpu_perturbed_motion_destroy(Gpu *gpu)
{
    (void)gpu;
}

void gpu_perturbed_motion_begin(Gpu *gpu, int work)
{
    (void)gpu, (void)work;
}
