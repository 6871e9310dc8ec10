/* The pull code. Atoms are summed and pushed in float; only centres and coordinates take doubles. */
#include "faults.cuh"
#include "motion_sums.cuh"
#include "pull.h"

constexpr int THREAD_MEMBERS = CHUNK_MEMBERS / BLOCK_THREADS;
static_assert(NOT_AT_HOME == -1, "as home_slot has it");

static __global__ void link_pull(const __grid_constant__ PullLinkArgs a)
{
    const PullWork &w = a.work;
    const int i = thread_index();
    if (i == 0)
        *a.clock = a.now;
    if (i < w.n_members)
        w.slots[i] = home_slot(a.slot_of_id, a.n_home, w.members[i].atom);
    if (i < w.n_bodies) {
        const int32_t slot = home_slot(a.slot_of_id, a.n_home, w.bodies[i].pbc_atom);
        note_pbc_place(&w, i, slot == NOT_AT_HOME ? NULL : &a.site[slot].position);
    }
}

DEVICE PullMoment moment_of(const PullArgs &a)
{
    const PullClock clock = *a.clock;
    const int64_t step = clock.search_step + *a.faults.n_steps - a.steps_ahead;
    return {&a.geometry->box, &a.geometry->lattice, step, clock.t0_ps + (double)step * a.work.dt_ps};
}

/* A thread's part of its block's chunk, loaded all at once. */
struct OwnMembers {
    int32_t slot[THREAD_MEMBERS];
    float share[THREAD_MEMBERS];
    Position position[THREAD_MEMBERS];

    __device__ __forceinline__ OwnMembers(const PullArgs &a, PullChunk chunk)
    {
        UNROLL
        for (int k = 0; k < THREAD_MEMBERS; k++) {
            const int m = k * BLOCK_THREADS + threadIdx.x;
            slot[k] = m < chunk.n_members ? __ldg(a.work.slots + chunk.first_member + m) : NOT_AT_HOME;
            share[k] = m < chunk.n_members ? __ldg(&a.work.members[chunk.first_member + m].share) : 0.0f;
        }
        UNROLL
        for (int k = 0; k < THREAD_MEMBERS; k++)
            position[k] = load_wide(a.slots.site + max(slot[k], 0)).position;
    }
};

DEVICE void add_tally(const PullArgs &a, const PullTally &tally)
{
    if (!a.tallies)
        return;
    add_to_sums<1>(a.sums, FIELD(energy) + ENERGY_PULL, &tally.energy, 1.0);
    add_to_sums<N_TENSOR>(a.sums, FIELD(virial), tally.virial, 1.0);
    add_to_sums<N_TENSOR>(a.sums, FIELD(virial_skew), tally.skew, 1.0);
    if (a.measures)
        add_to_sums<1>(a.lambda_sums, int(FIELD_LINEAR) + LAMBDA_RESTRAINT, &tally.slope, 1.0);
}

DEVICE void find_centres(const PullArgs &a, const PullMoment &now)
{
    for (int body = a.round.bodies.begin + threadIdx.x; body < a.round.bodies.end; body += BLOCK_THREADS)
        find_centre(&a.work, &now, body);
}

DEVICE void evaluate_coordinates(const PullArgs &a, const PullMoment &now)
{
    const double lambda = a.lambdas ? a.lambdas->lambdas.of[LAMBDA_RESTRAINT] : 0.0;
    PullTally tally = {};
    __syncthreads();
    for (int c = threadIdx.x; c < a.work.n_coordinates; c += BLOCK_THREADS)
        if (const int32_t trouble = evaluate_coordinate(&a.work, &now, c, lambda, &tally))
            report_before_update(a.faults, FAULT_PULL, trouble);
    add_tally(a, tally);
}

DEVICE void solve_constraints(const PullArgs &a, const PullMoment &now)
{
    PullTally tally = {};
    if (const int32_t trouble = threadIdx.x == 0 ? constrain_bodies(&a.work, &now, &tally) : 0)
        report(a.faults, FAULT_PULL, trouble);
    add_tally(a, tally);
}

template <PullSequel SEQUEL> DEVICE void do_sequel(const PullArgs &a, const PullMoment &now)
{
    if (SEQUEL == THEN_CENTRES || SEQUEL == THEN_COORDINATES)
        find_centres(a, now);
    if (SEQUEL == THEN_COORDINATES)
        evaluate_coordinates(a, now);
    if (SEQUEL == THEN_CONSTRAINTS)
        solve_constraints(a, now);
}

/* A warp takes a body, and a lane one sum of every fourth chunk. */
DEVICE void add_up_bodies(const PullArgs &a)
{
    constexpr int N_STRANDS = WARP_SIZE / N_PULL_SUMS;
    for (int b = a.round.bodies.begin + threadIdx.x / WARP_SIZE; b < a.round.bodies.end; b += BLOCK_WARPS) {
        const PullBody *body = a.work.bodies + b;
        const int end = min(body->first_chunk + body->n_chunks, a.round.chunks.end) * N_PULL_SUMS;
        double sum = 0.0;
#pragma unroll 8
        for (int k = body->first_chunk * N_PULL_SUMS + lane_index(); k < end; k += WARP_SIZE)
            sum += __ldcg(a.chunk_sums + k);
        UNROLL
        for (int strands = 1; strands < N_STRANDS; strands *= 2)
            sum += from_lane(sum, lane_index() ^ strands * N_PULL_SUMS);
        if (lane_index() < N_PULL_SUMS)
            a.work.sums[b * N_PULL_SUMS + lane_index()] = sum;
    }
}

