/* What replicas must have in common. */
#include "run/likeness.h"
#include "base/memory.h"
#include "model/pull.h"

#include <zlib.h>

enum { INTEGRATOR, THERMOSTATS, BAROSTAT, ELECTROSTATICS, LENNARD_JONES, LAMBDAS, RESTRAINTS, PULLING, FROZEN };

static const char *const names[N_LIKENESSES] = {[INTEGRATOR] = "integrator",
                                                [THERMOSTATS] = "kind of thermostat or number of its groups",
                                                [BAROSTAT] = "kind of pressure coupling",
                                                [ELECTROSTATICS] = "settings for electrostatics",
                                                [LENNARD_JONES] = "settings for Lennard-Jones forces",
                                                [LAMBDAS] = "lambda vectors, init-lambda or soft core",
                                                [RESTRAINTS] = "restraints or their places (-r)",
                                                [PULLING] = "pull coordinates (mind pull-coord-start)",
                                                [FROZEN] = "frozen atoms"};

static void add(uint32_t *sum, const double *values, size_t n)
{
    for (size_t k = 0; values && k < n; k++) {
        const double value = values[k] + 0.0; /* -0 is 0 */
        *sum = (uint32_t)crc32(*sum, (const Bytef *)&value, sizeof value);
    }
}

#define ADD(sum, ...) add(sum, (const double[]){__VA_ARGS__}, COUNT(((const double[]){__VA_ARGS__})))

static void add_lambdas(uint32_t *sum, const Alchemy *alchemy)
{
    const LambdaPath *path = &alchemy->path;
    const SoftCoreSettings *c = &alchemy->soft_core;
    ADD(sum, alchemy->on, path->per_step, path->first_state == NO_LAMBDA_STATE ? path->first_lambda : 0.0);
    ADD(sum, c->kind, c->softens_coulomb, c->power, c->alpha, c->sigma_nm, c->least_sigma_nm, c->gapsys_lj,
        c->gapsys_coulomb, c->gapsys_sigma_nm);
    for (int s = 0; s < path->n_states; s++)
        add(sum, path->states[s].of, N_LAMBDAS);
}

static void add_restraints(uint32_t *sum, const System *system, const Params *params)
{
    for (TermKind kind = TERM_POSITION_RESTRAINT; kind < N_TERM_KINDS; kind++) {
        const TermList *list = &system->terms[kind];
        const size_t arity = (size_t)term_arity(kind);
        for (size_t t = 0; t < list->n; t++) {
            for (size_t k = 0; k < arity; k++)
                ADD(sum, list->atoms[t * arity + k]);
            add(sum, system->term_values[list->values[t]].value, MAX_TERM_VALUES);
            add(sum, system->term_values[(list->values_b ? list->values_b : list->values)[t]].value, MAX_TERM_VALUES);
            if (kind >= TERM_ANGLE_RESTRAINT)
                continue;
            const int32_t atom = list->atoms[t];
            ADD(sum, params->reference_scaling);
            add(sum, system->reference_nm[atom], 3);
            add(sum, system->reference_b_nm ? system->reference_b_nm[atom] : NULL, 3);
        }
    }
}

static void add_pulling(uint32_t *sum, const Pull *pull)
{
    for (int k = 0; pull && k < pull->n_coordinates; k++) {
        const PullCoordinate *c = &pull->coordinates[k];
        ADD(sum, c->kind, c->geometry, c->uses_axis[0], c->uses_axis[1], c->uses_axis[2], c->reference, c->rate_per_ps,
            c->k, c->k_b, pull->cylinder_nm, pull->follows_centres, pull->n_groups);
        add(sum, c->origin_nm, 3);
        add(sum, c->vector, 3);
        for (int g = 0; g < c->n_groups; g++)
            ADD(sum, c->groups[g]);
    }
}

Likeness likeness_of(const Input *input, SystemMarks system)
{
    const Params *p = &input->params;
    Likeness likeness = {input->system.n_atoms, system, {0}};
    uint32_t *sums = likeness.sums;
    ADD(&sums[INTEGRATOR], p->integrator);
    ADD(&sums[THERMOSTATS], p->nsttcouple > 0 ? (int)p->thermostat : -1, p->n_thermostats);
    if (p->nstpcouple > 0)
        ADD(&sums[BAROSTAT], p->barostat, p->pressure_shape);
    ADD(&sums[ELECTROSTATICS], p->coulomb, p->coulomb_shift, p->rcoulomb_nm, p->epsilon_r, p->epsilon_rf);
    ADD(&sums[LENNARD_JONES], p->lj_form, p->lj_shift, p->rvdw_nm, p->rvdw_switch_nm, p->dispersion_correction,
        p->corrects_repulsion);
    add_lambdas(&sums[LAMBDAS], &p->alchemy);
    add_restraints(&sums[RESTRAINTS], &input->system, p);
    add_pulling(&sums[PULLING], input->system.pull);
    if (input->system.frozen)
        sums[FROZEN] = (uint32_t)crc32_z(0, input->system.frozen, (size_t)input->system.n_atoms);
    return likeness;
}

const char *likeness_differs(const Likeness *a, const Likeness *b)
{
    if (a->n_atoms != b->n_atoms)
        return "number of atoms";
    for (int k = 0; k < N_LIKENESSES; k++)
        if (a->sums[k] != b->sums[k])
            return names[k];
    return system_marks_differ(&a->system, &b->system, a->n_atoms);
}
