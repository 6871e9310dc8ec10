/* The threads of a block as the team that solves a chain. */
#pragma once
#include "chains.h"
#include "physics/chain_solver.h"
#include "warp.cuh"

struct Team {
    /* Shared. Each warp's part of the two sums, and 0 for warps that the block lacks. */
    struct WIDE Parts {
        float of_warp[2][LARGEST_PATCH / WARP_SIZE];
    } * parts;
};

/* The team meets before its first sum. */
DEVICE Team form_team(Team::Parts *parts)
{
    if (threadIdx.x == 0)
        *parts = {};
    return {parts};
}

TOGETHER void team_meet(const Team *)
{
    __syncthreads();
}

TOGETHER bool team_any(const Team *, bool vote)
{
    return __syncthreads_or(vote);
}

template <int N> DEVICE float sum_in_pairs(const float *values)
{
    if constexpr (N == 1)
        return values[0];
    else
        return sum_in_pairs<N / 2>(values) + sum_in_pairs<N - N / 2>(values + N / 2);
}

TOGETHER void team_sum(const Team *team, float values[2])
{
    const LaneSum mine = sum_each<2>(values);
    if (mine.index >= 0)
        team->parts->of_warp[mine.index][threadIdx.x / WARP_SIZE] = mine.sum;
    __syncthreads();
    const Team::Parts parts = *team->parts;
    UNROLL
    for (int k = 0; k < 2; k++)
        values[k] = sum_in_pairs<LARGEST_PATCH / WARP_SIZE>(parts.of_warp[k]);
}

/* A whole chain in global memory, from the arrays of all. */
DEVICE Chain chain_of_block(const Chain &all, ChainSpan span)
{
    const int me = threadIdx.x, n = blockDim.x, atom = span.first_atom, bond = span.first_bond;
    return {{me, span.n_atoms, n},
            {me, span.n_bonds, n},
            all.atoms + atom,
            all.bonds + bond,
            all.atom_work + atom,
            all.bond_work + bond,
            0,
            all.places + atom,
            all.moves + atom,
            all.responses + atom,
            all.pulls + 2 * bond};
}
