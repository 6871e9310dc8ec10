/* The thermostats, and the temperatures that they aim at. */
#pragma once
#include "physics/drive.h"
#include "physics/governor.h"

enum { MAX_RAMP_POINTS = 64 };

/* An annealing schedule: straight lines between the points, and level after the last. */
typedef struct {
    int n_points;
    double period_ps; /* 0: it does not repeat */
    double time_ps[MAX_RAMP_POINTS], kt[MAX_RAMP_POINTS];
} Ramp;

/* A temperature group. Its interval is that of the thermostat, or with stochastic dynamics the step. */
typedef struct {
    double freedom; /* its degrees of freedom; not whole, since it bears a share of the centre of mass */
    double kt;      /* of the bath, kJ/mol; with annealing, at step 0 */
    double rate;    /* interval / tau; 0 if it is not coupled */
    double memory;  /* exp(-rate) */
    bool anneals;
    Vec3 drift_mass_u[MAX_DRIFT_GROUPS]; /* what it has of each drift group, twice along frozen axes */
} Bath;

FORMULA double ramp_kt(const Ramp *ramp, double time_ps)
{
    /* The rounding of the time must not put it on the wrong side of a jump. */
    const double slack_ps = 1e-9 + 1e-14 * fabs(time_ps);
    if (ramp->period_ps > 0.0)
        time_ps -= ramp->period_ps * trunc((time_ps + slack_ps) / ramp->period_ps);
    for (int k = 1; k < ramp->n_points; k++) {
        if (time_ps > ramp->time_ps[k] + slack_ps)
            continue;
        const double span_ps = ramp->time_ps[k] - ramp->time_ps[k - 1];
        const double ahead = span_ps > 0.0 ? (ramp->time_ps[k] - time_ps) / span_ps : 0.0;
        return fmax(ramp->kt[k] + ahead * (ramp->kt[k - 1] - ramp->kt[k]), 0.0);
    }
    return ramp->kt[ramp->n_points - 1];
}

FORMULA double temperature_of(double kinetic, double freedom)
{
    return freedom > 0.0 ? 2.0 * kinetic / (BOLTZMANN_KJ_MOL_K * freedom) : 0.0;
}

FORMULA bool is_coupled(const Bath *bath)
{
    return bath->rate > 0.0 && bath->freedom > 0.0;
}

/* The kinetic energy after one interval of v-rescale, exact for any interval (Bussi, Donadio and Parrinello,
 * J. Chem. Phys. 126, 014101, eq. A7). */
FORMULA double v_rescale_kinetic(const Bath *bath, double kt, double kinetic, Random random)
{
    const double share = 0.5 * kt * (1.0 - bath->memory);
    const double along = sqrt(bath->memory * kinetic) + sqrt(share) * random_normal(&random);
    const double across = bath->freedom > 1.0 ? 2.0 * random_gamma(&random, 0.5 * (bath->freedom - 1.0)) : 0.0;
    return along * along + share * across;
}

/* Scales by a factor between 0.8 and 1.25 (Berendsen et al., J. Chem. Phys. 81, 3684). Adds to *work, kJ/mol. */
FORMULA Friction berendsen_friction(const Bath *bath, double kt, double kinetic, double *work)
{
    const double wanted = kinetic > 0.0 ? 1.0 + bath->rate * (0.5 * bath->freedom * kt / kinetic - 1.0) : 1.0;
    const double square = fmin(fmax(wanted, 0.8 * 0.8), 1.25 * 1.25);
    *work += (square - 1.0) * kinetic;
    const Friction friction = {(float)(1.0 - sqrt(square)), 0.0f};
    return friction;
}

/* Advances the thermostat by one interval, whose friction all falls on the mean of the next step's two velocities
 * (Holian, Voter and Ravelo, Phys. Rev. E 52, 2338). Takes from *work what the thermostat gains, kJ/mol.
 *
 * With all of the kick before the friction, as in GROMACS, an interval of several steps is not reversible, which the
 * governor can make up for only if it is short. The symmetric form gives half of the kick after the friction. */
FORMULA Friction nose_hoover_friction(const Bath *bath, double kt, double interval_ps, double dt_ps, double kinetic,
                                      bool symmetric, NoseHoover *state, double *work)
{
    /* The error is at most half the phase of the steps without a kick. Much more friction than that would let a steady
     * source of heat shift the temperature. */
    const double idle_phase = symmetric ? 0.0 : 2.0 * PI * bath->rate * (1.0 - dt_ps / interval_ps);
    const Pace pace = {interval_ps, interval_ps / bath->rate, dt_ps, fmin(4.0 * idle_phase, 1.0)};
    const double root_mass = sqrt(bath->freedom * bath->kt) * pace.period_ps * (0.5 / PI);
    const double per_root_mass = root_mass > 0.0 ? 1.0 / root_mass : 0.0;
    const double kick = (symmetric ? 0.5 : 1.0) * interval_ps * per_root_mass, aim = bath->freedom * kt;
    double before = root_mass * state->rate;
    govern(pace, kt, 1, &state->governor, &before);
    const double acting = before + kick * (2.0 * kinetic - aim);
    const double half = 0.5 * interval_ps * per_root_mass * acting, scale = (1.0 - half) / (1.0 + half);
    const double after = symmetric ? acting + kick * (2.0 * kinetic * scale * scale - aim) : acting;
    const double advance = interval_ps * per_root_mass * (symmetric ? acting : 0.5 * (before + after));
    *work -= 0.5 * (after * after - before * before) + aim * advance;
    state->xi += advance;
    state->rate = after * per_root_mass;
    const Friction friction = {(float)(2.0 * half), (float)(half / (1.0 + half))};
    return friction;
}
