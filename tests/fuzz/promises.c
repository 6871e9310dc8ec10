/* What every reader promises of its result. */
#include "promises.h"

#include <stdlib.h>

void promise_broken(const char *condition, const char *file, int line)
{
    fprintf(stderr, "%s:%d: broken promise: %s\n", file, line, condition);
    abort();
}

bool judge_status(Status status, const Error *err)
{
    PROMISE(status == OK || (status == BAD_INPUT && err->cause[0] && err->cure[0]));
    return status == OK;
}

bool judge_reading(Status status, const Error *err, Remarks *remarks)
{
    for (size_t r = 0; r < remarks->n; r++)
        if (remarks->items[r].severity == PROBLEM)
            PROMISE(!judge_status(status, &remarks->items[r].text));
    remarks_destroy(remarks);
    return judge_status(status, err);
}

static bool is_index(int64_t index, size_t n)
{
    return index >= 0 && (size_t)index < n;
}

static void judge_atoms(const System *system)
{
    PROMISE(system->n_atoms > 0 && system->molecule_start[system->n_molecules] == system->n_atoms);
    for (int32_t i = 0; i < system->n_atoms; i++) {
        PROMISE(isfinite(system->charge_e[i]) && isfinite(system->mass_u[i]) && system->mass_u[i] >= 0.0);
        PROMISE(is_index(system->lj_type[i], (size_t)system->n_lj_types));
        PROMISE(is_index(system->labels[i].name, system->n_names));
        PROMISE(is_index(system->labels[i].residue_name, system->n_names));
        for (int64_t k = system->exclusion_start[i]; k < system->exclusion_start[i + 1]; k++)
            PROMISE(is_index(system->excluded[k], (size_t)system->n_atoms) && system->excluded[k] != i);
    }
}

static void judge_perturbed_atoms(const System *system)
{
    for (const PerturbedAtom *p = system->perturbed; p < system->perturbed + system->n_perturbed; p++) {
        PROMISE(is_index(p->atom, (size_t)system->n_atoms) && (p == system->perturbed || p[-1].atom < p->atom));
        PROMISE(system->charge_e[p->atom] == 0.0 && system->mass_u[p->atom] == p->mass_u[0]);
        for (int state = 0; state < 2; state++)
            PROMISE(is_index(p->lj_type[state], (size_t)system->n_lj_types) && isfinite(p->charge_e[state]) &&
                    isfinite(p->mass_u[state]) && (p->mass_u[state] > 0.0) == (p->mass_u[0] != 0.0));
    }
}

static void judge_values(const System *system, TermKind kind, int32_t index)
{
    PROMISE(is_index(index, system->n_term_values));
    const double *value = system->term_values[index].value;
    for (int k = 0; k < MAX_TERM_VALUES; k++)
        PROMISE(isfinite(value[k]));
    PROMISE(kind != TERM_CMAP || is_index((int64_t)value[0], system->n_cmaps));
}

static void judge_terms(const System *system, TermKind kind)
{
    const TermList *terms = &system->terms[kind];
    for (size_t k = 0; k < terms->n * (size_t)term_arity(kind); k++)
        PROMISE(is_index(terms->atoms[k], (size_t)system->n_atoms));
    for (size_t t = 0; t < terms->n; t++) {
        judge_values(system, kind, terms->values[t]);
        if (terms->values_b)
            judge_values(system, kind, terms->values_b[t]);
    }
}

void judge_system(const System *system)
{
    const size_t n_atoms = (size_t)system->n_atoms;
    judge_atoms(system);
    judge_perturbed_atoms(system);
    for (int kind = 0; kind < N_TERM_KINDS; kind++)
        judge_terms(system, (TermKind)kind);
    for (const Constraint *c = system->constraints; c < system->constraints + system->n_constraints; c++) {
        PROMISE(is_index(c->atoms[0], n_atoms) && is_index(c->atoms[1], n_atoms) && c->atoms[0] != c->atoms[1]);
        PROMISE(c->length_nm > 0.0 && c->length_nm + c->change_nm >= 0.0 && isfinite(c->length_nm + c->change_nm));
    }
    for (size_t s = 0; s < system->n_settles; s++)
        PROMISE(is_index(system->settles[s].oxygen, n_atoms - 2));
    for (const VirtualSite *site = system->sites; site < system->sites + system->n_sites; site++) {
        PROMISE(is_index(site->site, n_atoms) && isfinite(site->a) && isfinite(site->b) && isfinite(site->c));
        for (int p = 0; p < count_parents(site->kind); p++)
            PROMISE(is_index(site->parents[p], n_atoms));
    }
}

static void judge_pull(const Pull *pull, int32_t n_atoms)
{
    for (const PullGroup *group = pull->groups; group < pull->groups + pull->n_groups; group++) {
        PROMISE(group->pbc_atom == NO_PBC_ATOM || is_index(group->pbc_atom, (size_t)n_atoms));
        for (int32_t k = 0; k < group->n_atoms; k++)
            PROMISE(is_index(group->atoms[k], (size_t)n_atoms) && (!group->weights || isfinite(group->weights[k])));
    }
    for (const PullCoordinate *c = pull->coordinates; c < pull->coordinates + pull->n_coordinates; c++) {
        PROMISE(c->n_groups <= MAX_COORDINATE_GROUPS && isfinite(c->reference) && isfinite(c->k) && isfinite(c->k_b));
        for (int g = 0; g < c->n_groups; g++)
            PROMISE(is_index(c->groups[g], (size_t)pull->n_groups));
    }
}

static void judge_alchemy(const Alchemy *alchemy, const System *system)
{
    const LambdaPath *path = &alchemy->path;
    PROMISE(alchemy->on || (system->n_perturbed == 0 && !system->reference_b_nm));
    PROMISE(path->n_states >= 0 && path->n_states <= MAX_LAMBDA_STATES);
    PROMISE(path->n_states == 0 || path->first_state == NO_LAMBDA_STATE ||
            is_index(path->first_state, (size_t)path->n_states));
    PROMISE(alchemy->first_foreign >= alchemy->end_foreign ||
            (alchemy->first_foreign >= 0 && alchemy->end_foreign <= path->n_states));
}

static void judge_run(const Input *input)
{
    const Params *params = &input->params;
    judge_system(&input->system);
    judge_alchemy(&params->alchemy, &input->system);
    if (input->system.pull)
        judge_pull(input->system.pull, input->system.n_atoms);
    PROMISE(params->dt_ps > 0.0 && params->nstlist > 0 && params->rvdw_nm <= params->rcoulomb_nm);
    PROMISE(params->rlist_nm >= params->rcoulomb_nm && params->rlist_nm < box_longest_cutoff(input->state.globals.box));
    for (int32_t i = 0; i < input->system.n_atoms; i++) {
        const Vec3 v = input->state.velocity[i];
        PROMISE(isfinite(v.x) && isfinite(v.y) && isfinite(v.z));
        PROMISE(input->system.thermostat[i] < params->n_thermostats);
    }
}

bool judge_input(Status status, const Error *err, Remarks *remarks, Input *input)
{
    if (judge_reading(status, err, remarks))
        judge_run(input);
    input_destroy(input);
    return status == OK;
}

bool read_run(InputFiles files)
{
    Input input;
    Remarks remarks = {0};
    Error err = {0};
    return judge_input(input_read(&input, files, &remarks, &err), &err, &remarks, &input);
}
