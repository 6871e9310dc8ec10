/* The energies between energy groups, on the CPU. */
#include "base/memory.h"
#include "cpu/engine.h"
#include "cpu/perturbed_pairs.h"
#include "cpu/perturbed_terms.h"
#include "mpi/ranks.h"
#include "physics/group_pairs.h"

#include <stdlib.h>

static void add_pair_terms(const Scene *scene, int n_groups, const uint8_t *group_of_slot, TermKind kind,
                           const LocalTerms *terms, Range range, double *sums)
{
    for (int32_t t = range.begin; t < range.end; t++) {
        const int32_t *slots = terms->slots + 2 * (size_t)t;
        const TermEnergy energy = pair_term_energy(scene->setup->bonded.pool + terms->row[t], &scene->lattice,
                                                   scene->atoms->position[slots[0]], scene->atoms->position[slots[1]]);
        double *to = sums + first_group_sum(n_groups, group_of_slot[slots[0]], group_of_slot[slots[1]]) +
                     group_coulomb_index(kind);
        to[0] += energy.coulomb;
        to[1] += energy.energy;
    }
}

void cpu_energy_groups_sum(Engine *e)
{
    const EnergyGroups *groups = &e->energy_groups;
    if (groups->n_sums == 0)
        return;
    const Scene scene = cpu_scene(e);
    const PairList *list = &e->list;
    const Terms *terms = &e->terms;
    const Images *images = &e->images;
    uint8_t *group_of_image = NEW(uint8_t, images->n + MAX_LANES);
    for (int32_t i = 0; i < images->n; i++)
        group_of_image[i] = (uint8_t)energy_group_of(e->setup->system, e->atoms.id[images->slot[i]]);

    const int n = list->n_shares;
    const size_t n_sums = (size_t)groups->n_sums;
    double *sums = NEW(double, n_sums *(size_t)n);
    FOR_SHARES(share, n, {
        double *own = sums + n_sums * (size_t)share;
        for (int32_t k = list->share_start[share]; k < list->share_start[share + 1]; k++)
            e->kernels->add_group_energies(&scene, groups, group_of_image, &list->chunks[k], own);
        for (TermKind kind = 0; kind < N_TERM_KINDS; kind++)
            if (is_pair_term(kind))
                add_pair_terms(&scene, groups->n_groups, group_of_image, kind, &terms->of_kind[kind],
                               share_of(terms->of_kind[kind].n, share, n), own);
    });
    for (size_t k = n_sums; k < n_sums * (size_t)n; k++)
        sums[k % n_sums] += sums[k];
    cpu_perturbed_pairs_by_group(e, sums);
    cpu_perturbed_terms_by_group(e, sums);
    ranks_sum_doubles(e->ranks, sums, n_sums);
    free(group_of_image);
    free(e->group_sums);
    e->group_sums = sums;
    cpu_end_stage(e, STAGE_PAIRS);
}

void cpu_energy_groups_report(Engine *e, Snapshot *snapshot)
{
    if (e->energy_groups.n_sums > 0)
        energy_groups_report(&e->energy_groups, e->setup, e->group_sums, snapshot);
}
