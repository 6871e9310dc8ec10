/* The end of a step that sums over atoms: observables, thermostat, barostat and removal of drift. */
#pragma once
#include "physics/observables.h"

/* What a step does beyond forces and motion. With any of these, the back end sums kinetic energy and momentum. */
enum {
    STEP_ENERGY = 1, /* energies and the virial too */
    STEP_THERMOSTAT = 2,
    STEP_BAROSTAT = 4, /* always with STEP_ENERGY */
    STEP_REMOVE_DRIFT = 8
};

/* The constants of a run. It holds no pointer. */
typedef struct {
    int n_thermostats; /* at least 1, also without temperature coupling */
} Coupling;

/* The state that belongs to no atom. */
typedef struct {
    Box box;
    double thermostat_work, barostat_work; /* kJ/mol put into the system so far */
} Globals;

/* To be applied to every massive atom at once: v = scale[thermostat] (v - drift). */
typedef struct {
    Vec3 drift;
    float scale[MAX_THERMOSTATS];
} Rescaling;

/* Called after the update of a step whose `work` is not 0, with the sums over all ranks. Sets `seen` with STEP_ENERGY.
 */
FORMULA void close_step(const Coupling *coupling, int work, int64_t step, const Sums *sums, Globals *globals,
                        Rescaling *rescaling, Observables *seen);
