/* Readies the masses and constraints that differ between states A and B. The update knows nothing of them: its tables
 * are set to a lambda, once or in every step, by dials. */
#pragma once
#include "model/chain_patches.h"
#include "model/setup.h"
#include "physics/changing_mass.h"
#include "physics/dial.h"

typedef struct {
    Dial *items;
    size_t n, capacity;
} Dials;

typedef struct PerturbedMotionPlan {
    bool grows;  /* the dials turn in every step */
    Dials dials; /* of all tables but those of patches */
    ChangingMass *masses;
    size_t n_masses;
    Constraint *changing; /* sorted by their ascending atoms */
    size_t n_changing;
    Chains gauged;           /* for dH/dlambda: each connected set with a changing length, even a star */
    float *gauged_change_nm; /* of each of their bonds */
} PerturbedMotionPlan;

/* After coupling_plan. Sets the masses and lengths in the tables of the setup to those of this step. */
Status perturbed_motion_plan(Setup *setup, int64_t step, Error *err);
void perturbed_motion_plan_destroy(PerturbedMotionPlan *plan);

/* Gives the setup's constraints the lengths of `n_back` steps before this one, as if lambda had always moved so. */
void set_constraint_lengths(const Setup *setup, int64_t step, int n_back);

/* Those that the setup points to, and these two. */
DialledTables tables_of_setup(const Setup *setup, const Chains *gauged, Coupling *coupling);
void turn_dials(const Dials *dials, const DialledTables *tables, MotionLambdas lambdas);
void add_patch_dials(Dials *dials, const Setup *setup, const ChainPatches *patches);
