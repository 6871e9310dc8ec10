/* The kernels that pack and unpack what travels between ranks. A thread takes an item of the exchange. */
#pragma once
#include "atoms.h"
#include "legs.h"

typedef struct {
    Legs legs;
    const int32_t *ids; /* of the items' atoms */
    const int32_t *slot_of_id;
    Slots slots;
} HaloArgs;

/* Packing forces clears them. Unpacking adds them. */
EXPORTED const Kernel pack_positions_kernel, unpack_positions_kernel, pack_forces_kernel, unpack_forces_kernel;

/* A GridBlock, as a kernel needs it. */
typedef struct {
    uint32_t first; /* item */
    uint32_t corner, rows, row_points;
} Piece;

typedef struct {
    Legs legs;
    const Piece *pieces;
    int n_pieces;
    uint32_t plane_pitch, row_pitch;
    void *grid;
} RemapArgs;

/* Packing charge clears it. Unpacking adds it. */
EXPORTED const Kernel pack_charge_kernel, unpack_charge_kernel, pack_waves_kernel, unpack_waves_kernel,
    pack_potential_kernel, unpack_potential_kernel;
