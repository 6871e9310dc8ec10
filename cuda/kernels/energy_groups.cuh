/* Adding to the sums by energy group. */
#pragma once
#include "energy_groups.h"
#include "physics/group_pairs.h"
#include "sums.cuh"

constexpr int NO_SUM = -1;

DEVICE int group_of_slot(const GroupTable &table, uint32_t slot)
{
    return table.group_of_id[table.id[int32_t(slot) < table.n_paired ? table.local[slot] : slot]];
}

/* The whole warp adds two energies for each lane, from that lane's own `first` sum on. */
DEVICE void add_by_group(const GroupTable &table, int first, float coulomb, float lj, double scale)
{
    for (Lanes left = __ballot_sync(ALL_LANES, first != NO_SUM); left;) {
        const int chosen = __shfl_sync(ALL_LANES, first, __ffs(left) - 1);
        const float values[2] = {first == chosen ? coulomb : 0.0f, first == chosen ? lj : 0.0f};
        add_to_sums<2>(table.stripes, chosen, values, scale);
        left &= ~__ballot_sync(ALL_LANES, first == chosen);
    }
}
