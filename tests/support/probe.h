/* A model loaded on the back end that CTest names.
 *
 *     Rig rig = rig_start(&argc, &argv);
 *     Model *model = model_create(cubic_box(3.0));
 *     model_fill_with_water(model, THREE_SITE_WATER, 0.31);
 *     Probe *probe = probe_open(&rig, model);
 *     const Snapshot *seen = probe_evaluate(probe);
 *     EXPECT(...);
 *     probe_close(probe);
 *     model_destroy(model);
 *     rig_stop(&rig);
 *     return test_result();
 *
 * Every rank makes the same calls and gets the same whole snapshot. A failure ends the test, except in probe_try_. */
#pragma once
#include "model/backend.h"
#include "mpi/domain.h"
#include "tests/support/model.h"

enum { WANT_ALL = WANT_ENERGIES | WANT_POSITIONS | WANT_VELOCITIES | WANT_FORCES };

/* What a probe is opened with. A test may change it between probes: a copy with &cpu_backend gives a reference. */
typedef struct {
    const Backend *backend;
    Ranks *ranks;
    int n_threads;                  /* 1 */
    DomainOptions split;            /* zeros */
    bool tune_pme;                  /* false */
    bool reproducible, time_stages; /* false; the latter does without graphs */
    const ListPlan *list;           /* in place of the one that setup_create chooses; NULL */
} Rig;

typedef struct {
    Rig rig;
    Setup setup;
    Remarks remarks;
    Domain *domain;
    Engine *engine;
    State state; /* the model's, as setup_create left it. Change it, box included, before probe_evaluate or _restart. */
    int64_t next_step;
    Snapshot snapshot;
} Probe;

/* argv[1] is cpu, gpu or emulated. If that back end is absent, the test ends here as skipped. */
Rig rig_start(int *argc, char ***argv);
void rig_stop(Rig *rig);

/* The model is left unchanged and outlives the probe. After a failure, *probe is still to be closed. */
Probe *probe_open(const Rig *rig, const Model *model);
Status probe_try_open(Probe **probe, const Rig *rig, const Model *model, Error *err);
void probe_close(Probe *probe);

/* Gives probe->state to the back end. */
void probe_restart(Probe *probe);
/* Goes on from a snapshot of WANT_RESUMPTION with a new engine, since only its first state takes the memory. */
void probe_resume(Probe *probe, const Snapshot *from);
/* Does the next n_steps, and returns the last of them. The snapshot is the probe's own, and the next call reuses it. */
const Snapshot *probe_advance(Probe *probe, int64_t n_steps, int wants);
Status probe_try_advance(Probe *probe, int64_t n_steps, int wants, Error *err);
/* Restarts and does one step: the forces and observables of probe->state. */
const Snapshot *probe_evaluate(Probe *probe);

/* Puts the step, box, positions and velocities of the last snapshot into probe->state. */
void probe_keep_snapshot(Probe *probe);
void probe_move_atom(Probe *probe, int32_t atom, Vec3 by_nm);
