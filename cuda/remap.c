/* Moves a grid from one split over the ranks to another. */
#include "base/memory.h"
#include "cuda/engine.h"

#include <stdlib.h>

static void prepare_side(Device *device, RemapSide *side, const GridBlock *blocks, int n_blocks, GridArray array,
                         Legs legs)
{
    const uint32_t row_pitch = (uint32_t)array.size[2], plane_pitch = (uint32_t)array.size[1] * row_pitch;
    Piece *pieces = NEW(Piece, n_blocks);
    for (int k = 0; k < n_blocks; k++) {
        const int *origin = blocks[k].origin;
        pieces[k] = (Piece){(uint32_t)blocks[k].offset, origin[0] * plane_pitch + origin[1] * row_pitch + origin[2],
                            blocks[k].extent[1], blocks[k].extent[2]};
    }
    DEVICE_ARRAY(device, side->pieces, n_blocks);
    device_copy(device, LOCAL_STREAM, side->pieces, pieces, (size_t)n_blocks * sizeof *pieces);
    free(pieces);
    side->args = (RemapArgs){legs, side->pieces, n_blocks, plane_pitch, row_pitch, array.points};
}

void gpu_remap_prepare(Gpu *gpu, GridMove *move, const Remap *remap, GridCargo cargo, GridArray from, GridArray to)
{
    static const Kernel *const kernels[][2] = {[CHARGE] = {&pack_charge_kernel, &unpack_charge_kernel},
                                               [WAVES] = {&pack_waves_kernel, &unpack_waves_kernel},
                                               [POTENTIAL] = {&pack_potential_kernel, &unpack_potential_kernel}};
    exchange_prepare(&move->exchange, &gpu->peers, MESH_STREAM, &remap->route,
                     (cargo == WAVES ? 2 : 1) * sizeof(float));
    prepare_side(&gpu->device, &move->packing, remap->packed, remap->n_packed, from, move->exchange.out);
    prepare_side(&gpu->device, &move->unpacking, remap->unpacked, remap->n_unpacked, to, move->exchange.in);
    move->packing.kernel = kernels[cargo][0];
    move->unpacking.kernel = kernels[cargo][1];
}

static void launch_side(Gpu *gpu, RemapSide *side)
{
    LAUNCH(&gpu->launcher, side->kernel, side->args, .stage = STAGE_GRID_MOVES, .stream = MESH_STREAM,
           .n_threads = side->args.legs.n_items);
}

void gpu_remap_run(Gpu *gpu, GridMove *move)
{
    if (!move->packing.kernel)
        return;
    launch_side(gpu, &move->packing);
    exchange_run(&move->exchange, &gpu->peers);
    launch_side(gpu, &move->unpacking);
}
