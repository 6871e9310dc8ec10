/* Everything that a back end needs, derived once from the input. */
#pragma once
#include "base/remarks.h"
#include "model/params.h"
#include "model/state.h"
#include "model/system.h"
#include "physics/leapfrog.h"
#include "physics/mesh.h"

/* The terms in the form that evaluate_term takes. A term belongs to the rank that owns its first atom. */
typedef struct {
    struct {
        size_t n;
        int32_t *atoms; /* term_arity for each term */
        int32_t *row;   /* offset into the pool */
    } terms[N_TERM_KINDS];
    float *pool;
    size_t n_pool;
} Bonded;

/* Every atom is in exactly one. */
typedef struct {
    int32_t n;
    int32_t *start; /* n + 1, into atoms */
    int32_t *atoms; /* in the order of the GroupType */
    int32_t *type;
    int32_t *group_of_atom;
    GroupType *types;
    int32_t n_types;
} UpdateGroups;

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

typedef struct {
    bool on_gpu;
    bool tune_pme;
    int n_ranks;
} SetupOptions;

typedef struct {
    const System *system;
    const Params *params;

    PairParams pair;
    float *charge;    /* each atom's, times sqrt(COULOMB_KJ_NM_MOL_E2 / epsilon_r) / rc */
    LennardJones *lj; /* n_lj_types squared */
    MeshParams mesh;
    float *mesh_table; /* for mesh_wave */
    MeshSummary mesh_chosen, mesh_of_mdp;
    double self_energy;       /* kJ/mol; part of Coulomb (SR), with a mesh too, as in GROMACS */
    double net_charge_energy; /* kJ/mol nm^3: over the volume, it is part of the reciprocal energy */

    ListPlan list;
    Bonded bonded;
    UpdateGroups groups;
    Coupling coupling;
} Setup;

/* Also readies the state for its first step: velocities, constraints, virtual sites and drift, as the mdp asks. */
Status setup_create(Setup *setup, const System *system, const Params *params, State *state, SetupOptions options,
                    Remarks *remarks, Error *err);
void setup_destroy(Setup *setup);
