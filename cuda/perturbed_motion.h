/* Masses and constraints that differ between states A and B. */
#pragma once
#include "cuda/step.h"

void gpu_perturbed_motion_load(Gpu *gpu);
void gpu_perturbed_motion_link(Gpu *gpu);   /* after the sort */
void gpu_perturbed_motion_follow(Gpu *gpu); /* GpuAlchemy.now has been set or has changed */
/* In a step that measures slopes. The first needs the plain forces. */
void gpu_perturbed_motion_before_move(Gpu *gpu, int work);
void gpu_perturbed_motion_after_move(Gpu *gpu);
void gpu_perturbed_motion_destroy(Gpu *gpu);
