/* The values of a system's bonded terms, in states A and B and between them. */
#pragma once
#include "model/references.h"
#include "physics/perturbed_term.h"

typedef struct {
    const System *system;
    References references[2];
    double coulomb_factor;
    SoftCore core;
    Lambdas lambdas; /* of the first step */
    bool grows;      /* they change */
} TermSource;

void term_source_init(TermSource *source, const System *system, const Params *params, int64_t step);

/* Each of these takes term t of a kind. */
bool term_is_perturbed(const TermSource *source, TermKind kind, size_t t);
TermStates term_states(const TermSource *source, TermKind kind, size_t t);
/* At the first lambdas. A pair's charges come with the Coulomb constant, and a restraint has its reference. */
void term_first_values(const TermSource *source, TermKind kind, size_t t, double v[MAX_BLENDED_VALUES]);
/* Whether those hold for the whole run. The plain kernels then do all but measure it. */
bool term_is_steady(const TermSource *source, TermKind kind, size_t t);
