/* Keeps a rank's bonded terms, and queues their kernels. */
#include "base/memory.h"
#include "cuda/engine.h"
#include "cuda/perturbed_terms.h"

/* Gives each kind its warps, the last kind first. Returns the number of threads. */
static size_t lay_out(LocalTerms terms[N_TERM_KINDS])
{
    uint32_t n_warps = 0;
    for (int kind = N_TERM_KINDS - 1; kind >= 0; kind--) {
        terms[kind].first_warp = n_warps;
        n_warps += (terms[kind].n + WARP_SIZE - 1) / WARP_SIZE;
    }
    return (size_t)n_warps * WARP_SIZE;
}

void gpu_bonded_load(Gpu *gpu)
{
    const Bonded *bonded = &gpu->setup->bonded;
    AssignArgs *assign = &gpu->bonded.assign;
    size_t n_columns = 0;
    for (int kind = 0; kind < N_TERM_KINDS; kind++) {
        const size_t n = bonded->terms[kind].n, arity = (size_t)term_arity((TermKind)kind);
        LocalTerms *terms = &assign->terms[kind];
        *terms = (LocalTerms){.n = (uint32_t)n, .first_column = (uint32_t)n_columns};
        n_columns += (arity + 1) * ((n + WARP_SIZE - 1) / WARP_SIZE);
        assign->ids[kind] = DEVICE_COPY_OF(&gpu->device, bonded->terms[kind].atoms, n * arity);
        assign->rows[kind] = DEVICE_COPY_OF(&gpu->device, bonded->terms[kind].row, n);
        gpu->bonded.args.terms[kind] = *terms;
    }
    gpu->bonded.args.columns = DEVICE_ARRAY(&gpu->device, assign->columns, n_columns * WARP_SIZE);
    gpu->bonded.n_assign_threads = lay_out(assign->terms);
    assign->slot_of_id = gpu->sorter.args.slot_of_id;
    assign->n_taken = gpu->report->findings.n_terms;
    assign->keeps_places = gpu->reproducible;
    gpu->bonded.flavour = gpu->reproducible ? ANY_TERMS : ALL_ATOM_TERMS;
    gpu->bonded.args.pool = DEVICE_COPY_OF(&gpu->device, bonded->pool, bonded->n_pool);
    gpu->bonded.args.geometry = gpu->geometry;
    gpu->bonded.args.sums = gpu->stripes;
}

void gpu_bonded_assign(Gpu *gpu)
{
    gpu->bonded.assign.n_home = gpu->sorter.args.census.n_home;
    LAUNCH(&gpu->launcher, &assign_terms_kernel, gpu->bonded.assign, .stage = STAGE_SORT, .stream = NONLOCAL_STREAM,
           .n_threads = gpu->bonded.n_assign_threads);
}

static void choose_flavour(Gpu *gpu, Box box)
{
    const Bonded *bonded = &gpu->setup->bonded;
    BondedFlavour flavour = ALL_ATOM_TERMS;
    for (TermKind kind = 0; kind < N_TERM_KINDS; kind++)
        if (bonded->terms[kind].n > 0)
            flavour = terms_are_wide(bonded, kind, box) ? ANY_TERMS : MAX(flavour, least_flavour(kind));
    if (flavour > gpu->bonded.flavour) { /* never back, so that a box near the limit does not renew the graphs again */
        gpu->bonded.flavour = flavour;
        gpu->device.generation++;
    }
}

Status gpu_bonded_accept(Gpu *gpu, Error *err)
{
    choose_flavour(gpu, gpu->pinned_report->outcome.globals.box);
    int64_t n_taken[N_TERM_KINDS];
    for (int kind = 0; kind < N_TERM_KINDS; kind++) {
        n_taken[kind] = gpu->pinned_report->findings.n_terms[kind];
        if (!gpu->bonded.assign.keeps_places)
            gpu->bonded.args.terms[kind].n = (uint32_t)n_taken[kind];
    }
    TRY(domain_check_terms(gpu->domain, n_taken, err));
    return gpu_perturbed_terms_accept(gpu, err);
}

/* On the nonlocal stream, since a term may have atoms in the halo. */
void gpu_bonded_compute(Gpu *gpu, ForceWeights weights, bool energy)
{
    BondedArgs a = gpu->bonded.args;
    BondedFlavour flavour = gpu->bonded.flavour;
    a.site = gpu->sorter.args.slots.site;
    a.force = gpu->sorter.args.slots.force;
    a.tiers = gpu->force_tiers;
    for (TermKind kind = 0; kind < N_TERM_KINDS; kind++) {
        a.weights[kind] = weight_of(gpu->setup->params, weights, force_of_term(kind));
        if (a.weights[kind] == 0.0f)
            a.terms[kind].n = 0;
        if (a.terms[kind].n > 0 && a.weights[kind] != 1.0f)
            flavour = ANY_TERMS;
    }
    const size_t n_threads = lay_out(a.terms);
    LAUNCH(&gpu->launcher, &bonded_kernels[flavour][energy], a, .stage = STAGE_BONDED, .stream = NONLOCAL_STREAM,
           .n_threads = n_threads);
}
