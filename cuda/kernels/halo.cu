/* Packing and unpacking of halos. */
#include "halo.h"
#include "warp.cuh"

enum Transfer { PACK_POSITIONS, UNPACK_POSITIONS, PACK_FORCES, UNPACK_FORCES };

template <Transfer TRANSFER> static __global__ void transfer(const __grid_constant__ HaloArgs a)
{
    const int k = thread_index();
    if (k >= a.n)
        return;
    const int slot = a.slot_of_id[a.ids[k]];
    if (TRANSFER == PACK_POSITIONS) {
        ((Position *)a.buffer)[k] = a.slots.site[slot].position;
    } else if (TRANSFER == UNPACK_POSITIONS) {
        a.slots.site[slot].position = ((const Position *)a.buffer)[k];
    } else if (TRANSFER == PACK_FORCES) {
        ((Vec3 *)a.buffer)[k] = a.slots.force[slot].sum;
        a.slots.force[slot] = {};
    } else {
        add_force(a.slots.force + slot, ((const Vec3 *)a.buffer)[k]);
    }
}

EXPORTED const Kernel pack_positions_kernel = KERNEL("pack positions", HaloArgs, transfer<PACK_POSITIONS>);
EXPORTED const Kernel unpack_positions_kernel = KERNEL("unpack positions", HaloArgs, transfer<UNPACK_POSITIONS>);
EXPORTED const Kernel pack_forces_kernel = KERNEL("pack forces", HaloArgs, transfer<PACK_FORCES>);
EXPORTED const Kernel unpack_forces_kernel = KERNEL("unpack forces", HaloArgs, transfer<UNPACK_FORCES>);
