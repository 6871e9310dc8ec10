/* The trials of a minimisation. */
#include "block_team.cuh"
#include "descent.h"
#include "own_group.cuh"
#include "physics/descent_chain.h"
#include "sums.cuh"

DEVICE Tally join_in_warp(Tally tally)
{
    UNROLL
    for (int distance = WARP_SIZE / 2; distance > 0; distance /= 2)
        tally = tally_join(tally, from_lane(tally, lane_index() ^ distance));
    return tally;
}

/* The block's first thread gets the result. */
template <int N_THREADS> DEVICE Tally join_in_block(Tally tally)
{
    __shared__ Tally of_warp[N_THREADS / WARP_SIZE];
    tally = join_in_warp(tally);
    if (lane_index() == 0)
        of_warp[threadIdx.x / WARP_SIZE] = tally;
    __syncthreads();
    for (int warp = 1; warp < N_THREADS / WARP_SIZE && threadIdx.x == 0; warp++)
        tally = tally_join(tally, of_warp[warp]);
    return tally;
}

static __global__ void __launch_bounds__(BLOCK_THREADS) tally_groups(const __grid_constant__ DescentArgs a)
{
    const UpdateArgs &u = a.update;
    const Lattice lattice = u.geometry->lattice;
    const bool searched = a.descent->phase == DESCENT_SEARCHED;
    OwnGroup own(u, u.drive);
    Vec3 r[MAX_GROUP_ATOMS] = {};
    Trail trail[MAX_GROUP_ATOMS];
    int32_t id[MAX_GROUP_ATOMS];
    own.for_each_atom([&](int k, int slot) {
        r[k] = separation(&lattice, own.position[k], own.position[0]);
        trail[k] = a.trails[slot];
        id[k] = __ldg(u.stage.id + __ldg(u.slots.local + slot));
    });
    float virial[N_TENSOR] = {};
    if (own.group.n_atoms > 0)
        project_group(&own.type, own.role, r, own.f, virial);
    Tally tally = {};
    own.for_each_atom([&](int k, int slot) {
        tally_atom(&tally, &lattice, searched, id[k], own.position[k], direction_of(&own.type, k, own.v[k]), own.f[k],
                   &trail[k]);
        a.trails[slot] = trail[k];
        u.slots.force[slot] = {};
    });
    add_to_sums<N_TENSOR>(u.sums, FIELD(virial), virial, 1.0);
    tally = join_in_block<BLOCK_THREADS>(tally);
    if (threadIdx.x == 0)
        a.tallies[blockIdx.x] = tally;
}

static __global__ void __launch_bounds__(ADDING_THREADS) add_up_trial(const __grid_constant__ DescentArgs a)
{
    for (int k = threadIdx.x; k < n_trial_values(a.n_ranks); k += ADDING_THREADS)
        a.values[k] = k < N_FORCE_SUMS ? take_from_stripes(a.update.sums, k) : 0.0;
    Tally tally = {};
    for (int block = threadIdx.x; block < a.n_tallies; block += ADDING_THREADS)
        tally = tally_join(tally, a.tallies[block]);
    tally = join_in_block<ADDING_THREADS>(tally);
    if (threadIdx.x > 0)
        return;
    tally.n_unmet = *a.unmet;
    *tally_of_rank(a.values, a.rank) = tally;
    *a.unmet = 0;
    /* An atom off its brick has also passed the leeway, and the trial is void. */
    if (fault_severity(*a.update.faults.worst) == FAULT_LEFT_BRICK)
        *a.update.faults.worst = NO_FAULT;
}

static __global__ void judge(const __grid_constant__ DescentArgs a)
{
    prefetch_lines(a.descent, offsetof(Descent, records));
    prefetch_lines(a.values, n_trial_values(a.n_ranks) * sizeof(double));
    if (thread_index() == 0)
        judge_trial(a.descent, a.values, a.n_ranks);
}

