#include "model/perturbed_term_plan.h"

#include "base/distinct.h"
#include "base/memory.h"
#include "model/atom_name.h"
#include "model/term_states.h"

static bool has_state_b(TermKind kind)
{
    return kind == TERM_BOND || kind == TERM_HARMONIC || kind == TERM_GROMOS_BOND || kind == TERM_MORSE ||
           kind == TERM_ANGLE || kind == TERM_UREY_BRADLEY || kind == TERM_GROMOS_ANGLE || kind == TERM_LINEAR_ANGLE ||
           kind == TERM_IMPROPER || kind == TERM_PAIR || is_series(kind) || lambda_of_term(kind) == LAMBDA_RESTRAINT;
}

static Status check_states(const System *system, const PerturbedTerm *term, const TermStates *states, Error *err)
{
    const AtomName first = atom_name(system, term->atoms[0]);
    if (!has_state_b(term->kind)) {
        error_cause(err, NO_ORIGIN, "a term that starts at %s differs in state B, which its function cannot",
                    first.text);
        error_cure(err, "give it the same parameters in both states, or take another function");
        return BAD_INPUT;
    }
    const bool is_periodic = is_series(term->kind) && !is_power_series(term->kind);
    if (is_periodic && (states->change[2] != 0.0 || fabs(states->in_a[2]) > MAX_PERTURBED_MULTIPLICITY)) {
        error_cause(err, NO_ORIGIN,
                    "a perturbed term that starts at %s has the multiplicities %g and %g; they must be equal, and at "
                    "most %d",
                    first.text, states->in_a[2], states->in_a[2] + states->change[2], MAX_PERTURBED_MULTIPLICITY);
        error_cure(err, "give each multiplicity a line of its own, with a force constant of 0 in the other state");
        return BAD_INPUT;
    }
    return OK;
}

typedef struct {
    TermSource source;
    PerturbedTermPlan plan;
    size_t capacity;
    Distinct states;
} Lister;

static Status list_terms(Lister *lister, bool steady, Error *err)
{
    const TermSource *source = &lister->source;
    PerturbedTermPlan *plan = &lister->plan;
    for (TermKind kind = 0; kind < N_TERM_KINDS; kind++) {
        const TermList *list = &source->system->terms[kind];
        const size_t arity = (size_t)term_arity(kind);
        for (size_t t = 0; t < list->n; t++) {
            if (!term_is_perturbed(source, kind, t) || term_is_steady(source, kind, t) != steady)
                continue;
            const TermStates states = term_states(source, kind, t);
            PerturbedTerm term = {.kind = kind};
            memcpy(term.atoms, list->atoms + t * arity, MIN(arity, (size_t)MAX_PERTURBED_ATOMS) * sizeof *term.atoms);
            TRY(check_states(source->system, &term, &states, err));
            term.states = (int32_t)(distinct_add(&lister->states, &states, sizeof states) / sizeof states);
            RESERVE(plan->terms, lister->capacity, plan->n + 1);
            plan->terms[plan->n++] = term;
        }
    }
    return OK;
}

Status perturbed_term_plan(Setup *setup, const State *state, Error *err)
{
    if (!setup->params->alchemy.on)
        return OK;
    Lister lister = {0};
    term_source_init(&lister.source, setup->system, setup->params, state->step);
    Status status = list_terms(&lister, false, err);
    PerturbedTermPlan *plan = &lister.plan;
    plan->n_acting = plan->n;
    if (status == OK)
        status = list_terms(&lister, true, err);
    plan->core = lister.source.core;
    plan->states = lister.states.bytes;
    plan->n_states = lister.states.n_records;
    distinct_finish(&lister.states);
    if (plan->n > 0) {
        setup->perturbed_terms = NEW(PerturbedTermPlan, 1);
        *setup->perturbed_terms = *plan;
    }
    return status;
}

void perturbed_term_plan_destroy(PerturbedTermPlan *plan)
{
    if (!plan)
        return;
    free(plan->terms);
    free(plan->states);
    free(plan);
}
