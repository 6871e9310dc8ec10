/* The table of the influence, and the solve between cuFFT's transforms. */
#include "waves.cuh"

static __global__ void tabulate_influence(const __grid_constant__ SolveArgs a)
{
    const size_t index = thread_index();
    if (index < a.n_waves)
        a.influence[index] = wave_at(a, index).influence;
}

template <bool ENERGY> static __global__ void solve(const __grid_constant__ SolveArgs a)
{
    const size_t index = thread_index();
    WaveSolver<ENERGY> solver;
    if (index < a.n_waves)
        ((float2 *)a.pencils)[index] = solver.potential(a, index, ((float2 *)a.pencils)[index]);
    clear_charge(a);
    solver.finish(a, a.grids.first);
}

EXPORTED const Kernel tabulate_influence_kernel = KERNEL("tabulate influence", SolveArgs, tabulate_influence);
EXPORTED const Kernel solve_kernels[2] = {KERNEL("solve", SolveArgs, solve<false>),
                                          KERNEL("solve", SolveArgs, solve<true>)};
