/* One leap-frog step of a chain: what leapfrog.h is to an update group. */
#pragma once
#include "physics/chain_solver.h"
#include "physics/leapfrog.h"

/* An atom as a step finds it. One that is absent has the id -1, and zeros. */
typedef struct {
    int32_t id, role;
    Position position;
    Vec3 velocity, force;
} ChainedAtom;

/* For each of the member's atoms, before chain_leapfrog. */
TOGETHER void chain_enter(const Chain *chain, const Drive *drive, int32_t a, ChainedAtom atom)
{
    const PostedPlace place = {atom.position, atom.id >= 0};
    chain->places[chain->atom_offset + a] = place;
    AtomWork *work = &chain->atom_work[a];
    work->id = atom.id;
    work->role = atom.role;
    work->velocity = kicked(drive, role_of(drive, atom.role), chain->atoms[a].inverse_mass, atom.velocity, atom.force);
    work->moved = vec_scale(drive->dt_ps, work->velocity);
}

/* The id of one of the member's atoms that would move at least so far, or -1. */
TOGETHER int32_t find_mover(const Chain *chain, float least_nm)
{
    int32_t id = -1;
    FOR_OWN (a, chain->own_atoms) {
        const AtomWork *work = &chain->atom_work[a];
        if (work->id >= 0 && !(vec_dot(work->moved, work->moved) < least_nm * least_nm))
            id = work->id;
    }
    return id;
}

/* The constraints act over `time_ps`. */
TOGETHER void accept_shifts(const Chain *chain, const Drive *drive, float time_ps)
{
    FOR_OWN (a, chain->own_atoms) {
        AtomWork *work = &chain->atom_work[a];
        const Vec3 shift = where_free(drive, role_of(drive, work->role), work->shift);
        work->velocity = vec_add_scaled(work->velocity, reciprocal(time_ps), shift);
        work->moved = vec_add(work->moved, shift);
        work->shift = vec_sub(work->shift, shift);
    }
}

TOGETHER void add_impulses(const Chain *chain, const Drive *drive)
{
    FOR_OWN (a, chain->own_atoms) {
        AtomWork *work = &chain->atom_work[a];
        if (work->id < 0)
            continue;
        const Vec3 impulse = stochastic_impulse(drive, role_of(drive, work->role), work->id,
                                                chain->atoms[a].inverse_mass, work->velocity);
        work->velocity = vec_add(work->velocity, impulse);
        work->moved = vec_add_scaled(work->moved, 0.5f * drive->dt_ps, impulse);
    }
}

/* Leaves each atom's new velocity and its displacement `moved`; `shift` is what freezing has kept from the latter. Adds
 * to `virial` unless that is NULL. The whole team gets false if the constraints cannot be met, or the motion is not
 * finite or absurdly large. */
TOGETHER bool chain_leapfrog(const Team *team, const Chain *chain, const Drive *drive, const Lattice *lattice,
                             float *virial)
{
    if (team_any(team, find_mover(chain, LONGEST_MOVE_NM) >= 0))
        return false;
    chain_orient(team, chain, lattice);
    for (bool has_noise = false;; has_noise = true) {
        if (!chain_constrain(team, chain))
            return false;
        accept_shifts(chain, drive, has_noise ? 0.5f * drive->dt_ps : drive->dt_ps);
        if (virial && !has_noise)
            chain_add_virial(chain, drive->dt_ps, virial);
        if (has_noise || !drive->noise)
            return true;
        add_impulses(chain, drive);
    }
}

/* After chain_enter, and in place of chain_leapfrog: the member's part of dH/dlambda. That is the sum over the bonds of
 * the force with which each pushes its atoms apart, times the change of its length from state A to B. Where the
 * constraints cannot be met, the move itself will say so. */
TOGETHER float chain_length_slope(const Team *team, const Chain *chain, const Drive *drive, const Lattice *lattice,
                                  const float *change_nm)
{
    chain_orient(team, chain, lattice);
    if (!chain_constrain(team, chain))
        return 0.0f;
    float slope = 0.0f;
    FOR_OWN (b, chain->own_bonds)
        slope += chain->bond_work[b].multiplier * chain->bond_work[b].weight * change_nm[b];
    return slope * reciprocal(drive->dt_ps * drive->dt_ps);
}
