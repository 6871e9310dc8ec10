/* A step on several domains, held against the same step on one. */
#pragma once
#include "tests/support/probe.h"

/* Relative to the largest force, energy term and component of the virial. */
typedef struct {
    double force, energy, virial;
} Deviation;

/* Evaluates `state` on rank 0 by itself, and gives every rank the observables and forces. The caller frees `force`. */
Snapshot evaluate_alone(const Rig *rig, const Model *model, const State *state);

Deviation deviation_from(const Snapshot *reference, const Snapshot *seen, int32_t n_atoms);
