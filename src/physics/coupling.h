/* The end of a step that sums over atoms: observables, thermostat, barostat and removal of drift. */
#pragma once
#include "physics/kinetic.h"
#include "physics/observables.h"
#include "physics/random.h"
#include "physics/rescaling.h"
#include "physics/units.h"

/* What a step does beyond forces and motion. With any of these, the back end sums kinetic energy and momentum. */
enum {
    STEP_ENERGY = 1, /* energies and the virial too */
    STEP_THERMOSTAT = 2,
    STEP_BAROSTAT = 4, /* always with STEP_ENERGY */
    STEP_REMOVE_DRIFT = 8,
    STEP_AFTER_BAROSTAT = 16, /* samples the pressure; always with STEP_ENERGY */
    STEP_RESCALES = STEP_THERMOSTAT | STEP_BAROSTAT | STEP_REMOVE_DRIFT
};

/* A temperature group. */
typedef struct {
    double freedom; /* its degrees of freedom; not whole, since it bears a share of the centre of mass */
    double mass_u;
    double kt;     /* of the bath, kJ/mol */
    double memory; /* exp(-interval / tau); 1 if it is not coupled */
} Bath;

/* The tail of the dispersion: its energy is constant + over_volume / V, and each diagonal of its virial is
 * virial_over_volume / V. */
typedef struct {
    double constant, over_volume, virial_over_volume;
} DispersionTail;

/* The constants of a run. It holds no pointer. */
typedef struct {
    int n_thermostats; /* at least 1, also without temperature coupling */
    uint64_t seed;
    double freedom, mass_u;                /* of the system */
    double self_energy, net_charge_energy; /* as in Setup */
    DispersionTail dispersion;
    double reference_bar, strain_per_bar; /* compressibility times interval over tau */
    Bath baths[MAX_THERMOSTATS];          /* the first one's temperature is the barostat's too */
} Coupling;

/* The barostat's changes of ln V. For some, the pressure is sampled in the step after too. */
typedef struct {
    double last, pv_before;          /* the latter is pressure times volume, kJ/mol */
    double squares, sampled_squares; /* summed over all, and over those sampled */
    double sampled_response;         /* the sum of the strain times the change of pv */
    double elastic_work;             /* kJ/mol, of all up to the last sample */
} StrainRecord;

/* The state that belongs to no atom. */
typedef struct {
    Box box;
    double thermostat_work, barostat_work; /* kJ/mol put into the system so far; the first includes drift removal */
    StrainRecord strains;
} Globals;

FORMULA double trace(const double t[N_TENSOR])
{
    return t[XX] + t[YY] + t[ZZ];
}

FORMULA double temperature_of(double kinetic, double freedom)
{
    return freedom > 0.0 ? 2.0 * kinetic / (BOLTZMANN_KJ_MOL_K * freedom) : 0.0;
}

FORMULA void observe(const Coupling *coupling, const Sums *sums, const Globals *globals, Observables *seen)
{
    const double inv_volume = 1.0 / box_volume(globals->box), net_charge = coupling->net_charge_energy * inv_volume;
    const double tail = coupling->dispersion.constant + coupling->dispersion.over_volume * inv_volume;
    double potential = 0.0;
    UNROLL
    for (int e = 0; e < N_ENERGIES; e++) {
        const double energy = sums->energy[e] + (e == ENERGY_COULOMB ? coupling->self_energy : 0.0) +
                              (e == ENERGY_RECIPROCAL ? net_charge : 0.0) +
                              (e == ENERGY_DISPERSION_CORRECTION ? tail : 0.0);
        seen->energy[e] = energy;
        potential += energy;
    }
    const double kinetic = trace(sums->kinetic);
    seen->potential = potential;
    seen->kinetic = kinetic;
    seen->conserved =
        potential + kinetic - globals->thermostat_work - globals->barostat_work - globals->strains.elastic_work;
    seen->temperature_k = temperature_of(kinetic, coupling->freedom);
    for (int g = 0; g < coupling->n_thermostats; g++)
        seen->group_temperature_k[g] =
            temperature_of(0.5 * (sums->kinetic_before[g] + sums->kinetic_after[g]), coupling->baths[g].freedom);

    const double to_bar = 2.0 * BAR_PER_KJ_MOL_NM3 * inv_volume;
    const double tail_virial = coupling->dispersion.virial_over_volume * inv_volume;
    UNROLL
    for (int c = 0; c < N_TENSOR; c++) {
        const double virial = sums->virial[c] + (c <= ZZ ? tail_virial - 0.5 * net_charge : 0.0);
        seen->virial[c] = virial;
        seen->pressure_bar[c] = to_bar * (sums->kinetic[c] - virial);
    }
    seen->dispersion_pressure_bar = -to_bar * tail_virial;
    seen->box = globals->box;
}

