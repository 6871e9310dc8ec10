/* Adding to the sums by energy group. */
#pragma once
#include "energy_groups.h"
#include "keyed_sums.cuh"
#include "physics/group_pairs.h"

DEVICE int group_of_slot(const GroupTable &table, uint32_t slot)
{
    return table.group_of_id[table.id[int32_t(slot) < table.n_paired ? table.local[slot] : slot]];
}

/* The whole warp adds two energies for each lane, from that lane's own `first` sum on. */
DEVICE void add_by_group(const GroupTable &table, int first, float coulomb, float lj, double scale)
{
    const float values[2] = {coulomb, lj};
    add_by_field<2>(table.stripes, first, values, scale);
}
