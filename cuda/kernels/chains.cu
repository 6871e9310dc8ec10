/* Leap-frog for the atoms of chains of constraints. */
#include "block_team.cuh"
#include "faults.cuh"
#include "motion_sums.cuh"
#include "physics/chain_step.h"

static __global__ void link_chains(const __grid_constant__ LinkChainsArgs a)
{
    if (thread_index() < (size_t)a.n_entries)
        a.slots[thread_index()] = home_slot(a.slot_of_id, a.n_home, a.ids[thread_index()]);
}

static __global__ void measure_lengths(const __grid_constant__ LengthArgs a)
{
    float error = 0.0f;
    if (thread_index() < (size_t)a.n) {
        const HeldLength held = load_wide(a.held + thread_index());
        const int from = home_slot(a.slot_of_id, a.n_home, held.atoms[0]), to = a.slot_of_id[held.atoms[1]];
        if (from >= 0)
            error = squared_length_error(&a.geometry->lattice, held.length_nm, load_wide(a.site + from).position,
                                         load_wide(a.site + to).position);
    }
    add_to_sums<1>(a.sums, FIELD(length_errors), &error, 1.0);
}

/* Returns the atom as it was. With a slot of -1, it is absent. */
DEVICE ChainResult enter_atom(const ChainArgs &a, const Chain &chain, int index, int id, int slot)
{
    ChainResult old = {};
    Force force = {};
    if (slot >= 0) {
        old = {a.slots.site[slot], a.slots.motion[slot]};
        force = a.slots.force[slot];
    }
    chain_enter(&chain, &a.drive, index,
                {slot < 0 ? -1 : id, old.motion.role, old.site.position, old.motion.velocity, force.sum});
    return old;
}

DEVICE ChainResult result_of(const Lattice &lattice, Site old, const AtomWork &work)
{
    return {{position_moved(&lattice, old.position, work.moved), old.charge}, {work.velocity, work.role}};
}

/* For whole warps. With a slot of -1, a thread has no atom. */
template <bool SUMS> DEVICE void finish_atom(const ChainArgs &a, int slot, float mass_u, const ChainResult &result)
{
    if (SUMS) {
        const Vec3 before = slot < 0 ? Vec3{} : a.slots.motion[slot].velocity;
        const Vec3 after = slot < 0 ? Vec3{} : result.motion.velocity;
        const AtomRole role = role_of(&a.drive, slot < 0 ? 0 : result.motion.role);
        mass_u = slot < 0 ? 0.0f : mass_u;
        add_kinetic_sums<1>(a.sums, a.drive, &role, &mass_u, &before, &after);
    }
    if (slot < 0)
        return;
    a.slots.site[slot] = result.site;
    a.slots.motion[slot] = result.motion;
    a.slots.force[slot] = {};
}

template <bool SUMS> DEVICE void finish_bonds(const ChainArgs &a, const float virial[N_TENSOR])
{
    if (SUMS)
        add_to_sums<N_TENSOR>(a.sums, FIELD(virial), virial, 1.0);
}

/* After a failure, the atoms stay as they were. */
template <bool SUMS>
DEVICE bool take_step(const ChainArgs &a, const Team &team, const Chain &chain, const Lattice &lattice, float *virial)
{
    if (chain_leapfrog(&team, &chain, &a.drive, &lattice, SUMS ? virial : nullptr))
        return true;
    FOR_OWN (k, chain.own_atoms) {
        const int id = chain.atom_work[k].id;
        if (id >= 0)
            report_unmoved(a.faults, a.slots, a.slot_of_id[id], id, a.drive.dt_ps, chain.atoms[k].inverse_mass);
    }
    return false;
}

template <bool SUMS>
static __global__ void __launch_bounds__(LARGEST_PATCH) move_patches(const __grid_constant__ ChainArgs a)
{
    __shared__ PostedPlace places[LARGEST_PATCH];
    __shared__ PostedVector moves[LARGEST_PATCH], responses[LARGEST_PATCH], pulls[2 * LARGEST_PATCH];
    __shared__ Team::Parts parts;
    await_last_kernel(); /* there is none to wait for, but the stitching may now start */
    const size_t entry = thread_index();
    const int slot = __ldg(a.entry_slots + entry), id = __ldg(a.ids + entry), n_moved = __ldg(a.n_moved + blockIdx.x);
    const ChainAtom atom = load_wide(a.atoms + entry);
    const ChainBond bond = load_wide(a.bonds + entry);
    const Lattice lattice = a.geometry->lattice;

    AtomWork work = {};
    BondWork bond_work;
    const Turns once = {0, 1, 1};
    const Chain chain = {once,   once,  &atom,     &bond, &work, &bond_work, (int)threadIdx.x,
                         places, moves, responses, pulls};
    const Team team = form_team(&parts);
    const ChainResult old = enter_atom(a, chain, 0, id, slot);
    float virial[N_TENSOR] = {};
    const bool moved = take_step<SUMS>(a, team, chain, lattice, virial);

    const ChainResult result = moved ? result_of(lattice, old.site, work) : old;
    if (blockIdx.x >= (unsigned)a.n_cut) {
        finish_atom<SUMS>(a, slot, atom.mass, result);
        finish_bonds<SUMS>(a, virial);
        return;
    }
    if (threadIdx.x < (unsigned)n_moved) {
        a.results[entry] = result;
        a.reached[entry] = {position_moved(&lattice, result.site.position, work.shift), moved};
    }
    if (SUMS)
        memcpy(a.virials[entry], virial, sizeof virial);
}

