/* Readies the pairs of perturbed atoms. */
#pragma once
#include "model/setup.h"
#include "physics/perturbed_pair.h"

typedef struct PerturbedPairPlan {
    SoftCore core;
    PerturbedTables tables; /* the rank that has a perturbed atom at home must also have those that it screens */
} PerturbedPairPlan;

/* For 1-4 pairs: lengths in nm, and no cut-off, screening or modifier. */
SoftCore soft_core_of_listed_pairs(const Params *params);

void perturbed_pair_plan(Setup *setup); /* after electrostatics_plan */
void perturbed_pair_plan_destroy(PerturbedPairPlan *plan);
