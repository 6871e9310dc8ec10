/* From a wave of the charge to that of the potential. An index is into the rank's pencils. */
#pragma once
#include "mesh.h"
#include "sums.cuh"

DEVICE unsigned waves_in_row(const SolveArgs &a)
{
    return a.size[2] / 2 + 1;
}

/* Whether the wave with this last index stands for its mirror image too. */
DEVICE bool has_twin(const SolveArgs &a, int k)
{
    return k > 0 && 2 * k != a.size[2];
}

DEVICE Wave wave_at(const SolveArgs &a, unsigned index)
{
    const unsigned row = index / waves_in_row(a);
    Wave wave = mesh_wave(&a.mesh, a.table, &a.geometry->lattice, a.fold * (row / a.n_rows),
                          a.fold * (a.first_row + row % a.n_rows), a.fold * (index % waves_in_row(a)));
    wave.influence *= a.fold * a.fold * a.fold;
    return wave;
}

/* For the next spread; by all threads of the kernel. */
DEVICE void clear_charge(const SolveArgs &a)
{
    const size_t n_points = (size_t)a.n_planes * a.size[1] * a.size[2];
    for (size_t point = thread_index(); point < n_points; point += (size_t)gridDim.x * blockDim.x)
        a.charge[point] = 0.0f;
}

template <bool ENERGY> struct WaveSolver {
    float energy = 0.0f, virial[N_TENSOR] = {};

    __device__ __forceinline__ float2 potential(const SolveArgs &a, unsigned index, float2 charge)
    {
        const float influence = __ldg(a.influence + index);
        if (ENERGY) {
            const float own = (has_twin(a, index % waves_in_row(a)) ? 1.0f : 0.5f) * influence *
                              (charge.x * charge.x + charge.y * charge.y);
            const Wave wave = wave_at(a, index);
            energy += own;
            UNROLL
            for (int c = 0; c < N_TENSOR; c++)
                virial[c] += own * wave.virial[c];
        }
        return make_float2(influence * charge.x, influence * charge.y);
    }

    /* By the whole warp. */
    __device__ __forceinline__ void finish(const SolveArgs &a, int grid) const
    {
        if (ENERGY) {
            const float weight = grid == GRID_OF_CHARGES ? 1.0f : weight_of_grid(GridKind(grid), coulomb_lambda(a.now));
            add_to_sums<1>(a.sums, FIELD(energy) + ENERGY_RECIPROCAL, &energy, weight);
            add_to_sums<N_TENSOR>(a.sums, FIELD(virial), virial, weight);
        }
    }
};
