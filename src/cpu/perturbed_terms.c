/* The bonded terms that differ between states A and B. */
#include "cpu/perturbed_terms.h"

#include "base/memory.h"
#include "cpu/single_terms.h"
#include "model/perturbed_term_plan.h"
#include "physics/group_pairs.h"

/* With fewer, the threads would take longer to meet than to work. */
enum { LEAST_SHARED_TERMS = 64 };

typedef struct {
    const PerturbedTerm *term;
    int32_t slots[MAX_PERTURBED_ATOMS];
    Vec3 force[MAX_PERTURBED_ATOMS]; /* until the threads are done */
} TakenTerm;

struct CpuPerturbedTerms {
    int32_t n, n_acting;
    TakenTerm *taken;
};

void cpu_perturbed_terms_load(Engine *e)
{
    if (!e->setup->perturbed_terms)
        return;
    e->perturbed_terms = NEW(struct CpuPerturbedTerms, 1);
    e->perturbed_terms->taken = NEW(TakenTerm, e->setup->perturbed_terms->n);
}

Status cpu_perturbed_terms_link(Engine *e, Error *err)
{
    struct CpuPerturbedTerms *own = e->perturbed_terms;
    const PerturbedTermPlan *plan = e->setup->perturbed_terms;
    if (!own)
        return OK;
    own->n = own->n_acting = 0;
    for (int32_t t = 0; t < plan->n; t++) {
        const PerturbedTerm *term = &plan->terms[t];
        if (!term_takes_slots(&e->atoms, term->atoms, term_arity(term->kind), own->taken[own->n].slots))
            continue;
        own->taken[own->n++].term = term;
        own->n_acting += t < plan->n_acting;
    }
    return domain_check_perturbed_terms(e->domain, own->n, err);
}

static void blend_taken(const Scene *scene, const TakenTerm *taken, const Lambdas *lambdas, bool measures,
                        BlendedTerm *blended)
{
    const PerturbedTermPlan *plan = scene->setup->perturbed_terms;
    const TermKind kind = taken->term->kind;
    Position position[MAX_TERM_ATOMS] = {{0}};
    for (int k = 0; k < term_arity(kind); k++)
        position[k] = scene->atoms->position[taken->slots[k]];
    blend_term((TermScene){&plan->core, &scene->lattice, &scene->box}, kind, &plan->states[taken->term->states],
               lambdas, position, measures, blended);
}

static void add_foreign(const Scene *scene, const TakenTerm *taken, const Lambdas *now, TermEnergy here,
                        double *foreign)
{
    const LambdaPath *path = &scene->setup->params->alchemy.path;
    const Lambdas *last = now;
    BlendedTerm there = {.energy = here};
    for (int state = 0; state < path->n_states; last = &path->states[state++]) {
        if (!term_is_alike(taken->term->kind, last, &path->states[state]))
            blend_taken(scene, taken, &path->states[state], false, &there);
        foreign[state] += energy_above(there.energy, here);
    }
}

static void do_term(Engine *e, const Scene *scene, ForcePass pass, int32_t t, int share)
{
    TakenTerm *taken = &e->perturbed_terms->taken[t];
    const TermKind kind = taken->term->kind;
    const float weight = weight_of(e->setup->params, pass.weights, force_of_term(kind));
    memset(taken->force, 0, sizeof taken->force);
    if (weight == 0.0f)
        return;
    BlendedTerm blended;
    blend_taken(scene, taken, &e->lambdas, pass.measure, &blended);
    for (int k = 0; k < term_arity(kind); k++)
        taken->force[k] = vec_scale(weight, blended.f[k]);
    if (pass.energy && t < e->perturbed_terms->n_acting)
        sum_term(&e->sums[share], kind, blended.row, blended.energy, blended.r, blended.f);
    if (!pass.measure)
        return;
    LambdaSums *sums = &e->lambda_sums[share];
    sums->curved[lambda_of_term(kind)] += blended.slope.energy;
    sums->curved[LAMBDA_COULOMB] += blended.slope.coulomb;
    if (pass.measure == MEASURE_FOREIGN)
        add_foreign(scene, taken, &e->lambdas, blended.energy, sums->foreign);
}

static void do_terms(Engine *e, ForcePass pass, int32_t first, int32_t end)
{
    const Scene scene = cpu_scene(e);
    const int n = end - first < LEAST_SHARED_TERMS ? 1 : e->n_shares;
    FOR_SHARES(share, n, {
        const Range range = share_of(end - first, share, n);
        for (int32_t t = first + range.begin; t < first + range.end; t++)
            do_term(e, &scene, pass, t, share);
    });
}

void cpu_perturbed_terms_add(Engine *e, ForcePass pass)
{
    const struct CpuPerturbedTerms *own = e->perturbed_terms;
    if (!own || (own->n_acting == 0 && !pass.measure))
        return;
    do_terms(e, pass, 0, own->n_acting);
    if (pass.measure) /* shared out apart, so that measuring does not change how the virial is rounded */
        do_terms(e, pass, own->n_acting, own->n);
    for (const TakenTerm *taken = own->taken; taken < own->taken + own->n_acting; taken++)
        for (int k = 0; k < term_arity(taken->term->kind); k++)
            e->atoms.force[taken->slots[k]] = vec_add(e->atoms.force[taken->slots[k]], taken->force[k]);
    cpu_end_stage(e, STAGE_PERTURBED);
}

void cpu_perturbed_terms_by_group(Engine *e, double *sums)
{
    const struct CpuPerturbedTerms *own = e->perturbed_terms;
    const System *system = e->setup->system;
    const Scene scene = cpu_scene(e);
    for (int32_t t = 0; own && t < own->n_acting; t++) {
        const PerturbedTerm *term = own->taken[t].term;
        if (!is_pair_term(term->kind))
            continue;
        BlendedTerm blended;
        blend_taken(&scene, &own->taken[t], &e->lambdas, false, &blended);
        double *to = sums + first_group_sum(e->energy_groups.n_groups, energy_group_of(system, term->atoms[0]),
                                            energy_group_of(system, term->atoms[1]));
        to[GROUP_COULOMB_14] += blended.energy.coulomb;
        to[GROUP_LJ_14] += blended.energy.energy;
    }
}

void cpu_perturbed_terms_destroy(Engine *e)
{
    if (e->perturbed_terms)
        free(e->perturbed_terms->taken);
    free(e->perturbed_terms);
}
