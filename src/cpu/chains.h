/* Moves the atoms of the chains of constraints. */
#pragma once
#include "cpu/kernels.h"
#include "model/chain_team.h"
#include "physics/chain_step.h"

typedef struct CpuChains CpuChains;

CpuChains *cpu_chains_create(const Setup *setup, int n_shares);
void cpu_chains_destroy(CpuChains *chains);
void cpu_chains_link(CpuChains *chains, const Atoms *atoms); /* after a sort */

FORMULA void enter_own_atoms(const Chain *chain, const Drive *drive, const Atoms *atoms, const int32_t *ids)
{
    FOR_OWN (a, chain->own_atoms) {
        const int32_t id = ids[a], slot = atoms->slot_of_id[id];
        const ChainedAtom atom = {id, atoms->role[slot], atoms->position[slot], atoms->velocity[slot],
                                  atoms->force[slot]};
        chain_enter(chain, drive, a, atom);
    }
}

typedef struct ChainJob {
    /* One member's part in the chain of these atoms. Returns the id of an atom that it failed on, or ABSENT. */
    int32_t (*run)(const Team *team, const Chain *chain, const int32_t *ids, const struct ChainJob *job, Sums *sums);
    const Scene *scene;
    const void *detail;
} ChainJob;

/* On each chain at home. `sums` is NULL, or has an entry for each share. Returns a failed atom's slot, or ABSENT. */
int32_t cpu_chains_do(CpuChains *chains, const ChainJob *job, Sums *sums);
/* The job of a time step. */
int32_t cpu_chains_move(CpuChains *chains, const Scene *scene, Sums *sums);
