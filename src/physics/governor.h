/* Holds a variable with inertia, Nose-Hoover's xi or Parrinello-Rahman's box, at the temperature of the atoms.
 *
 * Such a variable gets noise and friction from the atoms, and the ensemble is right only if they balance. They do not
 * when it is kicked once in several steps. The governor is a slow Nose-Hoover thermostat of its own, as in the chains
 * of Martyna, Klein and Tuckerman (J. Chem. Phys. 97, 2635), whose friction settles at what is missing. */
#pragma once
#include "physics/observables.h"
#include "physics/units.h"

typedef struct {
    double interval_ps, period_ps, dt_ps; /* of the kicks, of the variable's swing, and of the steps */
    double most_damping;                  /* the limit of the friction, over the angular frequency of that swing */
} Pace;

/* `speeds` has n entries, each with the kinetic energy speed^2/2. `friction`, 1/ps, is a symmetric n by n matrix, since
 * the modes of a box rub on each other. Advances both by one interval, and returns the energy added, kJ/mol. */
FORMULA double govern(Pace pace, double kt, int n, double *friction, double *speeds)
{
    /* Slow enough to leave a swing, and GROMACS's trajectory over tens of steps, as they are. */
    const double lag_ps = fmax(2.0 * pace.period_ps, 2000.0 * pace.dt_ps);
    const double most_energy = 20.0 * kt; /* no thermal motion is as fast */
    const double most_friction = pace.most_damping * 2.0 * PI / pace.period_ps;
    double before[N_TENSOR], energy = 0.0;
    for (int i = 0; i < n; i++) {
        before[i] = speeds[i];
        energy += 0.5 * speeds[i] * speeds[i];
    }
    const double gain = energy < most_energy ? pace.interval_ps / (lag_ps * lag_ps * kt) : 0.0;
    double added = -energy;
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            double *between = &friction[i * n + j];
            *between += gain * (before[i] * before[j] - (i == j ? kt : 0.0));
            *between = fmin(fmax(*between, -most_friction), most_friction);
            speeds[i] -= pace.interval_ps * *between * before[j];
        }
        added += 0.5 * speeds[i] * speeds[i];
    }
    return added;
}
