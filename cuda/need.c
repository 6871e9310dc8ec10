/* How much memory a device would need, once it has run out. What was asked for since then is counted, and what only a
 * search would ask for is estimated. */
#include "cuda/engine.h"

/* Of the slots, the stage, the bins and the update groups. */
enum { SORTED_BYTES_AN_ATOM = 200, TIER_BYTES_AN_ATOM = N_FORCE_TIERS * 3 * sizeof(double) };

/* By which a cluster reaches further than an atom. */
#define CLUSTER_RIM_NM 0.2

static double list_bytes(const Gpu *gpu, double n_home)
{
    const Setup *setup = gpu->setup;
    const double atoms_nm3 = setup->system->n_atoms / domain_first_volume_nm3(gpu->domain),
                 reach_nm = setup->list.outer_nm + CLUSTER_RIM_NM;
    const double n_entries = 0.5 * atoms_nm3 * 4.0 / 3.0 * M_PI * pow(reach_nm, 3.0);
    return n_home / (CLUSTER_ATOMS - 0.5) * (2.0 * n_entries * sizeof(uint32_t) + sizeof(Task));
}

void gpu_explain_need(Gpu *gpu)
{
    Device *device = &gpu->device;
    if (!device->out_of_memory)
        return;
    const double n_home = (double)gpu->setup->system->n_atoms / ranks_count(gpu->ranks);
    double bytes = (double)(device->bytes + device->missing_bytes);
    if (gpu->sorter.args.census.n_local == 0)
        bytes += n_home * (SORTED_BYTES_AN_ATOM + (gpu->reproducible ? TIER_BYTES_AN_ATOM : 0));
    if (gpu->pairs.lists[LOCAL].unit_capacity == 0)
        bytes += list_bytes(gpu, n_home);
    size_t free_bytes = 0, total_bytes = 0;
    cudaMemGetInfo(&free_bytes, &total_bytes);
    error_cause(
        &device->error, NO_ORIGIN,
        "the GPU is out of memory: this rank needs about %.1f MB in all, and can have %.1f of the device's %.1f MB",
        1e-6 * bytes, 1e-6 * (double)(free_bytes + device->bytes), 1e-6 * (double)total_bytes);
    error_cure(&device->error, "use more GPUs, or one that no other program uses, or -nb cpu");
}