/* The slow way, in global memory. */
template <bool SUMS> static __device__ __noinline__ void move_whole_chain(const ChainArgs &a, ChainSpan span)
{
    __shared__ Team::Parts parts;
    const Team team = form_team(&parts);
    const Lattice lattice = a.geometry->lattice;
    const int me = threadIdx.x, n = blockDim.x, atom = span.first_atom;
    const Chain chain = chain_of_block(a.whole, span);
    FOR_OWN (k, chain.own_atoms)
        enter_atom(a, chain, k, a.whole_ids[atom + k], a.slot_of_id[a.whole_ids[atom + k]]);
    float virial[N_TENSOR] = {};
    if (!take_step<SUMS>(a, team, chain, lattice, virial))
        return;
    for (int k = me; k - me < span.n_atoms; k += n) {
        const int slot = k < span.n_atoms ? a.slot_of_id[chain.atom_work[k].id] : -1;
        finish_atom<SUMS>(a, slot, slot < 0 ? 0.0f : chain.atoms[k].mass,
                          slot < 0 ? ChainResult{} : result_of(lattice, a.slots.site[slot], chain.atom_work[k]));
    }
    finish_bonds<SUMS>(a, virial);
}

/* Every block of a chain looks at all its seams, so they agree without a word. */
DEVICE bool seams_hold(const ChainArgs &a, const Stitch &stitch)
{
    const Lattice lattice = a.geometry->lattice;
    bool torn = false;
    for (int s = threadIdx.x; s < stitch.n_seams; s += blockDim.x) {
        const Seam seam = load_wide(a.seams + stitch.first_seam + s);
        const PostedPlace from = load_wide<FRESH>(a.reached + seam.entries[0]),
                          to = load_wide<FRESH>(a.reached + seam.entries[1]);
        torn |= from.present && to.present && !seam_holds(&lattice, seam.length_nm, from.position, to.position);
    }
    return !__syncthreads_or(torn);
}

/* What a thread of move_patches has left. */
template <bool SUMS> struct LeftEntry {
    int slot;
    float mass_u = 0.0f, virial[N_TENSOR] = {};
    ChainResult result;

    __device__ __forceinline__ LeftEntry(const ChainArgs &a, int patch)
    {
        const size_t entry = (size_t)patch * blockDim.x + threadIdx.x;
        slot = __ldg(a.entry_slots + entry);
        result = load_wide<FRESH>(a.results + entry);
        if (threadIdx.x >= (unsigned)__ldg(a.n_moved + patch))
            slot = -1;
        if (!SUMS)
            return;
        mass_u = a.atoms[entry].mass;
        UNROLL
        for (int c = 0; c < N_TENSOR; c++)
            virial[c] = __ldcg(&a.virials[entry][c]);
    }
};

template <bool SUMS>
static __global__ void __launch_bounds__(LARGEST_PATCH, 2) stitch_patches(const __grid_constant__ ChainArgs a)
{
    const Stitch stitch = load_wide(a.stitches + blockIdx.x);
    const bool at_home = home_slot(a.slot_of_id, a.n_home, a.whole_ids[stitch.span.first_atom]) >= 0;
    if (threadIdx.x < (unsigned)stitch.n_seams)
        prefetch_to_l1(a.seams + stitch.first_seam + threadIdx.x);
    await_last_kernel();
    if (!at_home)
        return;
    if (stitch.first_patch < stitch.end_patch) {
        LeftEntry<SUMS> left(a, stitch.first_patch); /* it arrives while the seams are looked at */
        if (seams_hold(a, stitch))
            for (int patch = stitch.first_patch;; left = LeftEntry<SUMS>(a, patch)) {
                finish_atom<SUMS>(a, left.slot, left.mass_u, left.result);
                finish_bonds<SUMS>(a, left.virial);
                if (++patch == stitch.end_patch)
                    return;
            }
    }
    if (stitch.leads)
        move_whole_chain<SUMS>(a, stitch.span);
}

EXPORTED const Kernel link_chains_kernel = KERNEL("link chains", LinkChainsArgs, link_chains);
EXPORTED const Kernel measure_lengths_kernel = KERNEL("measure lengths", LengthArgs, measure_lengths);
EXPORTED const Kernel move_patches_kernels[2] = {KERNEL("move patches", ChainArgs, move_patches<false>),
                                                 KERNEL("move patches", ChainArgs, move_patches<true>)};
EXPORTED const Kernel stitch_patches_kernels[2] = {KERNEL("stitch patches", ChainArgs, stitch_patches<false>),
                                                   KERNEL("stitch patches", ChainArgs, stitch_patches<true>)};
