/* Checkpoints store these sums, so a change to them is a change of that format. */
#include "model/system_marks.h"

#include "base/memory.h"
#include "model/end_state.h"
#include "physics/random.h"

#include <stdlib.h>

/* A weight is for a part: an end state, or a pull group. */
enum { FIRST_PULL_GROUP = N_END_STATES };

/* Of random sign and a size from 1 to 2: rounding then adds up as a random walk, and no atom goes unseen. */
static double weight_of(uint32_t index, uint32_t part)
{
    const uint32_t word = philox(0, (RandomWords){{index, part}}).word[0];
    return (word & 1 ? 1.0 : -1.0) * (1.0 + uniform_of(word));
}

/* Nearly the logarithm, so that small and large parameters count alike. */
static double measure(double value)
{
    return asinh(1e6 * value);
}

static double mark_of_terms(const System *system)
{
    double *of_values = NEW(double, system->n_term_values), sum = 0.0;
    for (size_t v = 0; v < system->n_term_values; v++)
        for (int k = 0; k < MAX_TERM_VALUES; k++)
            of_values[v] += weight_of((uint32_t)k, STATE_A) * measure(system->term_values[v].value[k]);
    for (TermKind kind = 0; kind < TERM_POSITION_RESTRAINT; kind++) {
        const TermList *list = &system->terms[kind];
        const size_t arity = (size_t)term_arity(kind);
        for (size_t t = 0; t < list->n; t++) {
            uint32_t atoms = 0;
            for (size_t k = 0; k < arity; k++)
                atoms += (uint32_t)list->atoms[t * arity + k];
            sum += weight_of(atoms, STATE_A) * (1.0 + of_values[list->values[t]]);
            if (list->values_b && list->values_b[t] != list->values[t])
                sum += weight_of(atoms, STATE_B) * (1.0 + of_values[list->values_b[t]]);
        }
    }
    free(of_values);
    for (const Constraint *c = system->constraints; c < system->constraints + system->n_constraints; c++) {
        const uint32_t atoms = (uint32_t)c->atoms[0] + (uint32_t)c->atoms[1];
        sum += weight_of(atoms, STATE_A) * measure(c->length_nm);
        if (c->change_nm != 0.0)
            sum += weight_of(atoms, STATE_B) * measure(c->length_nm + c->change_nm);
    }
    for (const Settle *s = system->settles; s < system->settles + system->n_settles; s++)
        sum += weight_of((uint32_t)s->oxygen, STATE_A) * (measure(s->oh_nm) + 2.0 * measure(s->hh_nm));
    return sum;
}

static double mark_of_pull_groups(const Pull *pull)
{
    double sum = 0.0;
    for (int g = 0; pull && g < pull->n_groups; g++) {
        const PullGroup *group = &pull->groups[g];
        for (int32_t k = 0; k < group->n_atoms; k++)
            sum += weight_of((uint32_t)group->atoms[k], FIRST_PULL_GROUP + (uint32_t)g) *
                   measure(group->weights ? group->weights[k] : 1.0);
    }
    return sum;
}

static void add_atom(SystemMarks *marks, const System *system, double weight, double mass_u, double charge_e,
                     int32_t lj_type)
{
    const size_t own = (size_t)lj_type * ((size_t)system->n_lj_types + 1);
    marks->sum[MARK_MASSES] += weight * measure(mass_u);
    marks->sum[MARK_CHARGES] += weight * measure(charge_e);
    marks->sum[MARK_LENNARD_JONES] += weight * (measure(system->c6[own]) + measure(system->c12[own]));
}

SystemMarks system_marks(const System *system, bool from_tpr)
{
    SystemMarks marks = {.from_tpr = from_tpr,
                         .sum[MARK_MASSES] = mark_of_pull_groups(system->pull),
                         .sum[MARK_BONDED] = mark_of_terms(system)};
    for (int32_t i = 0; i < system->n_atoms; i++)
        add_atom(&marks, system, weight_of((uint32_t)i, STATE_A), system->mass_u[i], system->charge_e[i],
                 system->lj_type[i]);
    /* Only the mass of state A is in the plain arrays. That of B counts where it differs. */
    for (const PerturbedAtom *p = system->perturbed; p < system->perturbed + system->n_perturbed; p++) {
        add_atom(&marks, system, weight_of((uint32_t)p->atom, STATE_A), 0.0, p->charge_e[0], p->lj_type[0]);
        add_atom(&marks, system, weight_of((uint32_t)p->atom, STATE_B),
                 p->mass_u[1] == p->mass_u[0] ? 0.0 : p->mass_u[1], p->charge_e[1], p->lj_type[1]);
    }
    return marks;
}

/* grompp computes in floats, and lists the terms in its own way. */
const char *system_marks_differ(const SystemMarks *a, const SystemMarks *b, int32_t n_atoms)
{
    static const char *const names[N_SYSTEM_MARKS] = {"masses or pull groups", "charges", "Lennard-Jones parameters",
                                                      "bonded terms or constraints"};
    const bool read_alike = a->from_tpr == b->from_tpr;
    const double tolerance = (read_alike ? 2e-6 : 2e-5) * sqrt((double)n_atoms);
    for (SystemMark mark = 0; mark < (read_alike ? N_SYSTEM_MARKS : MARK_BONDED); mark++)
        if (fabs(a->sum[mark] - b->sum[mark]) > tolerance)
            return names[mark];
    return NULL;
}
