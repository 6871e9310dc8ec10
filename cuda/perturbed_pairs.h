/* Keeps the list of the pairs of perturbed atoms, and queues their kernel. */
#pragma once
#include "cuda/kernels/energy_groups.h"
#include "cuda/step.h"

void gpu_perturbed_pairs_load(Gpu *gpu);
void gpu_perturbed_pairs_search(Gpu *gpu);                  /* after the sort, beside the plain search */
bool gpu_perturbed_pairs_make_room(Gpu *gpu);               /* after gpu_read_report; true if it must search again */
void gpu_perturbed_pairs_compute(Gpu *gpu, ForcePass pass); /* on the nonlocal stream, with the halo */
void gpu_perturbed_pairs_by_group(Gpu *gpu, const GroupTable *table); /* on the local stream */
void gpu_perturbed_pairs_destroy(Gpu *gpu);
