/* The forces and energies of the pairs of perturbed atoms. */
#include "cpu/perturbed_pairs.h"

#include "base/memory.h"
#include "cpu/perturbed_pair_list.h"
#include "model/perturbed_pair_plan.h"
#include "physics/group_pairs.h"

#include <stdlib.h>

struct CpuPerturbedPairs {
    PerturbedList *lists; /* of each share */
};

void cpu_perturbed_pairs_load(Engine *e)
{
    if (!e->setup->perturbed_pairs)
        return;
    e->perturbed_pairs = NEW(struct CpuPerturbedPairs, 1);
    e->perturbed_pairs->lists = NEW(PerturbedList, e->n_shares);
}

void cpu_perturbed_pairs_search(Engine *e)
{
    if (e->perturbed_pairs)
        perturbed_lists_search(e->perturbed_pairs->lists, e->n_shares, &e->setup->perturbed_pairs->tables, &e->atoms,
                               e->globals.box, e->setup->list.outer_nm);
}

static const RowKernels *row_kernels(const Engine *e)
{
#ifdef __x86_64__
    if (e->kernels != &portable_kernels)
        return e->kernels == &avx512_kernels ? &avx512_row_kernels : &avx2_row_kernels;
#endif
    (void)e;
    return &portable_row_kernels;
}

static RowScene scene_of(const Engine *e)
{
    const double cutoff_nm = longest_cutoff_nm(e->setup->params);
    return (RowScene){.core = e->setup->perturbed_pairs->core,
                      .lambdas = pair_lambdas(&e->lambdas),
                      .position = e->atoms.position,
                      .to_cutoffs = lattice_of(box_scaled(e->globals.box, 1.0 / cutoff_nm)).to_nm,
                      .sure_units = sure_units_in(e->globals.box, cutoff_nm)};
}

/* `slopes` may be NULL. */
static void add_energies(const RowScene *scene, const PerturbedRow *row, const RowDistances *apart,
                         const RowParts *all_parts, Sums *restrict sums, LambdaSums *restrict slopes)
{
    const double unit_nm = scene->core.pair.cutoff_nm;
    float moment[N_TENSOR] = {0};
    for (int k = 0; k < row->n; k++) {
        const PerturbedPair pair = pair_in_row(row, k);
        const PerturbedParts parts = parts_in_row(all_parts, k);
        const Vec3 d = vec3(apart->x[k], apart->y[k], apart->z[k]);
        sums->energy[ENERGY_COULOMB] += unit_nm * (parts.coulomb.energy + parts.screening.energy);
        sums->energy[ENERGY_LJ] += unit_nm * parts.lj.energy;
        tensor_add_outer(moment, force_over_r_of(&parts), d, d);
        const PairSlopes found = slopes_of(&scene->core, &pair, &parts);
        for (int part = 0; slopes && part < 2; part++) {
            slopes->linear[LAMBDA_COULOMB + part] += unit_nm * found.linear[part];
            slopes->curved[LAMBDA_COULOMB + part] += unit_nm * found.curved[part];
        }
    }
    for (int c = 0; c < N_TENSOR; c++)
        sums->virial[c] -= 0.5 * unit_nm * moment[c];
}

static void compute_share(Engine *e, const RowScene *scene, ForcePass pass, int share)
{
    const PerturbedList *list = &e->perturbed_pairs->lists[share];
    LambdaSums *lambda_sums = &e->lambda_sums[share];
    for (size_t r = 0; r < list->n_rows; r++) {
        const PerturbedRow *row = &list->rows[r];
        RowDistances apart;
        row_kernels(e)->find_distances(scene, row, &apart);
        row_kernels(e)->add_forces(scene, row, &apart, list->force);
        if (pass.energy) {
            RowParts parts;
            row_kernels(e)->find_parts(scene, row, &apart, &parts);
            add_energies(scene, row, &apart, &parts, &e->sums[share], pass.measure ? lambda_sums : NULL);
        }
        if (pass.measure == MEASURE_FOREIGN)
            row_kernels(e)->add_foreign(scene, row, &apart, &e->setup->params->alchemy.path, lambda_sums->foreign);
    }
}

void cpu_perturbed_pairs_add(Engine *e, ForcePass pass)
{
    const float weight = weight_of(e->setup->params, pass.weights, SLOW_PAIRS);
    if (!e->perturbed_pairs || weight == 0.0f)
        return;
    const RowScene scene = scene_of(e);
    const int n = e->n_shares;
    FOR_SHARES(share, n, compute_share(e, &scene, pass, share));
    for (const PerturbedList *list = e->perturbed_pairs->lists; list < e->perturbed_pairs->lists + n; list++)
        for (size_t k = 0; k < list->n_slots; k++) {
            const int32_t slot = list->slots[k];
            e->atoms.force[slot] = vec_add_scaled(e->atoms.force[slot], weight, list->force[slot]);
            list->force[slot] = vec3(0.0f, 0.0f, 0.0f);
        }
    cpu_end_stage(e, STAGE_PERTURBED);
}

static void add_row_by_group(const Engine *e, const RowScene *scene, const PerturbedRow *row, double *sums)
{
    const System *system = e->setup->system;
    const double unit_nm = scene->core.pair.cutoff_nm;
    const int own_group = energy_group_of(system, e->atoms.id[row->own_slot]);
    RowDistances apart;
    RowParts all_parts;
    row_kernels(e)->find_distances(scene, row, &apart);
    row_kernels(e)->find_parts(scene, row, &apart, &all_parts);
    for (int k = 0; k < row->n; k++) {
        const PerturbedParts parts = parts_in_row(&all_parts, k);
        double *to = sums + first_group_sum(e->energy_groups.n_groups, own_group,
                                            energy_group_of(system, e->atoms.id[row->slot[k]]));
        to[GROUP_COULOMB] += unit_nm * (parts.coulomb.energy + parts.screening.energy);
        to[GROUP_LJ] += unit_nm * parts.lj.energy;
    }
}

void cpu_perturbed_pairs_by_group(Engine *e, double *sums)
{
    if (!e->perturbed_pairs)
        return;
    RowScene scene = scene_of(e);
    scene.core.pair = e->energy_groups.pair;
    for (const PerturbedList *list = e->perturbed_pairs->lists; list < e->perturbed_pairs->lists + e->n_shares; list++)
        for (size_t r = 0; r < list->n_rows; r++)
            add_row_by_group(e, &scene, &list->rows[r], sums);
}

void cpu_perturbed_pairs_destroy(Engine *e)
{
    if (!e->perturbed_pairs)
        return;
    for (int share = 0; share < e->n_shares; share++)
        perturbed_list_destroy(&e->perturbed_pairs->lists[share]);
    free(e->perturbed_pairs->lists);
    free(e->perturbed_pairs);
}
