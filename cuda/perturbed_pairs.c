/* Keeps the list of the pairs of perturbed atoms, and queues their kernel. */
#include "cuda/perturbed_pairs.h"
#include "base/memory.h"
#include "cuda/engine.h"
#include "cuda/kernels/perturbed_pairs.h"
#include "model/perturbed_pair_plan.h"

#include <stdlib.h>

struct GpuPerturbedPairs {
    PerturbedList list;
    PerturbedTables tables;
};

void gpu_perturbed_pairs_load(Gpu *gpu)
{
    if (!gpu->setup->perturbed_pairs)
        return;
    Device *device = &gpu->device;
    const PerturbedTables *host = &gpu->setup->perturbed_pairs->tables;
    struct GpuPerturbedPairs *pairs = gpu->perturbed_pairs = NEW(struct GpuPerturbedPairs, 1);
    pairs->list.n_rows = &gpu->report->findings.n_perturbed_rows;
    pairs->tables =
        (PerturbedTables){.n_perturbed = host->n_perturbed,
                          .n_lj_types = host->n_lj_types + 1,
                          .perturbed = DEVICE_COPY_OF(device, host->perturbed, host->n_perturbed),
                          .of_id = DEVICE_COPY_OF(device, host->of_id, gpu->setup->system->n_atoms),
                          .lj = gpu_pairs_args(gpu, LOCAL, 1.0f).lj,
                          .exclusion_start = gpu->pairs.exclusion_start,
                          .excluded = gpu->pairs.excluded,
                          .screened_start = DEVICE_COPY_OF(device, host->screened_start, host->n_perturbed + 1),
                          .screened = DEVICE_COPY_OF(device, host->screened, host->screened_start[host->n_perturbed])};
}

void gpu_perturbed_pairs_search(Gpu *gpu)
{
    const struct GpuPerturbedPairs *pairs = gpu->perturbed_pairs;
    if (!pairs)
        return;
    PerturbedSearchArgs a = {pairs->list, pairs->tables, (float)gpu->setup->list.outer_nm, gpu->sorter.args};
    device_fill(&gpu->device, NONLOCAL_STREAM, a.list.n_rows, 0, sizeof *a.list.n_rows);
    LAUNCH(&gpu->launcher, &perturbed_search_kernel, a, .stage = STAGE_SEARCH, .stream = NONLOCAL_STREAM,
           .n_threads = (size_t)a.tables.n_perturbed * BLOCK_THREADS);
    device_order(&gpu->device, NONLOCAL_STREAM, LOCAL_STREAM);
}

bool gpu_perturbed_pairs_make_room(Gpu *gpu)
{
    PerturbedList *list = &gpu->perturbed_pairs->list;
    const uint32_t n_rows = gpu->pinned_report->findings.n_perturbed_rows;
    if (n_rows <= list->capacity)
        return false;
    list->capacity = n_rows + n_rows / 8 + 16; /* a ligand's surroundings vary more than a whole system does */
    DEVICE_ARRAY(&gpu->device, list->owners, list->capacity);
    DEVICE_ARRAY(&gpu->device, list->partners, (size_t)list->capacity * WARP_SIZE);
    gpu->device.generation++; /* graphs hold the capacity too */
    return true;
}

static PerturbedPairArgs pair_args(const Gpu *gpu)
{
    return (PerturbedPairArgs){.list = gpu->perturbed_pairs->list,
                               .tables = gpu->perturbed_pairs->tables,
                               .core = gpu->setup->perturbed_pairs->core,
                               .per_cutoff_nm = (float)(1.0 / longest_cutoff_nm(gpu->setup->params)),
                               .geometry = gpu->geometry,
                               .now = gpu->alchemy.now,
                               .path = gpu->alchemy.path,
                               .slots = gpu->sorter.args.slots,
                               .tiers = gpu->force_tiers,
                               .sums = gpu->stripes,
                               .lambda_sums = gpu->alchemy.sums};
}

void gpu_perturbed_pairs_compute(Gpu *gpu, ForcePass pass)
{
    const float weight = weight_of(gpu->setup->params, pass.weights, SLOW_PAIRS);
    if (!gpu->perturbed_pairs || weight == 0.0f)
        return;
    PerturbedPairArgs a = pair_args(gpu);
    a.weight = weight;
    a.measure = pass.measure;
    LAUNCH(&gpu->launcher, &perturbed_pair_kernels[pass.energy], a, .stage = STAGE_PERTURBED, .stream = NONLOCAL_STREAM,
           .n_threads = (size_t)a.list.capacity * WARP_SIZE);
}

void gpu_perturbed_pairs_by_group(Gpu *gpu, const GroupTable *table)
{
    if (!gpu->perturbed_pairs)
        return;
    PerturbedPairArgs a = pair_args(gpu);
    a.core.pair = gpu->energy_groups.plan.pair;
    a.groups = *table;
    LAUNCH(&gpu->launcher, &perturbed_group_pairs_kernel, a, .stage = STAGE_PERTURBED,
           .n_threads = (size_t)a.list.capacity * WARP_SIZE);
}

void gpu_perturbed_pairs_destroy(Gpu *gpu)
{
    free(gpu->perturbed_pairs);
}
