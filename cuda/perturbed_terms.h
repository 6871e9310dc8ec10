/* Keeps the bonded terms that differ between states A and B, and queues their kernels. */
#pragma once
#include "cuda/step.h"

void gpu_perturbed_terms_load(Gpu *gpu);
void gpu_perturbed_terms_link(Gpu *gpu);                    /* after the sort */
Status gpu_perturbed_terms_accept(Gpu *gpu, Error *err);    /* the count in the report */
void gpu_perturbed_terms_compute(Gpu *gpu, ForcePass pass); /* on the nonlocal stream, with the halo */
void gpu_perturbed_terms_by_group(Gpu *gpu);                /* adds to GpuEnergyGroups.stripes */
void gpu_perturbed_terms_destroy(Gpu *gpu);
