/* From the waves of the charge to those of the potential. */
#include "mesh.h"
#include "warp.cuh"

DEVICE int waves_in_row(const SolveArgs &a)
{
    return a.mesh.size[2] / 2 + 1;
}

DEVICE Wave wave_at(const SolveArgs &a, size_t index)
{
    const unsigned row = index / waves_in_row(a);
    return mesh_wave(&a.mesh, a.table, &a.geometry->lattice, row / a.mesh.size[1], row % a.mesh.size[1],
                     index % waves_in_row(a));
}

static __global__ void tabulate_influence(const __grid_constant__ SolveArgs a)
{
    const size_t index = thread_index();
    if (index < a.n_waves)
        a.influence[index] = wave_at(a, index).influence;
}

template <bool ENERGY> static __global__ void solve(const __grid_constant__ SolveArgs a)
{
    const size_t index = thread_index();
    float energy = 0.0f, virial[N_TENSOR] = {};
    if (index < a.n_waves) {
        const float2 charge = ((float2 *)a.waves)[index];
        const float influence = __ldg(a.influence + index);
        ((float2 *)a.waves)[index] = make_float2(influence * charge.x, influence * charge.y);
        ((float2 *)a.charge_grid)[index] = make_float2(0.0f, 0.0f);
        if (ENERGY) {
            const int k = index % waves_in_row(a);
            const bool stands_for_two = k > 0 && 2 * k != a.mesh.size[2];
            energy = (stands_for_two ? 1.0f : 0.5f) * influence * (charge.x * charge.x + charge.y * charge.y);
            const Wave wave = wave_at(a, index);
            UNROLL
            for (int c = 0; c < N_TENSOR; c++)
                virial[c] = energy * wave.virial[c];
        }
    }
    if (ENERGY) {
        add_to_sums<1>(own_stripe(a.sums)->energy + ENERGY_RECIPROCAL, &energy, 1.0);
        add_to_sums<N_TENSOR>(own_stripe(a.sums)->virial, virial, 1.0);
    }
}

EXPORTED const Kernel tabulate_influence_kernel = KERNEL("tabulate influence", SolveArgs, tabulate_influence);
EXPORTED const Kernel solve_kernels[2] = {KERNEL("solve", SolveArgs, solve<false>),
                                          KERNEL("solve", SolveArgs, solve<true>)};
