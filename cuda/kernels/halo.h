/* The kernels that move positions and forces between slots and the buffers of the halo exchange. */
#pragma once
#include "atoms.h"

typedef struct {
    int32_t n;
    const int32_t *ids; /* of the buffer's atoms */
    const int32_t *slot_of_id;
    Slots slots;
    void *buffer;
} HaloArgs;

/* Packing forces clears them. Unpacking adds them. */
EXPORTED const Kernel pack_positions_kernel, unpack_positions_kernel, pack_forces_kernel, unpack_forces_kernel;
