/* The forces and energies of the pairs of perturbed atoms. */
#include "cpu/perturbed_pairs.h"

#include "base/memory.h"
#include "cpu/perturbed_pair_list.h"
#include "model/perturbed_pair_plan.h"
#include "physics/group_pairs.h"

#include <stdlib.h>

/* Threads note their forces, which are then added in a fixed order. */
typedef struct {
    int32_t slot;
    Vec3 force;
} Note;

typedef struct {
    Note *notes;
    size_t n, capacity;
} Notes;

struct CpuPerturbedPairs {
    PerturbedList *lists; /* each of these has one for each share */
    Notes *notes;
};

void cpu_perturbed_pairs_load(Engine *e)
{
    if (!e->setup->perturbed_pairs)
        return;
    e->perturbed_pairs = NEW(struct CpuPerturbedPairs, 1);
    *e->perturbed_pairs = (struct CpuPerturbedPairs){NEW(PerturbedList, e->n_shares), NEW(Notes, e->n_shares)};
}

void cpu_perturbed_pairs_search(Engine *e)
{
    struct CpuPerturbedPairs *pairs = e->perturbed_pairs;
    if (!pairs)
        return;
    perturbed_lists_search(pairs->lists, e->n_shares, &e->setup->perturbed_pairs->tables, &e->atoms, e->globals.box,
                           e->setup->list.outer_nm);
    for (int share = 0; share < e->n_shares; share++)
        RESERVE(pairs->notes[share].notes, pairs->notes[share].capacity,
                pairs->lists[share].n_partners + pairs->lists[share].n_rows);
}

/* What all rows of a step share. */
typedef struct {
    SoftCore core;
    PerturbedTables tables;
    PairLambdas lambdas;
    const Position *position;
    Lattice lattice; /* to cut-offs */
    bool is_thin;
} PairScene;

static PairScene scene_of(const Engine *e)
{
    const PerturbedPairPlan *plan = e->setup->perturbed_pairs;
    const double cutoff_nm = longest_cutoff_nm(e->setup->params);
    return (PairScene){.core = plan->core,
                       .tables = plan->tables,
                       .lambdas = pair_lambdas(&e->lambdas),
                       .position = e->atoms.position,
                       .lattice = lattice_of(box_scaled(e->globals.box, 1.0 / cutoff_nm)),
                       .is_thin = box_is_thin_for(e->globals.box, cutoff_nm)};
}

typedef struct {
    const Partner *partner;
    Vec3 d; /* from it to the row's atom */
    float u;
} Met;

/* The partners that count now. They are picked out first, since a branch would be mispredicted every other time. */
static int meet_row(const PairScene *scene, const PerturbedList *list, const PerturbedRow *row,
                    Met met[MAX_ROW_PARTNERS])
{
    const Position own = scene->position[row->own.slot];
    int n = 0;
    for (const Partner *j = list->partners + row->first; j < list->partners + row->first + row->n; j++) {
        Vec3 d = separation(&scene->lattice, own, scene->position[j->slot]);
        if ((scene->is_thin || j->is_excluded) && vec_dot(d, d) >= 1.0f)
            d = nearest_image(scene->lattice.to_nm, d);
        const float u = vec_dot(d, d);
        met[n] = (Met){j, d, u};
        n += (u < 1.0f) | j->is_excluded;
    }
    return n;
}

static void measure_pair(const PairScene *scene, const LambdaPath *path, Measure measure, const PerturbedPair *pair,
                         const PerturbedParts *parts, const Met *met, LambdaSums *sums)
{
    const double unit_nm = scene->core.pair.cutoff_nm;
    const PairSlopes slopes = slopes_of(&scene->core, pair, parts);
    for (int k = 0; k < 2; k++) {
        sums->linear[LAMBDA_COULOMB + k] += unit_nm * slopes.linear[k];
        sums->curved[LAMBDA_COULOMB + k] += unit_nm * slopes.curved[k];
    }
    for (int state = 0; measure == MEASURE_FOREIGN && !met->partner->is_excluded && state < path->n_states; state++)
        sums->foreign[state] += unit_nm * foreign_change(&scene->core, pair, parts, scene->lambdas,
                                                         pair_lambdas(&path->states[state]), met->u);
}

static void add_energies(const PerturbedParts *parts, Vec3 d, double unit_nm, Sums *sums)
{
    sums->energy[ENERGY_COULOMB] += unit_nm * (parts->coulomb.energy + parts->screening.energy);
    sums->energy[ENERGY_LJ] += unit_nm * parts->lj.energy;
    float moment[N_TENSOR] = {0};
    tensor_add_outer(moment, force_over_r_of(parts), d, d);
    for (int c = 0; c < N_TENSOR; c++)
        sums->virial[c] -= 0.5 * unit_nm * moment[c];
}

