/* Pair forces from the inner list. */
#include "task.cuh"

#ifndef PAIR_RESIDENT_WARPS
#define PAIR_RESIDENT_WARPS 20
#endif

enum Run { RUN_MASKED, RUN_LJ, RUN_CHARGE };

/* Where a cluster's missing atoms stand: beyond the cut-off of all that it lists. */
constexpr float FAR_AWAY = 4.0f;

template <int DEGREE, LjForm FORM, bool ENERGY, ClusterKind KIND> struct ClusterForces {
    static constexpr bool TRIPLES = KIND == KIND_TRIPLES || KIND == KIND_TRIPLES_ALL_LJ;
    static constexpr int N_UNLIKE = TRIPLES ? 2 : CLUSTER_ATOMS; /* atoms that differ in their parameters */
    static constexpr int N_WITH_LJ = KIND == KIND_TRIPLES ? 1 : N_UNLIKE;

    const PairArgs &a;
    const TaskReader &reader;
    Vec3 x[CLUSTER_ATOMS], f[CLUSTER_ATOMS];
    float charge[N_UNLIKE];
    uint32_t lj_row[N_WITH_LJ];
    float coulomb_energy, lj_energy, virial[N_TENSOR];

    /* The list is read two rounds ahead, and its atoms one. */
    const uint32_t *entries;
    int round_start;
    uint32_t entry, later_entry, lj_type;
    Site site;

    DEVICE constexpr int like(int i)
    {
        return TRIPLES ? i % 3 != 0 : i;
    }

    __device__ __forceinline__ uint32_t read_entry(int rounds_ahead) const
    {
        const int at = round_start + rounds_ahead * WARP_SIZE + lane_index();
        return at < reader.task.inner.n_all ? __ldcs(entries + at) : a.dummy_slot;
    }

    template <bool WITH_TYPE> __device__ __forceinline__ void read_atom()
    {
        site = load_wide(a.slots.site + (entry & reader.slot_mask));
        if (WITH_TYPE)
            lj_type = __ldg(a.slots.lj_type + (entry & reader.slot_mask));
    }

    __device__ __forceinline__ void load()
    {
        const Task &task = reader.task;
        entries = reader.entries(a.list.inner, task.inner.n_all);
        entry = read_entry(0);
        later_entry = read_entry(1);
        UNROLL
        for (int i = 0; i < CLUSTER_ATOMS; i++) {
            const int slot = i < task.n_atoms ? slot_in_cluster(task, TRIPLES, i) : a.dummy_slot;
            const Site own = load_wide(a.slots.site + slot);
            x[i] = i == 0             ? vec3(0.0f, 0.0f, 0.0f)
                   : i < task.n_atoms ? reader.place_of_own(own.position)
                                      : vec3(FAR_AWAY, FAR_AWAY, FAR_AWAY);
            if (i < N_UNLIKE)
                charge[i] = own.charge;
            if (i < N_WITH_LJ)
                lj_row[i] = __ldg(a.slots.lj_type + slot) * a.n_lj_types;
        }
        read_atom<true>();
    }

    /* Returns the force on j. */
    template <Run RUN>
    __device__ __forceinline__ Vec3 interact(Vec3 xj, float qj, const LennardJones *lj, uint32_t mask)
    {
        constexpr bool ENDS_SMOOTHLY = DEGREE > 0 && !ENERGY && RUN != RUN_MASKED;
        Vec3 fj = {};
        UNROLL
        for (int i = 0; i < CLUSTER_ATOMS; i++) {
            const Vec3 d = vec_sub(xj, x[i]);
            const bool excluded = RUN == RUN_MASKED && mask >> i & 1;
            const float u = RUN == RUN_MASKED && mask >> (SKIP_BIT + i) & 1 ? 1.0f : clamped_u(d);
            const float inv_r = excluded ? 0.0f : inverse_sqrt(u);
            float force_over_r = 0.0f;
            if (KIND != KIND_BARE) {
                const float qq = ENDS_SMOOTHLY || u < 1.0f ? charge[like(i)] * qj : 0.0f;
                const PairTerm term = coulomb(&a.params, DEGREE, u, inv_r, excluded);
                force_over_r = qq * term.force_over_r;
                coulomb_energy += qq * term.energy;
            }
            if (RUN != RUN_CHARGE && like(i) < N_WITH_LJ) {
                const PairTerm term = lennard_jones(&a.params, FORM, lj[like(i)], u, inv_r);
                if (u < a.params.lj_cutoff_u) {
                    force_over_r += term.force_over_r;
                    lj_energy += excluded ? 0.0f : term.energy;
                }
            }
            fj = i == 0 ? vec_scale(force_over_r, d) : vec_add_scaled(fj, force_over_r, d);
            f[i] = vec_add_scaled(f[i], -force_over_r, d);
        }
        return fj;
    }

    /* The last round of a run takes entries of the next, for which the extra work comes to zero. */
    template <Run RUN> __device__ __forceinline__ void run_to(int end)
    {
        const Task &task = reader.task;
#pragma unroll 1
        for (; round_start < end; round_start += WARP_SIZE) {
            const uint32_t j = entry & reader.slot_mask;
            const float qj = site.charge;
            const Vec3 xj = reader.place_of_entry(entry, site.position);
            LennardJones lj[N_WITH_LJ];
            if (RUN != RUN_CHARGE) {
                UNROLL
                for (int i = 0; i < N_WITH_LJ; i++) {
                    const float2 both = __ldg((const float2 *)a.lj + (lj_row[i] + lj_type));
                    lj[i] = {both.x, both.y};
                }
            }
            uint32_t mask = 0;
            if (RUN == RUN_MASKED && round_start + lane_index() < task.n_masked)
                mask = __ldg(a.list.outer + (size_t)task.start * LIST_ALIGNMENT + task.outer.n_all + round_start +
                             lane_index());
            entry = later_entry;
            read_atom<RUN != RUN_CHARGE>();
            later_entry = read_entry(2);

            const Vec3 fj = interact<RUN>(xj, qj, lj, mask);
            if (j != a.dummy_slot) /* atomics on one address would queue */
                add_force(a.slots.force + j, fj);
            if (ENERGY)
                tensor_add_outer(virial, 1.0f, xj, fj);
        }
    }

    __device__ __forceinline__ void store()
    {
        float components[3 * CLUSTER_ATOMS];
        memcpy(components, f, sizeof f);
        const LaneSum mine = sum_each<3 * CLUSTER_ATOMS>(components);
        const unsigned i = unsigned(mine.index) / 3;
        if (i < reader.task.n_atoms)
            accumulate((float *)(a.slots.force + slot_in_cluster(reader.task, TRIPLES, i)) + (mine.index - 3 * i),
                       mine.sum);
        if (ENERGY) {
            UNROLL
            for (int k = 1; k < CLUSTER_ATOMS; k++)
                tensor_add_outer(virial, 1.0f, x[k], f[k]);
            Sums *sums = own_stripe(a.sums);
            add_to_sums<1>(sums->energy + ENERGY_COULOMB, &coulomb_energy, a.params.cutoff_nm);
            add_to_sums<1>(sums->energy + ENERGY_LJ, &lj_energy, a.params.cutoff_nm);
            add_to_sums<N_TENSOR>(sums->virial, virial, -0.5 * a.params.cutoff_nm);
        }
    }

    DEVICE void compute(const PairArgs &args, const TaskReader &task_reader)
    {
        ClusterForces cluster = {args, task_reader};
        cluster.load();
        cluster.run_to<RUN_MASKED>(task_reader.task.n_masked);
        cluster.run_to<RUN_LJ>(task_reader.task.inner.n_lj);
        if (KIND != KIND_BARE)
            cluster.run_to<RUN_CHARGE>(task_reader.task.inner.n_all);
        cluster.store();
    }
};

