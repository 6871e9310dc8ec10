/* All bonded terms, in one kernel. */
#include "bonded.h"
#include "physics/bonded.h"
#include "warp.cuh"

template <int KIND> struct Constant {
    static constexpr TermKind kind = TermKind(KIND);
};

/* Calls visit(kind as a constant, the lane's term). The last kinds are the dearest, so their warps come first. */
template <int KIND = 0, class Visit> DEVICE void with_own_term(const LocalTerms *terms, Visit visit)
{
    if constexpr (KIND < N_TERM_KINDS) {
        const size_t first_thread = (size_t)terms[KIND].first_warp * WARP_SIZE;
        if (thread_index() >= first_thread)
            visit(Constant<KIND>(), thread_index() - first_thread);
        else
            with_own_term<KIND + 1>(terms, visit);
    }
}

/* A term with an atom that is not here is left out, which the count shows. */
static __global__ void assign_terms(const __grid_constant__ AssignArgs a)
{
    with_own_term(a.terms, [&](auto constant, size_t term) {
        constexpr TermKind kind = decltype(constant)::kind;
        const LocalTerms &terms = a.terms[kind];
        const int arity = term_arity(kind);
        int slots[MAX_TERM_ATOMS] = {};
        bool taken = term < terms.n;
        UNROLL
        for (int k = 0; k < arity; k++)
            if (taken) {
                slots[k] = a.slot_of_id[a.ids[kind][term * arity + k]];
                taken = slots[k] >= 0 && slots[0] < a.n_home;
            }
        const Lanes takers = __ballot_sync(ALL_LANES, taken);
        const uint32_t first = lane_index() == 0 && takers ? atomicAdd(a.n_taken + kind, __popc(takers)) : 0;
        int32_t *to = terms.columns + __shfl_sync(ALL_LANES, first, 0) + rank_in(takers);
        if (!taken)
            return;
        UNROLL
        for (int k = 0; k < arity; k++)
            to[k * terms.stride] = slots[k];
        to[arity * terms.stride] = a.rows[kind][term];
    });
}

template <bool ENERGY>
static __global__ void __launch_bounds__(BLOCK_THREADS) bonded(const __grid_constant__ BondedArgs a)
{
    with_own_term(a.terms, [&](auto constant, size_t term) {
        constexpr TermKind kind = decltype(constant)::kind;
        const LocalTerms &terms = a.terms[kind];
        const int arity = term_arity(kind);
        TermEnergy energy = {};
        float virial[N_TENSOR] = {};
        if (term < terms.n) {
            int slots[MAX_TERM_ATOMS];
            Position positions[MAX_TERM_ATOMS];
            Vec3 r[MAX_TERM_ATOMS] = {}, f[MAX_TERM_ATOMS];
            UNROLL
            for (int k = 0; k < arity; k++) {
                slots[k] = __ldg(terms.columns + k * terms.stride + term);
                positions[k] = load_wide(a.slots.site + slots[k]).position;
            }
            UNROLL
            for (int k = 1; k < arity; k++)
                r[k] = separation(&a.geometry->lattice, positions[k], positions[0]);
            energy = evaluate_term(kind, a.pool, __ldg(terms.columns + arity * terms.stride + term), r, f);
            UNROLL
            for (int k = 0; k < arity; k++) {
                add_force(a.slots.force + slots[k], f[k]);
                if (ENERGY && k > 0)
                    tensor_add_outer(virial, 1.0f, r[k], f[k]);
            }
        }
        if (ENERGY) {
            Sums *sums = own_stripe(a.sums);
            add_to_sums<1>(sums->energy + kind, &energy.energy, 1.0);
            if (kind == TERM_PAIR)
                add_to_sums<1>(sums->energy + ENERGY_COULOMB_14, &energy.coulomb, 1.0);
            add_to_sums<N_TENSOR>(sums->virial, virial, -0.5);
        }
    });
}

EXPORTED const Kernel assign_terms_kernel = KERNEL("assign terms", AssignArgs, assign_terms);
EXPORTED const Kernel bonded_kernels[2] = {KERNEL("bonded", BondedArgs, bonded<false>),
                                           KERNEL("bonded", BondedArgs, bonded<true>)};