static void compute_share(Engine *e, PairScene scene, ForcePass pass, int share)
{
    const PerturbedList *list = &e->perturbed_pairs->lists[share];
    Notes *notes = &e->perturbed_pairs->notes[share];
    size_t n_notes = 0;
    Met met[MAX_ROW_PARTNERS];
    for (size_t r = 0; r < list->n_rows; r++) {
        const PerturbedRow *row = &list->rows[r];
        Vec3 on_own = vec3(0.0f, 0.0f, 0.0f);
        for (int k = 0, n = meet_row(&scene, list, row, met); k < n; k++) {
            const Partner j = *met[k].partner;
            const PerturbedPair pair = pair_of_partners(&scene.tables, row->own, j);
            const PerturbedParts parts = perturbed_parts(&scene.core, &pair, scene.lambdas, met[k].u, j.is_excluded);
            const Vec3 on_partner = vec_scale(-force_over_r_of(&parts), met[k].d);
            notes->notes[n_notes++] = (Note){(int32_t)j.slot, on_partner};
            on_own = vec_sub(on_own, on_partner);
            if (pass.energy)
                add_energies(&parts, met[k].d, scene.core.pair.cutoff_nm, &e->sums[share]);
            if (pass.measure)
                measure_pair(&scene, &e->setup->params->alchemy.path, pass.measure, &pair, &parts, &met[k],
                             &e->lambda_sums[share]);
        }
        notes->notes[n_notes++] = (Note){(int32_t)row->own.slot, on_own};
    }
    notes->n = n_notes;
}

void cpu_perturbed_pairs_add(Engine *e, ForcePass pass)
{
    const float weight = weight_of(e->setup->params, pass.weights, SLOW_PAIRS);
    if (!e->perturbed_pairs || weight == 0.0f)
        return;
    const PairScene scene = scene_of(e);
    const int n = e->n_shares;
    ON_THREADS(n)
    for (int share = 0; share < n; share++)
        compute_share(e, scene, pass, share);
    for (const Notes *notes = e->perturbed_pairs->notes; notes < e->perturbed_pairs->notes + n; notes++)
        for (size_t k = 0; k < notes->n; k++) {
            Vec3 *force = &e->atoms.force[notes->notes[k].slot];
            *force = vec_add_scaled(*force, weight, notes->notes[k].force);
        }
    cpu_end_stage(e, STAGE_PERTURBED);
}

static void add_row_by_group(const Engine *e, const PairScene *scene, const PerturbedList *list,
                             const PerturbedRow *row, double *sums)
{
    const System *system = e->setup->system;
    const double unit_nm = scene->core.pair.cutoff_nm;
    const int own_group = energy_group_of(system, e->atoms.id[row->own.slot]);
    Met met[MAX_ROW_PARTNERS];
    for (int k = 0, n = meet_row(scene, list, row, met); k < n; k++) {
        const Partner j = *met[k].partner;
        const PerturbedPair pair = pair_of_partners(&scene->tables, row->own, j);
        const PerturbedParts parts = perturbed_parts(&scene->core, &pair, scene->lambdas, met[k].u, j.is_excluded);
        double *to =
            sums + first_group_sum(e->energy_groups.n_groups, own_group, energy_group_of(system, e->atoms.id[j.slot]));
        to[GROUP_COULOMB] += unit_nm * (parts.coulomb.energy + parts.screening.energy);
        to[GROUP_LJ] += unit_nm * parts.lj.energy;
    }
}

void cpu_perturbed_pairs_by_group(Engine *e, double *sums)
{
    if (!e->perturbed_pairs)
        return;
    PairScene scene = scene_of(e);
    scene.core.pair = e->energy_groups.pair;
    for (const PerturbedList *list = e->perturbed_pairs->lists; list < e->perturbed_pairs->lists + e->n_shares; list++)
        for (size_t r = 0; r < list->n_rows; r++)
            add_row_by_group(e, &scene, list, &list->rows[r], sums);
}

void cpu_perturbed_pairs_destroy(Engine *e)
{
    struct CpuPerturbedPairs *pairs = e->perturbed_pairs;
    if (!pairs)
        return;
    for (int share = 0; share < e->n_shares; share++) {
        perturbed_list_destroy(&pairs->lists[share]);
        free(pairs->notes[share].notes);
    }
    free(pairs->lists);
    free(pairs->notes);
    free(pairs);
}
