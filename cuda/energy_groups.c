/* Queues the sums by energy group, and fetches them. */
#include "cuda/kernels/energy_groups.h"
#include "base/memory.h"
#include "cuda/engine.h"
#include "cuda/perturbed_pairs.h"
#include "cuda/perturbed_terms.h"
#include "physics/group_pairs.h"

#include <stdlib.h>

/* Many groups spread the atomic sums by themselves, and their stripes would be slow to fetch. */
enum { MOST_STRIPED_SUMS = 4096 };

static size_t count_sums(const GpuEnergyGroups *groups)
{
    return (size_t)groups->n_stripes * (size_t)groups->plan.n_sums;
}

void gpu_energy_groups_load(Gpu *gpu)
{
    GpuEnergyGroups *groups = &gpu->energy_groups;
    const System *system = gpu->setup->system;
    groups->plan = energy_groups_plan(gpu->setup);
    if (groups->plan.n_sums == 0)
        return;
    uint8_t *group_of_id = NEW(uint8_t, system->n_atoms);
    for (int32_t id = 0; id < system->n_atoms; id++)
        group_of_id[id] = (uint8_t)energy_group_of(system, id);
    groups->group_of_id = DEVICE_COPY_OF(&gpu->device, group_of_id, system->n_atoms);
    free(group_of_id);
    const bool exact = gpu->reproducible;
    groups->n_stripes = exact ? N_SUM_TIERS : 2 * N_STRIPES;
    while (!exact && groups->n_stripes > 2 && count_sums(groups) > MOST_STRIPED_SUMS)
        groups->n_stripes /= 2;
    groups->stripes = (Stripes){NULL, (uint32_t)groups->plan.n_sums, exact ? 1 : groups->n_stripes, exact};
    DEVICE_ARRAY(&gpu->device, groups->stripes.values, count_sums(groups));
}

void gpu_energy_groups_sum(Gpu *gpu)
{
    const GpuEnergyGroups *groups = &gpu->energy_groups;
    if (groups->plan.n_sums == 0)
        return;
    const SortArgs *sorted = &gpu->sorter.args;
    const GroupTable table = {.n_groups = groups->plan.n_groups,
                              .group_of_id = groups->group_of_id,
                              .local = sorted->slots.local,
                              .id = sorted->stage.id,
                              .n_paired = sorted->census.n_paired,
                              .stripes = groups->stripes};
    device_fill(&gpu->device, LOCAL_STREAM, groups->stripes.values, 0, count_sums(groups) * sizeof(double));
    for (Locality locality = LOCAL; locality < N_LOCALITIES; locality++) {
        GroupPairArgs a = {table, gpu_pairs_args(gpu, locality, 1.0f)};
        a.pairs.params = groups->plan.pair;
        LAUNCH(&gpu->launcher, &group_pairs_kernel, a, .stage = STAGE_PAIRS,
               .n_threads = (size_t)a.pairs.list.task_capacity * WARP_SIZE, .block_threads = WARP_SIZE);
    }
    GroupTermArgs a = {.table = table, .bonded = gpu->bonded.args};
    a.bonded.site = sorted->slots.site;
    for (a.kind = 0; a.kind < N_TERM_KINDS; a.kind++)
        if (is_pair_term(a.kind))
            LAUNCH(&gpu->launcher, &group_terms_kernel, a, .stage = STAGE_BONDED,
                   .n_threads = a.bonded.terms[a.kind].n);
    gpu_perturbed_pairs_by_group(gpu, &table);
    gpu_perturbed_terms_by_group(gpu);
}

void gpu_energy_groups_fetch(Gpu *gpu, Snapshot *snapshot)
{
    const GpuEnergyGroups *groups = &gpu->energy_groups;
    const size_t n_sums = (size_t)groups->plan.n_sums;
    if (n_sums == 0)
        return;
    double *fetched = NEW(double, count_sums(groups)), *sums = NEW(double, n_sums);
    gpu_total_stripes(gpu, groups->stripes, (size_t)groups->n_stripes, fetched, sums);
    energy_groups_report(&groups->plan, gpu->setup, sums, snapshot);
    free(fetched);
    free(sums);
}
