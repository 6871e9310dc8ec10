/* What the run loop asks of a back end. With several ranks, all make the same calls, and all get the same status. */
#pragma once
#include "model/engine_memory.h"
#include "model/setup.h"
#include "physics/descent.h"

typedef struct Engine Engine; /* each back end casts its own to this */
typedef struct Ranks Ranks;   /* mpi/ranks.h */
typedef struct Domain Domain; /* mpi/domain.h */

enum { WANT_ENERGIES = 1, WANT_POSITIONS = 2, WANT_VELOCITIES = 4, WANT_FORCES = 8, WANT_RESUMPTION = 16 };
enum { WANT_FOREIGN = 32 }; /* with WANT_ENERGIES */
enum { WANT_ATOMS = WANT_POSITIONS | WANT_VELOCITIES | WANT_FORCES };

/* The steps from the next one to last_step, inclusive. */
typedef struct {
    int64_t last_step;
    int wants; /* of last_step */
} Block;

typedef struct {
    double coulomb, lj, coulomb_14, lj_14;
} GroupEnergies;

/* A step as it stood between its forces and its update; the observables also need that update. The caller owns the
 * arrays, which are in the user's order and are filled on rank 0 alone. */
typedef struct {
    int64_t step;
    Box box;
    Observables observables;
    Position *position;
    Vec3 *velocity, *force;
    /* With several energy groups: for each pair of them, in the order (0, 0), (0, 1), ..., (1, 1), ... */
    GroupEnergies *group_energies;
    /* WANT_RESUMPTION, which needs WANT_POSITIONS too, fills these on rank 0: with the positions and velocities, they
     * are all that the step began with. The memory has room for engine_memory_words. */
    Globals globals;
    EngineMemory memory;
    double (*pull_centres_nm)[3]; /* as in State, if not NULL */
    LambdaEnergies alchemy;       /* with WANT_ENERGIES, on every rank; not in a minimisation */
    /* Whatever the block wants, on rank 0 and if not NULL: a sample of each pull coordinate, for each of the block's
     * steps that is a multiple of pull_sample_interval. There is room for MAX_PULL_ROWS such rows. */
    PullSample *pull_rows;
    int n_pull_rows;
} Snapshot;

typedef struct {
    int n_threads;    /* of this rank */
    bool time_stages; /* at some cost in speed */
    int n_gpu_ids;    /* of those that a node may use; 0: all that CUDA shows */
    const int *gpu_ids;
    bool reproducible;   /* the same build, hardware and ranks give the same bits */
    int n_sharing;       /* simulations of this process that run side by side; 0 is 1 */
    EngineMemory memory; /* for the first set_state; the same on all ranks */
} EngineOptions;

/* Summed over some steps of a GPU among several. */
typedef struct {
    int64_t n_steps;
    double halo_s, hidden_s; /* of both exchanges, from packing to unpacking; and of that, under local pairs */
    double local_s, nonlocal_s, mesh_s; /* from the start of the step until each stream has its forces */
} Overlap;

enum { MAX_STAGES = 24 };

typedef struct {
    char hardware[256];
    size_t device_bytes; /* peak */
    Overlap overlap;
    int n_stages;
    struct {
        const char *name;
        double seconds;
        int64_t calls;
    } stages[MAX_STAGES];
} EngineReport;

typedef struct {
    const char *name;
    /* False, with the reason, if this process cannot use the back end. Not collective. */
    bool (*available)(Error *why_not);
    /* The setup, ranks and domain outlive the engine, but the steps may read only what system_slim leaves. On failure,
     * *engine is still to be destroyed. */
    Status (*load)(Engine **engine, const Setup *setup, Ranks *ranks, Domain *domain, EngineOptions options,
                   Error *err);
    /* Every rank passes the whole state. The next step is state->step, and it searches. */
    Status (*set_state)(Engine *engine, const State *state, Error *err);
    /* Does the block's steps, the last one's update included, and fills what the block wants. */
    Status (*advance)(Engine *engine, Block block, Snapshot *snapshot, Error *err);
    /* The times are those since the last report. Not collective. */
    void (*report)(Engine *engine, EngineReport *report);
    void (*destroy)(Engine *engine);
    /* In place of advance, where the run minimises: searches if the descent needs it, and makes one or more trials. */
    Status (*descend)(Engine *engine, Descent *descent, Error *err);
    /* Of a descent that has halted. The caller fills the observables; WANT_ENERGIES asks for those of the groups. */
    Status (*show_lowest)(Engine *engine, Descent *descent, int wants, Snapshot *snapshot, Error *err);
    /* After advance has returned RUN_FAILED: fills the step, box and positions of the last pair search before the
     * fault. False, on all ranks, if there is none. */
    bool (*show_last_sound)(Engine *engine, Snapshot *snapshot);
} Backend;

extern const Backend cpu_backend;
#ifdef TARN_CUDA
extern const Backend cuda_backend;
#endif

/* Inline, because the rest of the model is compiled once for builds with and without CUDA. Not collective. */
static inline Status find_gpu(const Backend **backend, Error *why_not)
{
#ifdef TARN_CUDA
    *backend = &cuda_backend;
    return cuda_backend.available(why_not) ? OK : DEVICE_FAILED;
#else
    *backend = NULL;
    error_cause(why_not, NO_ORIGIN, "this tarn was built without CUDA");
    return DEVICE_FAILED;
#endif
}

/* Kernels that also sum energies round the forces otherwise. So that the output cannot change a reproducible run, a
 * step that needs no energies itself is first rehearsed with them and undone, and then done as if nobody looked. */
static inline bool needs_rehearsal(bool reproducible, int work, int wants)
{
    return reproducible && !(work & STEP_ENERGY) && wants & (WANT_ENERGIES | WANT_FORCES);
}

static inline Measure measure_of(const Params *params, int wants)
{
    if (!params->alchemy.on || !(wants & WANT_ENERGIES))
        return MEASURE_NOTHING;
    return wants & WANT_FOREIGN ? MEASURE_FOREIGN : MEASURE_SLOPES;
}

/* Lists the stages that were called, and starts their times anew. */
void report_stages(EngineReport *report, int n_stages, const char *const *names, double *seconds, int64_t *calls);

/* Fails if the barostat has shrunk the box until the cut-off could reach two images of one atom. */
Status check_box_fits(const Setup *setup, Box box, int64_t step, Error *err);
