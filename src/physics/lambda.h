/* The coupling parameters of an alchemical run: 0 is state A, and 1 is state B. */
#pragma once
#include "base/vector.h"

/* In GROMACS's order. The first and the last act on nothing, and only fill in for the others or label a state. */
typedef enum {
    LAMBDA_FEP,
    LAMBDA_MASS,
    LAMBDA_COULOMB,
    LAMBDA_VDW,
    LAMBDA_BONDED, /* and constraints */
    LAMBDA_RESTRAINT,
    LAMBDA_TEMPERATURE,
    N_LAMBDAS
} LambdaKind;

enum { MAX_LAMBDA_STATES = 256, NO_LAMBDA_STATE = -1 };

typedef struct {
    double of[N_LAMBDAS];
} Lambdas;

/* All zeros in a run that is not alchemical, which thus stays in state A. */
typedef struct {
    int n_states;
    int first_state;     /* init-lambda-state, or NO_LAMBDA_STATE */
    double first_lambda; /* init-lambda, where there is no first state */
    double per_step;     /* delta-lambda */
    Lambdas states[MAX_LAMBDA_STATES];
} LambdaPath;

/* In slow growth, one number runs from 0 to 1 over the whole list of states; without a list, it is every lambda. */
FORMULA double lambda_at(const LambdaPath *path, LambdaKind kind, int64_t step)
{
    const int last = path->n_states - 1;
    const bool from_state = last >= 0 && path->first_state != NO_LAMBDA_STATE;
    if (path->per_step == 0.0)
        return from_state ? path->states[path->first_state].of[kind] : path->first_lambda;
    const double start = !from_state ? path->first_lambda : last > 0 ? (double)path->first_state / last : 0.0;
    const double progress = fmax(start + (double)step * path->per_step, 0.0);
    if (last < 0)
        return progress;
    const double place = fmin(progress, 1.0) * last;
    const int left = (int)place, right = left < last ? left + 1 : left;
    const double at_left = path->states[left].of[kind];
    return at_left + (place - left) * (path->states[right].of[kind] - at_left);
}

FORMULA Lambdas lambdas_at(const LambdaPath *path, int64_t step)
{
    Lambdas lambdas;
    for (int kind = 0; kind < N_LAMBDAS; kind++)
        lambdas.of[kind] = lambda_at(path, (LambdaKind)kind, step);
    return lambdas;
}

FORMULA double between_states(double in_a, double in_b, double lambda)
{
    return in_a + lambda * (in_b - in_a);
}

/* What a step finds out about the energy's dependence on lambda. Each includes the one before it. */
typedef enum { MEASURE_NOTHING, MEASURE_SLOPES, MEASURE_FOREIGN } Measure;

/* In kJ/mol. Doubles alone, so that threads and ranks can add it up as an array. */
typedef struct {
    double linear[N_LAMBDAS];          /* dH/dlambda of the parts whose foreign energies follow from it */
    double curved[N_LAMBDAS];          /* dH/dlambda of the other parts */
    double foreign[MAX_LAMBDA_STATES]; /* of the latter: the energy in each state of the path, less the present one */
} LambdaSums;

enum { N_LAMBDA_SUMS = sizeof(LambdaSums) / sizeof(double) };

FORMULA int n_lambda_sums_used(const LambdaPath *path)
{
    return 2 * N_LAMBDAS + path->n_states;
}
