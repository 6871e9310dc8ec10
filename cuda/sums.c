/* The arrays that kernels add to. */
#include "cuda/engine.h"

void gpu_sums_load(Gpu *gpu)
{
    gpu->stripes = (Stripes){NULL, N_SUMS, gpu->reproducible ? TIER_STRIPES : N_STRIPES, gpu->reproducible};
    DEVICE_ARRAY(&gpu->device, gpu->stripes.values, N_STRIPES * N_SUMS);
    gpu->force_tiers.has_large = &gpu->report->findings.has_large_forces;
}

void gpu_sums_fit_tiers(Gpu *gpu, size_t n_slots)
{
    enum { LINE_DOUBLES = 16 };
    if (!gpu->reproducible)
        return;
    ForceTiers *tiers = &gpu->force_tiers;
    tiers->n_slots = (uint32_t)(n_slots / LINE_DOUBLES + 1) * LINE_DOUBLES;
    const size_t n_values = (size_t)N_FORCE_TIERS * 3 * tiers->n_slots;
    DEVICE_ARRAY(&gpu->device, tiers->values, n_values);
    device_fill(&gpu->device, LOCAL_STREAM, tiers->values, 0, n_values * sizeof *tiers->values);
}

void gpu_settle_forces(Gpu *gpu)
{
    SettleArgs a = {gpu->force_tiers, gpu->sorter.args.census.n_home, gpu->sorter.args.slots.force};
    if (gpu->reproducible)
        LAUNCH(&gpu->launcher, &settle_forces_kernel, a, .stage = STAGE_UPDATE, .n_threads = (size_t)a.n_home);
}

void gpu_total_stripes(Gpu *gpu, Stripes stripes, size_t n_stripes, double *fetched, double *total)
{
    device_copy(&gpu->device, LOCAL_STREAM, fetched, stripes.values, n_stripes * stripes.n_fields * sizeof *fetched);
    peers_wait(&gpu->peers, LOCAL_STREAM);
    for (size_t field = 0; field < stripes.n_fields; field++) {
        total[field] = 0.0;
        for (size_t first = 0; first < n_stripes; first += stripes.n_alike) {
            double of_tier = 0.0; /* by itself, or it would matter which of its stripes a warp has added to */
            for (size_t k = first; k < first + stripes.n_alike; k++)
                of_tier += fetched[k * stripes.n_fields + field];
            total[field] += of_tier;
        }
    }
    ranks_sum_doubles(gpu->ranks, total, stripes.n_fields);
}
