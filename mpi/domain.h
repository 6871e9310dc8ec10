/* The decomposition of the box: which atoms a rank owns, and which of the others it reads.
 *
 * A back end computes, over all periodic images, each pair of home atoms once and each pair of a home atom with one of
 * the first n_pair_halo halo atoms. It computes the bonded terms whose first atom is at home. No atom is present twice,
 * and positions need no shifts. Atoms are at home where their leader is. */
#pragma once
#include "model/engine_memory.h"
#include "model/setup.h"
#include "mpi/mesh_split.h"
#include "physics/territory.h"

typedef struct Domain Domain;

typedef struct {
    int32_t n_home, n_halo;
    int32_t n_pair_halo; /* the rest of the halo is there for bonded terms alone */
    int32_t *id;         /* the user's index of each atom: home, then halo */
    Position *position;  /* home, then halo */
    Vec3 *velocity;      /* home */
    int32_t n_send;
    int32_t *send; /* the home atoms, by index here, that others read; one may stand several times */
} LocalAtoms;

/* The other atoms of the bonded terms that atom i starts are ids[start[i] .. start[i + 1]), each once. */
typedef struct {
    size_t *start;
    int32_t *ids;
} TermPartners;

typedef struct {
    Reach reach;
    Reader *of_rank;
} Readers;

/* Zeros leave everything to tarn. */
typedef struct {
    int cells[3];       /* -dd */
    int n_transforming; /* -npme: the ranks that transform the PME grid */
    bool equal_cells;   /* -dlb no */
    bool on_gpu;
    EngineMemory memory; /* for the grid, and the cuts of domain_set_state; it outlives the domain */
} DomainOptions;

/* The work of the busiest rank over the mean, less 1, at the searches since the state was set. */
typedef struct {
    int64_t n_searches;
    double first, mean, last;
} Imbalance;

/* On failure, *domain is still to be destroyed. */
Status domain_create(Domain **domain, Ranks *ranks, const Setup *setup, const State *state, DomainOptions options,
                     Error *err);
void domain_destroy(Domain *domain);
void domain_describe(const Domain *domain, char *text, size_t bytes);
double domain_first_volume_nm3(const Domain *domain); /* of the whole box */
Imbalance domain_imbalance(const Domain *domain);

/* The same object for the life of the domain; its arrays may move at each repartition. With one rank, id[i] = i. */
LocalAtoms *domain_atoms(Domain *domain);

/* The same object for the life of the domain; its brick changes at each repartition. Zeroed if there is no mesh. */
const MeshSplit *domain_mesh(const Domain *domain);

/* Starts the memory anew, with the domains of the last repartition. */
void domain_remember(const Domain *domain, EngineMemory *memory);

/* Takes this rank's atoms from the whole state. A repartition must follow. */
void domain_set_state(Domain *domain, const State *state);

/* Once the caller has brought the home atoms' positions and velocities up to date: moves update groups to their new
 * owners and builds a halo that reaches ListPlan.outer_nm. Every rank gets the same status. */
Status domain_repartition(Domain *domain, Box box, Error *err);

/* For a back end that moves its atoms itself, the steps of a repartition that need none of them. In this order, and
 * collective. `sample` holds places of home atoms, and the limits are those of the new ones about tiling_centre. */
const Tiling *domain_recut(Domain *domain, int32_t n_sampled, const Position *sample);
Status domain_settle(Domain *domain, Box box, int32_t n_home, Limits limits, const Readers **readers, Error *err);
const TermPartners *domain_partners(const Domain *domain);
/* Such a back end fills this with the ids of its home atoms before it gathers. */
int32_t *domain_home_ids(Domain *domain, int32_t n_home);

/* After a search: this rank's work, counted in any unit that is about one pair-list entry or smaller. The next
 * repartition moves the boundaries to even it out. Collective. */
void domain_note_work(Domain *domain, double work);

/* Fails on every rank unless the counts of terms that the ranks took add up to those of the system. */
Status domain_check_terms(Domain *domain, const int64_t n_taken[N_TERM_KINDS], Error *err);
Status domain_check_perturbed_terms(Domain *domain, int64_t n_taken, Error *err);

/* `sent` and `returned` follow LocalAtoms.send, and `halo` the halo atoms. */
void domain_exchange_positions(Domain *domain, const Position *sent, Position *halo);
void domain_exchange_forces(Domain *domain, const Vec3 *halo, Vec3 *returned);

/* From one item for each home atom, in the order of LocalAtoms, to one for each atom in the user's order on rank 0. */
void domain_gather(Domain *domain, const void *home, size_t item_bytes, void *all);
