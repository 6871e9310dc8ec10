/* Readies the bonded terms that differ between states A and B. */
#pragma once
#include "model/setup.h"
#include "physics/perturbed_term.h"

/* A term belongs to the rank that owns its first atom. */
typedef struct PerturbedTermPlan {
    int32_t n;
    int32_t n_acting; /* they come first; the others are steady, and so act in Setup.bonded */
    PerturbedTerm *terms;
    TermStates *states;
    size_t n_states;
    SoftCore core;
} PerturbedTermPlan;

Status perturbed_term_plan(Setup *setup, const State *state, Error *err); /* after bonded_plan */
void perturbed_term_plan_destroy(PerturbedTermPlan *plan);
