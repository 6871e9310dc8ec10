/* Keeps the pair lists, and queues their kernels. */
#include "base/memory.h"
#include "cuda/engine.h"

#include <stdlib.h>

/* With a last row and column of zeros, for the dummy. */
static WeightedLj load_lj_table(Gpu *gpu, float weight)
{
    const size_t n = (size_t)gpu->setup->system->n_lj_types;
    LennardJones *table = NEW(LennardJones, (n + 1) * (n + 1));
    for (size_t t = 0; t < n * n; t++)
        table[t + t / n] = (LennardJones){weight * gpu->setup->lj[t].c6, weight * gpu->setup->lj[t].c12};
    const LennardJones *copy = DEVICE_COPY_OF(&gpu->device, table, (n + 1) * (n + 1));
    free(table);
    return (WeightedLj){weight, copy};
}

void gpu_pairs_load(Gpu *gpu)
{
    const System *system = gpu->setup->system;
    Pairs *pairs = &gpu->pairs;
    pairs->exclusion_start = DEVICE_COPY_OF(&gpu->device, system->exclusion_start, system->n_atoms + 1);
    pairs->excluded = DEVICE_COPY_OF(&gpu->device, system->excluded, system->exclusion_start[system->n_atoms]);
    const float factor = (float)gpu->setup->params->mts_factor;
    const float weights[MAX_PAIR_WEIGHTS] = {1.0f, factor, factor - 1.0f, -1.0f};
    for (int k = 0; k < (gpu->setup->params->slow_forces & SLOW_PAIRS ? MAX_PAIR_WEIGHTS : 1); k++)
        pairs->lj[k] = load_lj_table(gpu, weights[k]);
    for (int energy = 0; energy < 2; energy++) {
        const PairParams *params = &gpu->setup->pair;
        const PairFlavour *flavour = gpu->reproducible ? exact_pair_flavours : pair_flavours;
        while (flavour->degree < params->degree || flavour->energy != energy)
            flavour++;
        pairs->kernels[energy] = &flavour->kernels[params->lj_form];
    }
    for (int locality = 0; locality < N_LOCALITIES; locality++)
        pairs->lists[locality].size = &gpu->report->findings.lists[locality];
}

void gpu_pairs_search(Gpu *gpu)
{
    const SortArgs *sorted = &gpu->sorter.args;
    SearchArgs a = {.radius_nm = (float)gpu->setup->list.outer_nm,
                    .census = sorted->census,
                    .triple_kind = gpu->traits.triple_kind,
                    .geometry = gpu->geometry,
                    .findings = sorted->findings,
                    .clusters = sorted->clusters,
                    .bin_start = sorted->bin_start,
                    .placed = sorted->placed,
                    .exclusion_start = gpu->pairs.exclusion_start,
                    .excluded = gpu->pairs.excluded};
    for (int c = 0; c < N_CLASSES; c++) {
        a.grids[c] = sorted->grids[c];
        a.class_interacts[c] = a.grids[c].n[0] > 0 ? gpu->traits.class_interacts[c] : 0;
    }
    const size_t likely_clusters = (size_t)a.census.n_home / (CLUSTER_ATOMS - 1) + 1;
    device_fill(&gpu->device, LOCAL_STREAM, gpu->report->findings.lists, 0, N_LOCALITIES * sizeof(ListSize));
    for (int locality = 0; locality < (is_decomposed(gpu) ? N_LOCALITIES : 1); locality++) {
        a.list = gpu->pairs.lists[locality];
        a.nonlocal = locality == NONLOCAL;
        device_fill(&gpu->device, LOCAL_STREAM, a.list.tasks, 0, a.list.task_capacity * sizeof(Task));
        LAUNCH(&gpu->launcher, &search_kernel, a, .stage = STAGE_SEARCH, .n_threads = likely_clusters * WARP_SIZE);
    }
}

static uint32_t with_slack(uint32_t n)
{
    return n + n / 32 + 64;
}

bool gpu_pairs_make_room(Gpu *gpu)
{
    bool grown = false;
    for (int locality = 0; locality < N_LOCALITIES; locality++) {
        PairList *list = &gpu->pairs.lists[locality];
        const ListSize size = gpu->pinned_report->findings.lists[locality];
        if (size.n_tasks <= list->task_capacity && size.n_units <= list->unit_capacity)
            continue;
        list->task_capacity = MAX(list->task_capacity, with_slack(size.n_tasks));
        list->unit_capacity = MAX(list->unit_capacity, with_slack(size.n_units));
        DEVICE_ARRAY(&gpu->device, list->tasks, list->task_capacity);
        DEVICE_ARRAY(&gpu->device, list->outer, (size_t)list->unit_capacity * LIST_ALIGNMENT);
        DEVICE_ARRAY(&gpu->device, list->inner, (size_t)list->unit_capacity * LIST_ALIGNMENT);
        gpu->device.generation++; /* graphs hold the capacities too */
        grown = true;
    }
    return grown;
}

PairArgs gpu_pairs_args(const Gpu *gpu, Locality locality, float weight)
{
    const Setup *setup = gpu->setup;
    const double inner = setup->list.inner_nm / setup->pair.cutoff_nm;
    const WeightedLj *lj = gpu->pairs.lj;
    while (lj->weight != weight)
        lj++;
    return (PairArgs){.list = gpu->pairs.lists[locality],
                      .params = setup->pair,
                      .inner_u = (float)(inner * inner * (1.0 + 1e-5)), /* for the rounding of the test */
                      .far_away = (float)(setup->list.outer_nm / setup->pair.cutoff_nm) + 3.0f,
                      .geometry = gpu->geometry,
                      .slots = gpu->sorter.args.slots,
                      .dummy_slot = (uint32_t)gpu->sorter.args.census.n_local,
                      .weight = weight,
                      .lj = lj->table,
                      .n_lj_types = setup->system->n_lj_types + 1,
                      .sums = gpu->stripes,
                      .tiers = gpu->force_tiers};
}

static void launch_on_tasks(Gpu *gpu, Locality locality, const Kernel *kernel, float weight, StageName stage)
{
    PairArgs a = gpu_pairs_args(gpu, locality, weight);
    LAUNCH(&gpu->launcher, kernel, a, .stage = stage, .stream = locality == LOCAL ? LOCAL_STREAM : NONLOCAL_STREAM,
           .n_threads = (size_t)a.list.task_capacity * WARP_SIZE, .block_threads = WARP_SIZE);
}

void gpu_pairs_prune(Gpu *gpu, Locality locality)
{
    launch_on_tasks(gpu, locality, &prune_kernel, 1.0f, STAGE_PRUNE);
}

void gpu_pairs_compute(Gpu *gpu, Locality locality, float weight, bool energy)
{
    launch_on_tasks(gpu, locality, gpu->pairs.kernels[energy], weight,
                    locality == LOCAL ? STAGE_PAIRS : STAGE_NONLOCAL_PAIRS);
}
