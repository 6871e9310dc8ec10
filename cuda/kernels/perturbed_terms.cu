/* The bonded terms that differ between states A and B. */
#include "keyed_sums.cuh"
#include "perturbed_terms.h"
#include "physics/group_pairs.h"

/* A thread's term. It is taken if its first atom is at home and the others are present. */
template <bool ANY_KIND> struct OwnTerm {
    PerturbedTerm term = {};
    bool taken;
    int slots[MAX_PERTURBED_ATOMS] = {};
    Position position[MAX_TERM_ATOMS] = {};

    __device__ __forceinline__ TermKind kind() const
    {
        return ANY_KIND ? term.kind : TERM_PAIR;
    }

    __device__ __forceinline__ OwnTerm(const PerturbedTermArgs &a, size_t index) : taken(index < (size_t)a.n)
    {
        if (!taken)
            return;
        term = load_wide(a.terms + index);
        UNROLL
        for (int k = 0; k < MAX_PERTURBED_ATOMS; k++)
            if (k < term_arity(kind())) {
                slots[k] = __ldg(a.slot_of_id + term.atoms[k]);
                taken &= slots[k] >= 0 && slots[0] < a.n_home;
            }
        UNROLL
        for (int k = 0; k < MAX_PERTURBED_ATOMS; k++)
            if (taken && k < term_arity(kind()))
                position[k] = load_wide(a.site + slots[k]).position;
    }

    __device__ __forceinline__ void blend(const PerturbedTermArgs &a, const Lambdas *lambdas, bool measures,
                                          BlendedTerm *blended) const
    {
        blend_term({&a.core, &a.geometry->lattice, &a.geometry->box}, kind(), a.states + term.states, lambdas, position,
                   measures, blended);
    }
};

template <bool ANY_KIND, bool ENERGY>
static __global__ void perturbed_terms(const __grid_constant__ PerturbedTermArgs a)
{
    const OwnTerm<ANY_KIND> own(a, thread_index());
    const TermKind kind = own.kind();
    const bool acts = own.taken && thread_index() < (size_t)a.n_acting && a.weights[kind] != 0.0f;
    const bool measures = ENERGY && a.lambda_sums.values;
    BlendedTerm blended;
    blended.energy = blended.slope = {};
    if (acts || (own.taken && measures))
        own.blend(a, &a.now->lambdas, measures, &blended);
    UNROLL
    for (int k = 0; k < MAX_PERTURBED_ATOMS; k++)
        if (acts && k < term_arity(kind))
            add_force_either_way(a.force, a.tiers, own.slots[k], vec_scale(a.weights[kind], blended.f[k]));
    if (!ENERGY)
        return;

    float moment[N_TENSOR] = {}, skew[N_TENSOR] = {};
    if (acts)
        add_term_moment(kind, blended.row, blended.r, blended.f, moment);
    if (acts && has_torque(kind))
        add_term_skew(blended.r, blended.f, skew);
    add_by_field<1>(a.sums, acts ? FIELD(energy) + kind : NO_SUM, &blended.energy.energy, 1.0);
    add_by_field<1>(a.sums, acts && is_pair_term(kind) ? FIELD(energy) + ENERGY_COULOMB_14 : NO_SUM,
                    &blended.energy.coulomb, 1.0);
    add_by_field<N_TENSOR>(a.sums, acts ? FIELD(virial) : NO_SUM, moment, -0.5);
    add_by_field<N_TENSOR>(a.sums, acts && has_torque(kind) ? FIELD(virial_skew) : NO_SUM, skew, -0.5);
    if (!measures)
        return;
    add_by_field<1>(a.lambda_sums, own.taken ? FIELD_CURVED + lambda_of_term(kind) : NO_SUM, &blended.slope.energy,
                    1.0);
    add_to_sums<1>(a.lambda_sums, FIELD_CURVED + LAMBDA_COULOMB, &blended.slope.coulomb, 1.0);
}

static __global__ void foreign_terms(const __grid_constant__ PerturbedTermArgs a)
{
    const size_t warp = thread_index() / WARP_SIZE;
    const int state = int(warp % a.path->n_states);
    const OwnTerm<true> own(a, warp / a.path->n_states * WARP_SIZE + lane_index());
    const Lambdas *here = &a.now->lambdas, *there = &a.path->states[state];
    TermEnergy before = {}, last = {};
    NO_UNROLL
    for (int k = 0; k < 2 && own.taken && !term_is_alike(own.kind(), here, there); k++) {
        BlendedTerm blended;
        own.blend(a, k ? there : here, false, &blended);
        before = last;
        last = blended.energy;
    }
    const float above = energy_above(last, before);
    add_to_sums<1>(a.lambda_sums, FIELD_FOREIGN + state, &above, 1.0);
}

static __global__ void count_terms(const __grid_constant__ PerturbedTermArgs a)
{
    if (OwnTerm<true>(a, thread_index()).taken)
        atomicAdd(a.n_taken, 1u);
}

static __global__ void pairs_by_group(const __grid_constant__ PerturbedTermArgs a)
{
    const OwnTerm<false> own(a, thread_index());
    BlendedTerm blended;
    blended.energy = {};
    int first = NO_SUM;
    if (own.taken && is_pair_term(own.term.kind)) {
        own.blend(a, &a.now->lambdas, false, &blended);
        first = first_group_sum(a.n_groups, a.group_of_id[own.term.atoms[0]], a.group_of_id[own.term.atoms[1]]) +
                GROUP_COULOMB_14;
    }
    const float energies[2] = {blended.energy.coulomb, blended.energy.energy};
    add_by_field<2>(a.sums, first, energies, 1.0);
}

#define OF_TERMS(name, ...) KERNEL(name, PerturbedTermArgs, __VA_ARGS__)
EXPORTED const Kernel perturbed_terms_kernels[2][2] = {{OF_TERMS("perturbed terms", perturbed_terms<false, false>),
                                                        OF_TERMS("perturbed terms", perturbed_terms<false, true>)},
                                                       {OF_TERMS("perturbed terms", perturbed_terms<true, false>),
                                                        OF_TERMS("perturbed terms", perturbed_terms<true, true>)}};
EXPORTED const Kernel foreign_terms_kernel = OF_TERMS("foreign terms", foreign_terms);
EXPORTED const Kernel count_perturbed_terms_kernel = OF_TERMS("count perturbed terms", count_terms);
EXPORTED const Kernel perturbed_terms_by_group_kernel = OF_TERMS("perturbed terms by group", pairs_by_group);