static __global__ void __launch_bounds__(BLOCK_THREADS) move_groups(const __grid_constant__ DescentArgs a)
{
    const UpdateArgs &u = a.update;
    const Lattice lattice = u.geometry->lattice;
    const Orders orders = a.descent->orders;
    OwnGroup own(u, u.drive);
    Trail trail[MAX_GROUP_ATOMS];
    own.for_each_atom([&](int k, int slot) { trail[k] = a.trails[slot]; });
    own.for_each_atom([&](int k, int slot) {
        own.v[k] = obey_orders(orders, own.position[k], direction_of(&own.type, k, own.v[k]), &trail[k]);
        own.position[k] = trail[k].lowest;
        if (orders.accept)
            a.trails[slot] = trail[k];
    });
    if (own.group.n_atoms > 0 &&
        !move_group(own.type, own.role, &lattice, orders.length_nm, (float)a.descent->leeway_nm, own.v, own.position))
        *a.unmet = 1;
    own.store(u);
}

/* The block's chain, with `vector_at(slot)` entered for each atom. False if it is not at home. */
template <class Vector> DEVICE bool take_chain(const DescentArgs &a, Chain *chain, Vector vector_at)
{
    const ChainSpan span = a.spans[blockIdx.x];
    const int32_t *ids = a.chain_ids + span.first_atom;
    if (home_slot(a.slot_of_id, a.n_home, ids[0]) < 0)
        return false;
    *chain = chain_of_block(a.chains, span);
    FOR_OWN (k, chain->own_atoms) {
        const int slot = a.slot_of_id[ids[k]];
        chain_take(chain, &a.update.drive, k, ids[k], a.update.slots.motion[slot].role,
                   a.update.slots.site[slot].position, vector_at(slot));
    }
    return true;
}

static __global__ void __launch_bounds__(LARGEST_PATCH) project_chains(const __grid_constant__ DescentArgs a)
{
    __shared__ Team::Parts parts;
    const UpdateArgs &u = a.update;
    Chain chain;
    if (!take_chain(a, &chain, [&](int slot) { return u.slots.force[slot].sum; }))
        return;
    const Team team = form_team(&parts);
    const Lattice lattice = u.geometry->lattice;
    float virial[N_TENSOR] = {};
    project_chain(&team, &chain, &u.drive, &lattice, virial);
    FOR_OWN (k, chain.own_atoms)
        u.slots.force[a.slot_of_id[chain.atom_work[k].id]].sum = chain.atom_work[k].moved;
    add_to_sums<N_TENSOR>(u.sums, FIELD(virial), virial, 1.0);
}

static __global__ void __launch_bounds__(LARGEST_PATCH) move_chains(const __grid_constant__ DescentArgs a)
{
    __shared__ Team::Parts parts;
    const UpdateArgs &u = a.update;
    const float length_nm = a.descent->orders.length_nm;
    Chain chain;
    if (length_nm == 0.0f ||
        !take_chain(a, &chain, [&](int slot) { return vec_scale(length_nm, u.slots.motion[slot].velocity); }))
        return;
    const Team team = form_team(&parts);
    const Lattice lattice = u.geometry->lattice;
    if (!constrain_chain_move(&team, &chain, &u.drive, &lattice, (float)a.descent->leeway_nm)) {
        *a.unmet = 1;
        return;
    }
    FOR_OWN (k, chain.own_atoms)
        u.slots.site[a.slot_of_id[chain.atom_work[k].id]].position =
            position_moved(&lattice, chain.places[k].position, chain.atom_work[k].moved);
}

static __global__ void stage_lowest(const __grid_constant__ DescentArgs a)
{
    const size_t slot = thread_index();
    if (slot >= (size_t)a.n_home)
        return;
    const int local = a.update.slots.local[slot];
    a.update.stage.position[local] = a.trails[slot].lowest;
    a.update.stage.force[local] = a.trails[slot].lowest_force;
}

EXPORTED const Kernel project_chains_kernel = KERNEL("project chains", DescentArgs, project_chains);
EXPORTED const Kernel tally_groups_kernel = KERNEL("tally groups", DescentArgs, tally_groups);
EXPORTED const Kernel add_up_trial_kernel = KERNEL("add up trial", DescentArgs, add_up_trial);
EXPORTED const Kernel judge_trial_kernel = KERNEL("judge trial", DescentArgs, judge);
EXPORTED const Kernel move_groups_kernel = KERNEL("move groups", DescentArgs, move_groups);
EXPORTED const Kernel move_chains_kernel = KERNEL("move chains", DescentArgs, move_chains);
EXPORTED const Kernel stage_lowest_kernel = KERNEL("stage lowest", DescentArgs, stage_lowest);
