/* Masses and constraints that differ between states A and B. */
#include "block_team.cuh"
#include "perturbed_motion.h"
#include "physics/chain_step.h"
#include "sums.cuh"

static __global__ void turn_dials(const __grid_constant__ DialArgs a)
{
    if (thread_index() < a.n)
        turn_dial(a.dials + thread_index(), &a.tables, lambdas_of_move(a.path, a.now->step));
}

static __global__ void kinetic_slope(const __grid_constant__ MotionSlopeArgs a)
{
    const ChangingMass mass = thread_index() < a.n_masses ? a.masses[thread_index()] : ChangingMass{-1, 0.0f};
    const int slot = home_slot(a.slot_of_id, a.n_home, mass.id);
    const float slope = slot < 0 ? 0.0f : half_kinetic_slope(mass.change_u, a.slots.motion[slot].velocity);
    add_to_sums<1>(a.sums, FIELD_LINEAR + LAMBDA_MASS, &slope, 1.0);
}

static __global__ void __launch_bounds__(LARGEST_PATCH) length_slope(const __grid_constant__ MotionSlopeArgs a)
{
    __shared__ Team::Parts parts;
    const ChainSpan span = a.spans[blockIdx.x];
    const int32_t *ids = a.ids + span.first_atom;
    if (home_slot(a.slot_of_id, a.n_home, ids[0]) < 0)
        return;
    const Team team = form_team(&parts);
    const Chain chain = chain_of_block(a.gauged, span);
    FOR_OWN (k, chain.own_atoms) {
        const int slot = a.slot_of_id[ids[k]];
        const Motion motion = a.slots.motion[slot];
        chain_enter(&chain, &a.drive, k,
                    {ids[k], motion.role, a.slots.site[slot].position, motion.velocity, a.slots.force[slot].sum});
    }
    const float slope =
        chain_length_slope(&team, &chain, &a.drive, &a.geometry->lattice, a.change_nm + span.first_bond);
    add_to_sums<1>(a.sums, FIELD_LINEAR + LAMBDA_BONDED, &slope, 1.0);
}

EXPORTED const Kernel turn_dials_kernel = KERNEL("turn dials", DialArgs, turn_dials);
EXPORTED const Kernel kinetic_slope_kernel = KERNEL("kinetic slope", MotionSlopeArgs, kinetic_slope);
EXPORTED const Kernel length_slope_kernel = KERNEL("length slope", MotionSlopeArgs, length_slope);
