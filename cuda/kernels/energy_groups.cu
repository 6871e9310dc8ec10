/* Energies by energy group. They are rare, so one plain loop serves every kind of cluster and interaction. */
#include "energy_groups.cuh"
#include "task.cuh"

struct GroupedAtom {
    Vec3 x;
    float charge;
    int lj_type, group;
};

DEVICE GroupedAtom grouped_atom(const GroupPairArgs &args, uint32_t slot, const Site &site, Vec3 x)
{
    const bool is_real = slot != args.pairs.dummy_slot;
    return {x, site.charge, args.pairs.slots.lj_type[slot], is_real ? group_of_slot(args.table, slot) : NO_SUM};
}

static __global__ void __launch_bounds__(WARP_SIZE) group_pairs(const __grid_constant__ GroupPairArgs args)
{
    const PairArgs &a = args.pairs;
    TaskReader reader;
    if (!reader.open(a))
        return;
    const Task &task = reader.task;
    const uint32_t own_slot = reader.slot_of_lane(a, holds_triples(task.kind));
    const Site own_site = load_wide(a.slots.site + own_slot);
    const GroupedAtom own = grouped_atom(args, own_slot, own_site, reader.place_of_own(own_site.position));
    const uint32_t *entries = reader.entries(a.list.inner, task.inner.n_all);

    for (int base = 0; base < task.inner.n_all; base += WARP_SIZE) {
        const int at = base + lane_index();
        const uint32_t entry = at < task.inner.n_all ? entries[at] : a.dummy_slot, slot = entry & reader.slot_mask;
        const uint32_t mask = at < task.n_masked ? __ldg(reader.masks(a) + at) : 0;
        const Site site = load_wide(a.slots.site + slot);
        const GroupedAtom j = grouped_atom(args, slot, site, reader.place_of_entry(task.imaged, entry, site.position));
        float coulomb_sum = 0.0f, lj_sum = 0.0f;
        for (int k = 0; k < task.n_atoms; k++) {
            const GroupedAtom i = from_lane(own, k);
            const Vec3 d = vec_sub(j.x, i.x);
            const bool excluded = mask >> k & 1;
            const float u = mask >> (SKIP_BIT + k) & 1 ? 1.0f : clamped_u(d.x, d.y, d.z), inv_r = inverse_sqrt(u);
            if (u < 1.0f)
                coulomb_sum +=
                    i.charge * j.charge * coulomb(&a.params, MAX_SCREENING_DEGREE, u, inv_r, excluded).energy;
            if (u < a.params.lj_cutoff_u && !excluded)
                lj_sum +=
                    lennard_jones(&a.params, a.params.lj_form, a.lj[i.lj_type * a.n_lj_types + j.lj_type], u, inv_r)
                        .energy;
            if (__shfl_sync(ALL_LANES, own.group, k + 1) != i.group) {
                const int first = j.group == NO_SUM ? NO_SUM : first_group_sum(args.table.n_groups, i.group, j.group);
                add_by_group(args.table, first, coulomb_sum, lj_sum, a.params.cutoff_nm);
                coulomb_sum = lj_sum = 0.0f;
            }
        }
    }
}

static __global__ void group_terms(const __grid_constant__ GroupTermArgs args)
{
    const BondedArgs &a = args.bonded;
    TermEnergy energy = {};
    int first = NO_SUM;
    const int32_t *entries = a.columns + first_entry(&a.terms[args.kind], 2, uint32_t(thread_index()));
    if (thread_index() < a.terms[args.kind].n && entries[0] != NOT_TAKEN) {
        const int32_t i = entries[0], j = entries[WARP_SIZE];
        energy = pair_term_energy(a.pool + entries[2 * WARP_SIZE], &a.geometry->lattice, a.site[i].position,
                                  a.site[j].position);
        first = first_group_sum(args.table.n_groups, group_of_slot(args.table, i), group_of_slot(args.table, j)) +
                group_coulomb_index(args.kind);
    }
    add_by_group(args.table, first, energy.coulomb, energy.energy, 1.0);
}

EXPORTED const Kernel group_pairs_kernel = KERNEL("pairs by group", GroupPairArgs, group_pairs);
EXPORTED const Kernel group_terms_kernel = KERNEL("pair terms by group", GroupTermArgs, group_terms);
