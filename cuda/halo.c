/* The halo exchange, through pinned host memory. Positions go from the owners to the halos, and forces come back. */
#include "cuda/kernels/halo.h"
#include "base/memory.h"
#include "cuda/engine.h"

#include <assert.h>
#include <stdlib.h>

enum { ITEM_BYTES = sizeof(Vec3) };
static_assert(sizeof(Position) == ITEM_BYTES, "one buffer serves both");

static void prepare_side(Device *device, HaloSide *side, int32_t n, const int32_t *ids)
{
    side->n = n;
    side->ids = ids;
    side->buffer = device_array(device, side->buffer, (size_t)n * ITEM_BYTES);
    side->pinned = pinned_array(device, side->pinned, (size_t)n * ITEM_BYTES);
}

void gpu_halo_prepare(Gpu *gpu)
{
    Halo *halo = &gpu->halo;
    const LocalAtoms *atoms = domain_atoms(gpu->domain);
    int32_t *ids = NEW(int32_t, atoms->n_send);
    for (int32_t k = 0; k < atoms->n_send; k++)
        ids[k] = atoms->id[atoms->send[k]];
    DEVICE_ARRAY(&gpu->device, halo->sent_ids, atoms->n_send);
    device_copy(&gpu->device, LOCAL_STREAM, halo->sent_ids, ids, (size_t)atoms->n_send * sizeof *ids);
    free(ids);
    prepare_side(&gpu->device, &halo->sent, atoms->n_send, halo->sent_ids);
    prepare_side(&gpu->device, &halo->received, atoms->n_halo, gpu->sorter.args.stage.id + atoms->n_home);
}

static void launch_on_side(Gpu *gpu, const Kernel *kernel, const HaloSide *side)
{
    HaloArgs a = {side->n, side->ids, gpu->sorter.args.slot_of_id, gpu->sorter.args.slots, side->buffer};
    LAUNCH(&gpu->launcher, kernel, a, .stage = STAGE_HALO, .stream = NONLOCAL_STREAM, .n_threads = (size_t)side->n);
}

void gpu_halo_pack(Gpu *gpu, HaloCargo cargo)
{
    const HaloSide *from = cargo == POSITIONS ? &gpu->halo.sent : &gpu->halo.received;
    launch_on_side(gpu, cargo == POSITIONS ? &pack_positions_kernel : &pack_forces_kernel, from);
    device_copy(&gpu->device, NONLOCAL_STREAM, from->pinned, from->buffer, (size_t)from->n * ITEM_BYTES);
}

void gpu_halo_exchange(Gpu *gpu, HaloCargo cargo)
{
    const Halo *halo = &gpu->halo;
    device_wait(&gpu->device, NONLOCAL_STREAM);
    if (cargo == POSITIONS)
        domain_exchange_positions(gpu->domain, halo->sent.pinned, halo->received.pinned);
    else
        domain_exchange_forces(gpu->domain, halo->received.pinned, halo->sent.pinned);
    const HaloSide *to = cargo == POSITIONS ? &halo->received : &halo->sent;
    device_copy(&gpu->device, NONLOCAL_STREAM, to->buffer, to->pinned, (size_t)to->n * ITEM_BYTES);
    launch_on_side(gpu, cargo == POSITIONS ? &unpack_positions_kernel : &unpack_forces_kernel, to);
}
