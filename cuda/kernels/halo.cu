/* Packing and unpacking of what travels between ranks. */
#include "halo.h"
#include "warp.cuh"

/* The last of the runs that starts at or before the item. */
template <class Run> DEVICE Run run_holding(const Run *runs, int n, uint32_t item)
{
    int low = 0;
    for (int high = n; high - low > 1;) {
        const int middle = (low + high) / 2;
        (__ldg(&runs[middle].first) <= item ? low : high) = middle;
    }
    return runs[low];
}

template <class T> DEVICE T &item_in(const Legs &legs, uint32_t item)
{
    const Leg leg = run_holding(legs.list, legs.n, item);
    return ((T *)leg.address)[item - leg.first];
}

enum Transfer { PACK, UNPACK, PACK_AND_CLEAR, UNPACK_AND_ADD };

template <Transfer TRANSFER> static __global__ void transfer_atoms(const __grid_constant__ HaloArgs a)
{
    const size_t k = thread_index();
    if (k >= a.legs.n_items)
        return;
    const int slot = a.slot_of_id[a.ids[k]];
    if (TRANSFER == PACK) {
        item_in<Position>(a.legs, k) = a.slots.site[slot].position;
    } else if (TRANSFER == UNPACK) {
        a.slots.site[slot].position = item_in<Position>(a.legs, k);
    } else if (TRANSFER == PACK_AND_CLEAR) {
        item_in<Vec3>(a.legs, k) = a.slots.force[slot].sum;
        a.slots.force[slot] = {};
    } else {
        add_force(a.slots.force + slot, item_in<Vec3>(a.legs, k));
    }
}

template <class T, Transfer TRANSFER> static __global__ void transfer_points(const __grid_constant__ RemapArgs a)
{
    const size_t k = thread_index();
    if (k >= a.legs.n_items)
        return;
    const Piece piece = run_holding(a.pieces, a.n_pieces, k);
    const uint32_t within = k - piece.first, row = within / piece.row_points;
    T &point = ((T *)a.grid)[piece.corner + row / piece.rows * a.plane_pitch + row % piece.rows * a.row_pitch +
                             within % piece.row_points];
    T &item = item_in<T>(a.legs, k);
    if constexpr (TRANSFER == UNPACK_AND_ADD)
        accumulate(&point, item);
    else if (TRANSFER == UNPACK)
        point = item;
    else
        item = point;
    if (TRANSFER == PACK_AND_CLEAR)
        point = {};
}

EXPORTED const Kernel pack_positions_kernel = KERNEL("pack positions", HaloArgs, transfer_atoms<PACK>);
EXPORTED const Kernel unpack_positions_kernel = KERNEL("unpack positions", HaloArgs, transfer_atoms<UNPACK>);
EXPORTED const Kernel pack_forces_kernel = KERNEL("pack forces", HaloArgs, transfer_atoms<PACK_AND_CLEAR>);
EXPORTED const Kernel unpack_forces_kernel = KERNEL("unpack forces", HaloArgs, transfer_atoms<UNPACK_AND_ADD>);
EXPORTED const Kernel pack_charge_kernel = KERNEL("pack charge", RemapArgs, transfer_points<float, PACK_AND_CLEAR>);
EXPORTED const Kernel unpack_charge_kernel = KERNEL("unpack charge", RemapArgs, transfer_points<float, UNPACK_AND_ADD>);
EXPORTED const Kernel pack_waves_kernel = KERNEL("pack waves", RemapArgs, transfer_points<float2, PACK>);
EXPORTED const Kernel unpack_waves_kernel = KERNEL("unpack waves", RemapArgs, transfer_points<float2, UNPACK>);
EXPORTED const Kernel pack_potential_kernel = KERNEL("pack potential", RemapArgs, transfer_points<float, PACK>);
EXPORTED const Kernel unpack_potential_kernel = KERNEL("unpack potential", RemapArgs, transfer_points<float, UNPACK>);