/* The kinetic energy after one interval of v-rescale, exact for any interval (Bussi, Donadio and Parrinello,
 * J. Chem. Phys. 126, 014101, eq. A7). */
FORMULA double thermostat_kinetic(const Bath *bath, double kinetic, Random random)
{
    const double share = 0.5 * bath->kt * (1.0 - bath->memory);
    const double along = sqrt(bath->memory * kinetic) + sqrt(share) * random_normal(&random);
    const double across = bath->freedom > 1.0 ? 2.0 * random_gamma(&random, 0.5 * (bath->freedom - 1.0)) : 0.0;
    return along * along + share * across;
}

/* The change of ln V in one interval of C-rescale (Bernetti and Bussi, J. Chem. Phys. 153, 114107). */
FORMULA double barostat_strain(const Coupling *coupling, double pressure_bar, double volume_nm3, Random random)
{
    const double variance = 2.0 * coupling->strain_per_bar * BAR_PER_KJ_MOL_NM3 * coupling->baths[0].kt / volume_nm3;
    return coupling->strain_per_bar * (pressure_bar - coupling->reference_bar) +
           sqrt(variance) * random_normal(&random);
}

/* The barostat's work is -P dV, with the mean of the pressures before and after it acts. That before gives
 * Globals.barostat_work. The rest is half the stiffness times the squared strain, which adds up to far more than the
 * integrator's error; the samples give the stiffness. Returns Rescaling.shrink. */
FORMULA float couple_pressure(const Coupling *coupling, int work, int64_t step, Globals *globals, Observables *seen)
{
    StrainRecord *strains = &globals->strains;
    const double pressure_bar = trace(seen->pressure_bar) / 3, volume_nm3 = box_volume(globals->box);
    const double pv = pressure_bar * volume_nm3 / BAR_PER_KJ_MOL_NM3;
    if ((work & STEP_AFTER_BAROSTAT) && strains->last != 0.0) {
        strains->sampled_squares += strains->last * strains->last;
        strains->sampled_response += strains->last * (pv - strains->pv_before);
        const double elastic_work = -0.5 * strains->sampled_response / strains->sampled_squares * strains->squares;
        seen->conserved -= elastic_work - strains->elastic_work;
        strains->elastic_work = elastic_work;
    }
    if (!(work & STEP_BAROSTAT))
        return 0.0f;
    const double strain =
        barostat_strain(coupling, pressure_bar, volume_nm3, random_at(coupling->seed, STREAM_BAROSTAT, step, 0));
    strains->last = strain;
    strains->pv_before = pv;
    strains->squares += strain * strain;
    globals->barostat_work -= pv * strain;
    const double stretch = exp(strain / 3);
    globals->box = box_scaled(globals->box, stretch);
    return (float)(1.0 / stretch - 1.0);
}

/* Called after the update of a step whose `work` is not 0, with the sums over all ranks. Sets `seen` with STEP_ENERGY.
 * What it changes shows from the next step on, in the energy and in the work alike. */
FORMULA void close_step(const Coupling *coupling, int work, int64_t step, const Sums *sums, Globals *globals,
                        Rescaling *rescaling, Observables *seen)
{
    if (work & STEP_ENERGY)
        observe(coupling, sums, globals, seen);
    if (work & (STEP_BAROSTAT | STEP_AFTER_BAROSTAT))
        rescaling->shrink = couple_pressure(coupling, work, step, globals, seen);
    else
        rescaling->shrink = 0.0f;

    const double per_mass = work & STEP_REMOVE_DRIFT ? 1.0 / coupling->mass_u : 0.0;
    const Vec3 drift = vec3((float)(sums->momentum[0] * per_mass), (float)(sums->momentum[1] * per_mass),
                            (float)(sums->momentum[2] * per_mass));
    rescaling->drift = drift;

    for (int g = 0; g < coupling->n_thermostats; g++) {
        const Bath *bath = &coupling->baths[g];
        /* Exact for one group, and in the sum over several. */
        const double kinetic = sums->kinetic_after[g] - 0.5 * bath->mass_u * vec_dot(drift, drift);
        double target = kinetic, scale = 1.0;
        if ((work & STEP_THERMOSTAT) && bath->memory < 1.0 && bath->freedom > 0.0 && kinetic > 0.0) {
            target = thermostat_kinetic(bath, kinetic, random_at(coupling->seed, STREAM_THERMOSTAT, step, (uint32_t)g));
            scale = sqrt(target / kinetic);
        }
        rescaling->scale[g] = (float)scale;
        globals->thermostat_work += target - sums->kinetic_after[g];
    }
}
