/* Deals the chains of constraints out to the threads. */
#include "cpu/chains.h"

#include "base/memory.h"
#include "physics/kinetic.h"

#include <omp.h>
#include <stdlib.h>

/* With fewer, the threads would take longer to meet than to work. */
enum { LEAST_TEAM_BONDS = 1000 };

struct CpuChains {
    const Chains *plan;
    int n_shares;
    Chain *rooms; /* this and the next two: of each share */
    Ballot *ballots;
    int32_t *failed_id;

    /* The chains at home. All threads solve each large one together; they share out the small ones. */
    ChainSpan *large, *small;
    int32_t n_large;
    int32_t *first_small; /* n_shares + 1 */
};

CpuChains *cpu_chains_create(const Setup *setup, int n_shares)
{
    const Chains *plan = &setup->chains;
    CpuChains *chains = NEW(CpuChains, 1);
    *chains = (CpuChains){.plan = plan,
                          .n_shares = n_shares,
                          .rooms = NEW(Chain, n_shares),
                          .ballots = NEW(Ballot, n_shares),
                          .failed_id = NEW(int32_t, n_shares),
                          .large = NEW(ChainSpan, plan->n_bonds / LEAST_TEAM_BONDS),
                          .small = NEW(ChainSpan, plan->n),
                          .first_small = NEW(int32_t, n_shares + 1)};
    for (int share = 0; share < n_shares; share++)
        chains->rooms[share] = chain_room_create(plan);
    return chains;
}

void cpu_chains_destroy(CpuChains *chains)
{
    if (!chains)
        return;
    for (int share = 0; share < chains->n_shares; share++)
        chain_room_destroy(&chains->rooms[share]);
    free(chains->rooms);
    free(chains->ballots);
    free(chains->failed_id);
    free(chains->large);
    free(chains->small);
    free(chains->first_small);
    free(chains);
}

void cpu_chains_link(CpuChains *chains, const Atoms *atoms)
{
    const Chains *plan = chains->plan;
    int32_t n_home = 0, n_small = 0;
    int64_t n_bonds = 0;
    for (int32_t c = 0; c < plan->n; c++) {
        if (home_slot(atoms, plan->ids[plan->spans[c].first_atom]) == ABSENT)
            continue;
        chains->small[n_home++] = plan->spans[c];
        n_bonds += plan->spans[c].n_bonds;
    }

    const int64_t least_large = MAX(LEAST_TEAM_BONDS, n_bonds / (2 * chains->n_shares));
    chains->n_large = 0;
    for (int32_t c = 0; c < n_home; c++) {
        const ChainSpan span = chains->small[c];
        if (span.n_bonds < least_large) {
            chains->small[n_small++] = span;
        } else {
            chains->large[chains->n_large++] = span;
            n_bonds -= span.n_bonds;
        }
    }

    int64_t n_given = 0;
    for (int32_t share = 0, c = 0; share < chains->n_shares; share++) {
        while (n_given * chains->n_shares < n_bonds * (share + 1))
            n_given += chains->small[c++].n_bonds;
        chains->first_small[share + 1] = c;
    }
}

FORMULA int32_t step_chain(const Team *team, const Chain chain, const int32_t *ids, const Scene *scene, Sums *sums)
{
    const Atoms *atoms = scene->atoms;
    const Drive drive = scene->drive;
    enter_own_atoms(&chain, &drive, atoms, ids);
    float virial[N_TENSOR] = {0};
    if (!chain_leapfrog(team, &chain, &drive, &scene->lattice, sums ? virial : NULL))
        return ids[0];
    FOR_OWN (a, chain.own_atoms) {
        const AtomWork *work = &chain.atom_work[a];
        const int32_t slot = atoms->slot_of_id[work->id];
        if (sums)
            add_motion(sums, &drive, role_of(&drive, work->role), chain.atoms[a].mass, atoms->velocity[slot],
                       work->velocity);
        atoms->position[slot] = position_moved(&scene->lattice, atoms->position[slot], work->moved);
        atoms->velocity[slot] = work->velocity;
    }
    for (int c = 0; sums && c < N_TENSOR; c++)
        sums->virial[c] += virial[c];
    return ABSENT;
}

/* A team of one is a constant, so that its meetings drop out. */
static int32_t move_chain(const Team *team, const Chain *chain, const int32_t *ids, const ChainJob *job, Sums *sums)
{
    const Team alone = {.size = 1};
    return team->size == 1 ? step_chain(&alone, *chain, ids, job->scene, sums)
                           : step_chain(team, *chain, ids, job->scene, sums);
}

static void run_job(CpuChains *chains, const ChainJob *job, const Team *team, ChainSpan span, int share, Sums *sums)
{
    const Chain chain =
        chain_in_room(team, &job->scene->setup->chains, span, &chains->rooms[team->size > 1 ? 0 : share]);
    const int32_t id = job->run(team, &chain, chains->plan->ids + span.first_atom, job, sums ? &sums[share] : NULL);
    if (id != ABSENT)
        chains->failed_id[share] = id;
}

int32_t cpu_chains_do(CpuChains *chains, const ChainJob *job, Sums *sums)
{
    const int n = chains->n_shares;
    if (chains->n_large == 0 && chains->first_small[n] == 0)
        return ABSENT;
    for (int share = 0; share < n; share++)
        chains->failed_id[share] = ABSENT;
#pragma omp parallel num_threads(n) if (n > 1)
    {
        const Team team = {omp_get_thread_num(), omp_get_num_threads(), chains->ballots}, alone = {.size = 1};
        for (int32_t c = 0; c < chains->n_large; c++) {
            run_job(chains, job, &team, chains->large[c], team.member, sums);
            team_meet(&team);
        }
        for (int share = team.member; share < n; share += team.size)
            for (int32_t c = chains->first_small[share]; c < chains->first_small[share + 1]; c++)
                run_job(chains, job, &alone, chains->small[c], share, sums);
    }
    for (int share = 0; share < n; share++)
        if (chains->failed_id[share] != ABSENT)
            return job->scene->atoms->slot_of_id[chains->failed_id[share]];
    return ABSENT;
}

int32_t cpu_chains_move(CpuChains *chains, const Scene *scene, Sums *sums)
{
    return cpu_chains_do(chains, &(ChainJob){move_chain, scene, NULL}, sums);
}