template <int DEGREE, LjForm FORM, bool ENERGY>
static __global__ void __launch_bounds__(PAIR_THREADS, (ENERGY ? 16 : PAIR_RESIDENT_WARPS) / PAIR_WARPS)
    pair_forces(const __grid_constant__ PairArgs a)
{
    TaskReader reader;
    if (!reader.open(a, blockIdx.x * PAIR_WARPS + (PAIR_WARPS > 1 ? threadIdx.x / WARP_SIZE : 0)))
        return;
    if (reader.task.kind == KIND_TRIPLES)
        ClusterForces<DEGREE, FORM, ENERGY, KIND_TRIPLES>::compute(a, reader);
    else if (reader.task.kind == KIND_TRIPLES_ALL_LJ)
        ClusterForces<DEGREE, FORM, ENERGY, KIND_TRIPLES_ALL_LJ>::compute(a, reader);
    else if (reader.task.kind == KIND_SINGLES)
        ClusterForces<DEGREE, FORM, ENERGY, KIND_SINGLES>::compute(a, reader);
    else
        ClusterForces<0, FORM, ENERGY, KIND_BARE>::compute(a, reader);
}

#define EACH_LJ_FORM(degree, energy)                                                    \
    {                                                                                   \
        KERNEL("pairs", PairArgs, pair_forces<degree, LJ_CUT, energy>),                 \
            KERNEL("pairs", PairArgs, pair_forces<degree, LJ_FORCE_SWITCH, energy>),    \
            KERNEL("pairs", PairArgs, pair_forces<degree, LJ_POTENTIAL_SWITCH, energy>) \
    }
#define FLAVOUR(degree)                     \
    {                                       \
        degree, EACH_LJ_FORM(degree, false) \
    }

EXPORTED const Kernel pair_energy_kernels[N_LJ_FORMS] = EACH_LJ_FORM(MAX_SCREENING_DEGREE, true);
EXPORTED const PairFlavour pair_force_flavours[N_PAIR_DEGREES] = {
    FLAVOUR(0), FLAVOUR(4), FLAVOUR(5), FLAVOUR(6), FLAVOUR(7), FLAVOUR(8), FLAVOUR(10), FLAVOUR(MAX_SCREENING_DEGREE)};