template <PullSequel SEQUEL>
static __global__ void __launch_bounds__(BLOCK_THREADS, 4) sum_bodies(const __grid_constant__ PullArgs a)
{
    __shared__ float of_warp[BLOCK_WARPS][N_PULL_SUMS];
    __shared__ bool is_last;
    const PullWork &w = a.work;
    /* The sequel would wait for each line in turn. */
    prefetch_lines(w.bodies, w.n_bodies * sizeof *w.bodies);
    prefetch_lines(w.coordinates, w.n_coordinates * sizeof *w.coordinates);
    prefetch_lines(a.geometry, sizeof *a.geometry);
    const int index = a.round.chunks.begin + blockIdx.x;
    const PullChunk chunk = w.chunks[index];
    const PullMoment now = moment_of(a);
    const OwnMembers own(a, chunk);
    const PullView view = view_of(&w, &now, chunk.body);
    float sums[N_PULL_SUMS] = {};
    UNROLL
    for (int k = 0; k < THREAD_MEMBERS; k++)
        if (own.slot[k] != NOT_AT_HOME)
            add_to_centre(&view, now.lattice, own.share[k], own.position[k],
                          a.needs_velocities ? a.slots.motion[own.slot[k]].velocity : Vec3{}, sums);
    const LaneSum mine = sum_each<N_PULL_SUMS>(sums);
    if (mine.index >= 0)
        of_warp[threadIdx.x / WARP_SIZE][mine.index] = mine.sum;
    __syncthreads();
    if (threadIdx.x < N_PULL_SUMS) {
        float sum = 0.0f;
        for (int warp = 0; warp < BLOCK_WARPS; warp++)
            sum += of_warp[warp][threadIdx.x];
        a.chunk_sums[index * N_PULL_SUMS + threadIdx.x] = sum;
        __threadfence();
    }
    __syncthreads();
    if (threadIdx.x == 0) {
        is_last = atomicAdd(a.n_summed, 1u) == gridDim.x - 1;
        if (is_last)
            *a.n_summed = 0;
    }
    __syncthreads();
    if (!is_last)
        return;
    __threadfence();
    add_up_bodies(a);
    __syncthreads();
    do_sequel<SEQUEL>(a, now);
}

template <PullSequel SEQUEL>
static __global__ void __launch_bounds__(BLOCK_THREADS) pull_sequel(const __grid_constant__ PullArgs a)
{
    do_sequel<SEQUEL>(a, moment_of(a));
}

static __global__ void __launch_bounds__(BLOCK_THREADS) pull_atoms(const __grid_constant__ PullArgs a)
{
    const PullWork &w = a.work;
    const PullChunk chunk = w.chunks[blockIdx.x];
    const PullMoment now = moment_of(a);
    const OwnMembers own(a, chunk);
    const PullView view = view_of(&w, &now, chunk.body);
    const PullCentre centre = w.centres[chunk.body];
    const Vec3 on_body = force_on_body(&w, chunk.body, a.weight);
    UNROLL
    for (int k = 0; k < THREAD_MEMBERS; k++) {
        if (own.slot[k] == NOT_AT_HOME)
            continue;
        const Vec3 f = force_on_member(&view, &centre, now.lattice, own.share[k], own.position[k], on_body);
        add_force_either_way(a.slots.force, a.tiers, own.slot[k], f);
    }
}

static __global__ void __launch_bounds__(BLOCK_THREADS) shift_atoms(const __grid_constant__ PullShiftArgs a)
{
    const HeldAtom held = thread_index() < (size_t)a.n_held ? a.held[thread_index()] : HeldAtom{-1, 0, 0, 0.0f, {}};
    const int32_t slot = home_slot(a.slot_of_id, a.n_home, held.atom);
    Vec3 v[2] = {}; /* without the constraints, and with them */
    if (slot != NOT_AT_HOME) {
        Position *position = &a.slots.site[slot].position;
        *position = position_moved(&a.geometry->lattice, *position, levered(&held, a.levers, a.shifts));
        v[0] = a.slots.motion[slot].velocity;
        v[1] = a.slots.motion[slot].velocity = vec_add(v[0], levered(&held, a.levers, a.pushes));
    }
    const AtomRole role[2] = {held.role, held.role};
    const float mass_u[2] = {-held.mass_u, held.mass_u}; /* the first takes back what the update has added */
    const Vec3 none[2] = {};
    if (a.adds_sums)
        add_kinetic_sums<2>(a.sums, a.drive, role, mass_u, none, v);
}

#define FOR_SEQUELS(name, kernel)                                                                              \
    {                                                                                                          \
        KERNEL(name, PullArgs, kernel<THEN_NOTHING>), KERNEL(name, PullArgs, kernel<THEN_CENTRES>),            \
            KERNEL(name, PullArgs, kernel<THEN_COORDINATES>), KERNEL(name, PullArgs, kernel<THEN_CONSTRAINTS>) \
    }
EXPORTED const Kernel link_pull_kernel = KERNEL("link pull", PullLinkArgs, link_pull);
EXPORTED const Kernel sum_bodies_kernels[N_PULL_SEQUELS] = FOR_SEQUELS("sum bodies", sum_bodies);
EXPORTED const Kernel pull_sequel_kernels[N_PULL_SEQUELS] = FOR_SEQUELS("pull sequel", pull_sequel);
EXPORTED const Kernel pull_atoms_kernel = KERNEL("pull atoms", PullArgs, pull_atoms);
EXPORTED const Kernel shift_atoms_kernel = KERNEL("shift atoms", PullShiftArgs, shift_atoms);
