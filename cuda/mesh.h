/* A rank's brick of the PME grid. Without a mesh these do nothing, and no part may be queued. */
#pragma once
#include "cuda/exchange.h"
#include "cuda/step.h"

typedef struct Gpu Gpu;

void gpu_mesh_load(Gpu *gpu);
void gpu_mesh_fit_brick(Gpu *gpu);     /* before a sort */
void gpu_mesh_connect_brick(Gpu *gpu); /* then, with several ranks; collective */
void gpu_mesh_spread(Gpu *gpu, ForcePass pass);
/* The rest, on the mesh stream: queues all between two exchanges, and returns the next, or NULL at the end. */
Exchange *gpu_mesh_queue_part(Gpu *gpu, int part, ForcePass pass);
/* Adds the forces of the last solution once more, on the local stream. */
void gpu_mesh_gather_again(Gpu *gpu, float weight);
void gpu_mesh_destroy(Gpu *gpu);
