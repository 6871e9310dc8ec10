/* Everything that a back end needs, derived once from the input. */
#pragma once
#include "base/remarks.h"
#include "model/bonded_plan.h"
#include "model/chain_plan.h"
#include "model/mesh_design.h"
#include "model/params.h"
#include "model/site_plan.h"
#include "model/state.h"
#include "model/system.h"
#include "model/update_groups.h"
#include "physics/constraint_error.h"
#include "physics/leapfrog.h"
#include "physics/mesh.h"

/* The outer list is built on each step that is a multiple of search_interval, and when there is none. The inner list
 * is pruned from it then, and whenever its age is a multiple of prune_interval. Each holds at least the pairs of atoms
 * within its radius at that moment. */
typedef struct {
    int search_interval, prune_interval;
    double outer_nm, inner_nm;
    double drift_estimate, pressure_estimate_bar; /* of the missed pairs; kJ/mol/ps an atom */
} ListPlan;

/* The electrostatics as chosen, for the log. */
typedef struct {
    int order, size[3];
    double error_estimate; /* rms force, kJ/mol/nm */
} MeshSummary;

/* All that the setup takes from the starting state, and what it was chosen for. A run that resumes keeps it. */
typedef struct {
    bool on_gpu, tune_pme;
    int n_ranks;
    MeshDesign mesh; /* zeros without one */
    MeshSummary mesh_chosen, mesh_of_mdp;
    ListPlan list;
    double reach_nm[N_TERM_KINDS];
} Choices;

typedef struct {
    bool on_gpu;
    bool tune_pme;
    bool checks_only; /* no step follows, so the tuning that cannot fail is left out */
    int n_ranks;
    const Choices *earlier; /* of the same run, whose state is then taken as it is; or NULL */
    const Choices *leader;  /* of another simulation, whose PME settings this one shares; or NULL */
} SetupOptions;

static inline bool keeps_mesh(SetupOptions options)
{
    const Choices *earlier = options.earlier;
    return earlier && earlier->on_gpu == options.on_gpu && earlier->tune_pme == options.tune_pme;
}

static inline bool keeps_all_choices(SetupOptions options)
{
    return keeps_mesh(options) && options.earlier->n_ranks == options.n_ranks;
}

typedef struct {
    const System *system;
    const Params *params;

    PairParams pair;
    float *charge;    /* each atom's, times sqrt(COULOMB_KJ_NM_MOL_E2 / epsilon_r) / rc */
    LennardJones *lj; /* n_lj_types squared */
    MeshParams mesh;
    float *mesh_table; /* for mesh_wave */
    MeshSummary mesh_chosen, mesh_of_mdp;

    ListPlan list;
    Bonded bonded;
    UpdateGroups groups;
    Chains chains;
    HeldLength *held; /* System.constraints, which system_slim frees */
    Sites sites;
    Coupling coupling;
    uint8_t *role; /* each atom's, in Coupling.roles */
    Choices choices;

    /* Each is NULL where the run has no such thing. */
    struct PerturbedPairPlan *perturbed_pairs;
    struct PerturbedTermPlan *perturbed_terms;
    struct PerturbedMotionPlan *perturbed_motion;
    struct PullPlan *pull;
} Setup;

/* Also readies the state for its first step: velocities, constraints, virtual sites and drift, as the mdp asks. */
Status setup_create(Setup *setup, const System *system, const Params *params, State *state, SetupOptions options,
                    Remarks *remarks, Error *err);
void setup_destroy(Setup *setup);
