/* The halo exchange. Positions go from the owners to the halos, and forces come back. */
#include "base/memory.h"
#include "cuda/engine.h"

#include <stdlib.h>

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
    const Route *route = domain_halo_route(gpu->domain), back = route_reversed(route);
    exchange_prepare(&halo->exchanges[POSITIONS], &gpu->peers, NONLOCAL_STREAM, route, sizeof(Position));
    exchange_prepare(&halo->exchanges[FORCES], &gpu->peers, NONLOCAL_STREAM, &back, sizeof(Vec3));
}

static void launch_on_items(Gpu *gpu, const Kernel *kernel, Legs legs, bool of_home_atoms)
{
    const SortArgs *sorted = &gpu->sorter.args;
    if (legs.n_items == 0)
        return;
    HaloArgs a = {legs, of_home_atoms ? gpu->halo.sent_ids : sorted->stage.id + sorted->census.n_home,
                  sorted->slot_of_id, sorted->slots};
    LAUNCH(&gpu->launcher, kernel, a, .stage = STAGE_HALO, .stream = NONLOCAL_STREAM, .n_threads = legs.n_items);
}

void gpu_halo_pack(Gpu *gpu, HaloCargo cargo)
{
    launch_on_items(gpu, cargo == POSITIONS ? &pack_positions_kernel : &pack_forces_kernel,
                    gpu->halo.exchanges[cargo].out, cargo == POSITIONS);
}

void gpu_halo_exchange(Gpu *gpu, HaloCargo cargo)
{
    exchange_run(&gpu->halo.exchanges[cargo], &gpu->peers);
    launch_on_items(gpu, cargo == POSITIONS ? &unpack_positions_kernel : &unpack_forces_kernel,
                    gpu->halo.exchanges[cargo].in, cargo == FORCES);
}

void gpu_halo_destroy(Gpu *gpu)
{
    exchange_destroy(&gpu->halo.exchanges[POSITIONS]);
    exchange_destroy(&gpu->halo.exchanges[FORCES]);
}
