#include "model/term_states.h"

#include "model/perturbed_pair_plan.h"

void term_source_init(TermSource *source, const System *system, const Params *params, int64_t step)
{
    source->system = system;
    references_init(&source->references[0], system, params);
    references_init_b(&source->references[1], system, params);
    source->coulomb_factor = coulomb_factor(params);
    source->core = params->alchemy.on ? soft_core_of_listed_pairs(params) : (SoftCore){0};
    source->lambdas = lambdas_at(&params->alchemy.path, step);
    source->grows = params->alchemy.path.per_step != 0.0;
}

static void values_in_state(const TermSource *source, TermKind kind, size_t t, int state, double v[MAX_BLENDED_VALUES])
{
    const TermList *list = &source->system->terms[kind];
    const TermValues *given =
        &source->system->term_values[(state && list->values_b ? list->values_b : list->values)[t]];
    for (int k = 0; k < MAX_BLENDED_VALUES; k++)
        v[k] = k < MAX_TERM_VALUES ? given->value[k] : 0.0;
    if (is_pair_term(kind))
        v[2] *= source->coulomb_factor;
    if (term_arity(kind) == 1)
        reference_values(&source->references[state], list->atoms[t], v + ANCHOR_VALUE, v + OFFSET_VALUE);
}

TermStates term_states(const TermSource *source, TermKind kind, size_t t)
{
    double v[2][MAX_BLENDED_VALUES];
    for (int state = 0; state < 2; state++) {
        values_in_state(source, kind, t, state, v[state]);
        if (kind == TERM_GROMOS_BOND)
            v[state][0] *= v[state][0];
        else if (kind == TERM_GROMOS_ANGLE)
            v[state][0] = cos(radians(v[state][0]));
    }
    TermStates states;
    for (int k = 0; k < MAX_BLENDED_VALUES; k++) {
        states.in_a[k] = v[0][k];
        states.change[k] = v[1][k] - v[0][k];
    }
    return states;
}

/* A pair of a perturbed atom may have a soft core even if its states are alike. */
bool term_is_perturbed(const TermSource *source, TermKind kind, size_t t)
{
    const TermList *list = &source->system->terms[kind];
    const bool has_b = list->values_b && list->values_b[t] != list->values[t];
    if (is_pair_term(kind) || !(has_b || kind == TERM_POSITION_RESTRAINT))
        return has_b;
    const TermStates states = term_states(source, kind, t);
    for (int k = 0; k < MAX_BLENDED_VALUES; k++)
        if (states.change[k] != 0.0)
            return true;
    return false;
}

void term_first_values(const TermSource *source, TermKind kind, size_t t, double v[MAX_BLENDED_VALUES])
{
    if (term_is_perturbed(source, kind, t)) {
        const TermStates states = term_states(source, kind, t);
        blend_values(kind, &states, &source->lambdas, v);
    } else {
        values_in_state(source, kind, t, 0, v);
    }
}

static bool is_soft(const SoftCore *core, PerturbedPair pair)
{
    bool soft = false;
    for (int state = 0; state < 2; state++) {
        soft |= pair.qq[state] != 0.0f && softness_of(&pair, core->coulomb_softness) != 0.0f;
        soft |= is_active(pair.lj[state]) && softness_of(&pair, core->lj_softness) != 0.0f;
    }
    return soft;
}

bool term_is_steady(const TermSource *source, TermKind kind, size_t t)
{
    if (!term_is_perturbed(source, kind, t))
        return true;
    const TermStates states = term_states(source, kind, t);
    return !source->grows && !(is_pair_term(kind) && is_soft(&source->core, pair_of_states(&states)));
}
