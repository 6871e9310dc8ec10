/* The forces and energies of the pairs of perturbed atoms, at a thread a pair. */
#include "energy_groups.cuh"
#include "perturbed_pairs.h"

struct LanePair {
    Partner i, j;
    PerturbedPair pair;
    PairLambdas lambdas;
    Vec3 d; /* from j to i, in cut-offs */
    float u;
    bool counts;
    PerturbedParts parts;

    /* False if the warp has no row. No load waits for that answer, nor for the distance. */
    __device__ __forceinline__ bool open(const PerturbedPairArgs &a)
    {
        const size_t row = thread_index() / WARP_SIZE;
        if (row >= a.list.capacity)
            return false;
        i = load_wide(a.list.owners + row);
        j = load_wide(a.list.partners + thread_index());
        lambdas = pair_lambdas(&a.now->lambdas);
        const Lattice lattice = a.geometry->lattice;
        const Vec3 sure = sure_units(a.geometry->height_nm, a.core.pair.cutoff_nm);
        if (row >= __ldg(a.list.n_rows))
            return false;
        pair = pair_of_partners(&a.tables, i, j);
        const Vec3 units =
            position_difference(load_wide(a.slots.site + i.slot).position, load_wide(a.slots.site + j.slot).position);
        Vec3 d_nm = transform(lattice.to_nm, units);
        if ((j.is_excluded || may_have_nearer_image(units, sure)) &&
            vec_dot(d_nm, d_nm) >= a.core.pair.cutoff_nm * a.core.pair.cutoff_nm)
            d_nm = nearest_image(lattice.to_nm, d_nm);
        d = vec_scale(a.per_cutoff_nm, d_nm);
        u = vec_dot(d, d);
        counts = j.is_excluded || (u < 1.0f && j.slot != i.slot);
        parts = {};
        if (counts)
            parts = perturbed_parts(&a.core, &pair, lambdas, u, j.is_excluded);
        return true;
    }
};

DEVICE void add_forces(const PerturbedPairArgs &a, const LanePair &lane)
{
    const Vec3 f = vec_scale(a.weight * force_over_r_of(&lane.parts), lane.d);
    if (lane.counts)
        add_force_either_way(a.slots.force, a.tiers, lane.j.slot, vec_scale(-1.0f, f));
    const float components[3] = {f.x, f.y, f.z};
    const LaneSum on_own = sum_each<3>(components);
    if (on_own.index >= 0 && a.tiers.values)
        add_component_exactly(a.tiers, lane.i.slot, on_own.index, on_own.sum);
    else if (on_own.index >= 0)
        accumulate((float *)(a.slots.force + lane.i.slot) + on_own.index, on_own.sum);
}

DEVICE void add_energies(const PerturbedPairArgs &a, const LanePair &lane)
{
    const float unit_nm = a.core.pair.cutoff_nm, coulomb = lane.parts.coulomb.energy + lane.parts.screening.energy;
    float moment[N_TENSOR] = {};
    tensor_add_outer(moment, force_over_r_of(&lane.parts), lane.d, lane.d);
    add_to_sums<1>(a.sums, FIELD(energy) + ENERGY_COULOMB, &coulomb, unit_nm);
    add_to_sums<1>(a.sums, FIELD(energy) + ENERGY_LJ, &lane.parts.lj.energy, unit_nm);
    add_to_sums<N_TENSOR>(a.sums, FIELD(virial), moment, -0.5 * unit_nm);
}

DEVICE void measure(const PerturbedPairArgs &a, const LanePair &lane)
{
    const float unit_nm = a.core.pair.cutoff_nm;
    const PairSlopes slopes = slopes_of(&a.core, &lane.pair, &lane.parts);
    add_to_sums<2>(a.lambda_sums, FIELD_LINEAR + LAMBDA_COULOMB, slopes.linear, unit_nm);
    add_to_sums<2>(a.lambda_sums, FIELD_CURVED + LAMBDA_COULOMB, slopes.curved, unit_nm);
    const int n_states = a.measure == MEASURE_FOREIGN ? a.path->n_states : 0;
    for (int first = 0; first < n_states; first += WARP_SIZE) {
        const PairLambdas fetched = pair_lambdas(&a.path->states[min(first + lane_index(), n_states - 1)]);
        for (int k = 0; k < min(n_states - first, WARP_SIZE); k++) {
            const PairLambdas there = from_lane(fetched, k);
            const float change = lane.counts && !lane.j.is_excluded
                                     ? foreign_change(&a.core, &lane.pair, &lane.parts, lane.lambdas, there, lane.u)
                                     : 0.0f;
            if (__any_sync(ALL_LANES, change != 0.0f))
                add_to_sums<1>(a.lambda_sums, FIELD_FOREIGN + first + k, &change, unit_nm);
        }
    }
}

template <bool ENERGY>
static __global__ void __launch_bounds__(BLOCK_THREADS) perturbed_pairs(const __grid_constant__ PerturbedPairArgs a)
{
    LanePair lane;
    if (!lane.open(a) || !__any_sync(ALL_LANES, lane.counts))
        return;
    add_forces(a, lane);
    if (ENERGY)
        add_energies(a, lane);
    if (ENERGY && a.measure)
        measure(a, lane);
}

static __global__ void perturbed_group_pairs(const __grid_constant__ PerturbedPairArgs a)
{
    LanePair lane;
    if (!lane.open(a))
        return;
    const GroupTable &table = a.groups;
    const int first =
        first_group_sum(table.n_groups, group_of_slot(table, lane.i.slot), group_of_slot(table, lane.j.slot));
    add_by_group(table, lane.counts ? first : NO_SUM, lane.parts.coulomb.energy + lane.parts.screening.energy,
                 lane.parts.lj.energy, a.core.pair.cutoff_nm);
}

EXPORTED const Kernel perturbed_pair_kernels[2] = {KERNEL("perturbed pairs", PerturbedPairArgs, perturbed_pairs<false>),
                                                   KERNEL("perturbed pairs", PerturbedPairArgs, perturbed_pairs<true>)};
EXPORTED const Kernel perturbed_group_pairs_kernel =
    KERNEL("perturbed pairs by group", PerturbedPairArgs, perturbed_group_pairs);
