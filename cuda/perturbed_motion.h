/* Masses and constraints that differ between states A and B. */
#pragma once
#include "cuda/step.h"

void gpu_perturbed_motion_load(Gpu *gpu);
void gpu_perturbed_motion_link(Gpu *gpu);        /* after the sort */
void gpu_perturbed_motion_follow(Gpu *gpu);      /* GpuAlchemy.now has been set or has changed */
void gpu_perturbed_motion_before_move(Gpu *gpu); /* of a step that measures slopes */
void gpu_perturbed_motion_after_move(Gpu *gpu);  /* of the same */
void gpu_perturbed_motion_destroy(Gpu *gpu);
