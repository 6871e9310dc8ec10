/* Observables, thermostat, barostat and removal of drift. */
#include "coupling.h"
#include "warp.cuh"

static __global__ void total_sums(const __grid_constant__ CouplingArgs a)
{
    const size_t field = thread_index();
    if (field >= N_SUMS)
        return;
    double total = 0.0;
    UNROLL
    for (int stripe = 0; stripe < N_STRIPES; stripe++)
        total += ((const double *)(a.stripes + stripe))[field];
    for (int stripe = 0; stripe < N_STRIPES; stripe++)
        ((double *)(a.stripes + stripe))[field] = 0.0;
    ((double *)a.total)[field] = total;
}

static __global__ void couple(const __grid_constant__ CouplingArgs a)
{
    if (thread_index() > 0)
        return;
    Globals *globals = &a.outcome->globals;
    close_step(a.coupling, a.work, a.step, a.total, globals, a.rescaling, &a.outcome->seen);
    /* The host finds a box that has run away, but only after more work is queued: kernels keep the last sound one. */
    if ((a.work & STEP_BAROSTAT) && globals->box.cz > a.cutoff_nm && globals->box.cz < 2.0 * a.geometry->box.cz)
        *a.geometry = geometry_of(globals->box, a.cutoff_nm);
}

EXPORTED const Kernel total_sums_kernel = KERNEL("total sums", CouplingArgs, total_sums);
EXPORTED const Kernel couple_kernel = KERNEL("couple", CouplingArgs, couple);
