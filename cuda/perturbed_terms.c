/* Keeps the bonded terms that differ between states A and B, and queues their kernels. */
#include "cuda/perturbed_terms.h"

#include "base/memory.h"
#include "cuda/engine.h"
#include "cuda/kernels/perturbed_terms.h"
#include "model/perturbed_term_plan.h"

struct GpuPerturbedTerms {
    PerturbedTermArgs args;
    int32_t n_first_pairs; /* the terms start with so many */
};

void gpu_perturbed_terms_load(Gpu *gpu)
{
    const PerturbedTermPlan *plan = gpu->setup->perturbed_terms;
    if (!plan)
        return;
    struct GpuPerturbedTerms *own = gpu->perturbed_terms = NEW(struct GpuPerturbedTerms, 1);
    own->args = (PerturbedTermArgs){.n_acting = plan->n_acting,
                                    .terms = DEVICE_COPY_OF(&gpu->device, plan->terms, plan->n),
                                    .states = DEVICE_COPY_OF(&gpu->device, plan->states, plan->n_states),
                                    .geometry = gpu->geometry,
                                    .now = gpu->alchemy.now,
                                    .core = plan->core,
                                    .sums = gpu->stripes,
                                    .path = gpu->alchemy.path,
                                    .n_taken = &gpu->report->findings.n_perturbed_terms};
    while (own->n_first_pairs < plan->n && is_pair_term(plan->terms[own->n_first_pairs].kind))
        own->n_first_pairs++;
}

static PerturbedTermArgs args_of(const Gpu *gpu, bool only_acting)
{
    const SortArgs *sorted = &gpu->sorter.args;
    PerturbedTermArgs a = gpu->perturbed_terms->args;
    a.n = only_acting ? a.n_acting : gpu->setup->perturbed_terms->n;
    a.n_home = sorted->census.n_home;
    a.slot_of_id = sorted->slot_of_id;
    a.site = sorted->slots.site;
    a.force = sorted->slots.force;
    a.tiers = gpu->force_tiers;
    return a;
}

static void launch_on_terms(Gpu *gpu, const Kernel *kernel, PerturbedTermArgs a, StreamRole stream, size_t n_threads)
{
    LAUNCH(&gpu->launcher, kernel, a, .stage = STAGE_PERTURBED, .stream = stream, .n_threads = n_threads,
           .block_threads = WARP_SIZE);
}

/* One rank has all atoms, and so needs no count. */
void gpu_perturbed_terms_link(Gpu *gpu)
{
    if (!gpu->perturbed_terms || !is_decomposed(gpu))
        return;
    const PerturbedTermArgs a = args_of(gpu, false);
    launch_on_terms(gpu, &count_perturbed_terms_kernel, a, NONLOCAL_STREAM, (size_t)a.n);
}

Status gpu_perturbed_terms_accept(Gpu *gpu, Error *err)
{
    if (!gpu->perturbed_terms || !is_decomposed(gpu))
        return OK;
    return domain_check_perturbed_terms(gpu->domain, gpu->pinned_report->findings.n_perturbed_terms, err);
}

void gpu_perturbed_terms_compute(Gpu *gpu, ForcePass pass)
{
    if (!gpu->perturbed_terms)
        return;
    const Params *params = gpu->setup->params;
    PerturbedTermArgs a = args_of(gpu, !pass.measure);
    for (TermKind kind = 0; kind < N_TERM_KINDS; kind++)
        a.weights[kind] = weight_of(params, pass.weights, force_of_term(kind));
    if (pass.measure)
        a.lambda_sums = gpu->alchemy.sums;
    /* The flavours may round otherwise. In a reproducible run, the output must not choose between them. */
    const bool any_kind = gpu->reproducible || a.n > gpu->perturbed_terms->n_first_pairs;
    if (any_kind || a.weights[TERM_PAIR] != 0.0f)
        launch_on_terms(gpu, &perturbed_terms_kernels[any_kind][pass.energy], a, NONLOCAL_STREAM, (size_t)a.n);
    const size_t n_warps = (size_t)(a.n + WARP_SIZE - 1) / WARP_SIZE * (size_t)params->alchemy.path.n_states;
    if (pass.measure == MEASURE_FOREIGN)
        launch_on_terms(gpu, &foreign_terms_kernel, a, NONLOCAL_STREAM, n_warps * WARP_SIZE);
}

void gpu_perturbed_terms_by_group(Gpu *gpu)
{
    if (!gpu->perturbed_terms)
        return;
    const GpuEnergyGroups *groups = &gpu->energy_groups;
    PerturbedTermArgs a = args_of(gpu, true);
    a.sums = groups->stripes;
    a.n_groups = groups->plan.n_groups;
    a.group_of_id = groups->group_of_id;
    launch_on_terms(gpu, &perturbed_terms_by_group_kernel, a, LOCAL_STREAM, (size_t)a.n);
}

void gpu_perturbed_terms_destroy(Gpu *gpu)
{
    free(gpu->perturbed_terms);
}
