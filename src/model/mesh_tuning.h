/* Chooses the quickest PME that is at least as accurate as the mdp's. */
#pragma once
#include "model/mesh_error.h"

/* Points a cut-off. On coarser grids the error estimate is less sure; on finer ones rounding outweighs the mesh. */
#define LEAST_RESOLUTION 4.0
#define MOST_RESOLUTION 20.0

/* The number of ranks has no say, so that any number gives the same forces. */
typedef struct {
    Box box;
    double cutoff_nm;
    int32_t n_atoms, n_charges;
    bool on_gpu;
    double error_to_beat; /* by mesh_force_error */
} MeshTask;

MeshDesign mesh_tune(MeshJudge *judge, const MeshTask *task);
/* For a design that was tuned for a similar task: refines its grid until it serves this one. False if it cannot. */
bool mesh_adapt(MeshJudge *judge, const MeshTask *task, double most_points, MeshDesign *design);
