/* The end of a step that does more than move the atoms: observables, thermostat, barostat and removal of drift. */
#pragma once
#include "physics/barostat.h"
#include "physics/kinetic.h"
#include "physics/lambda.h"
#include "physics/rescaling.h"
#include "physics/step_work.h"
#include "physics/thermostat.h"

/* The tail of the dispersion: its energy is constant + over_volume / V, and each diagonal of its virial is
 * virial_over_volume / V. */
typedef struct {
    double constant, over_volume, virial_over_volume;
} DispersionTail;

/* The energies that no atom carries. Each is linear in its lambda. */
typedef struct {
    double self_energy;       /* kJ/mol; part of Coulomb (SR), with a mesh too, as in GROMACS */
    double net_charge_energy; /* kJ/mol nm^3: over the volume, it is part of the reciprocal energy */
    DispersionTail dispersion;
} ConstantEnergies;

FORMULA ConstantEnergies constants_moved(ConstantEnergies from, const ConstantEnergies *slopes, double by_coulomb,
                                         double by_vdw)
{
    from.self_energy += by_coulomb * slopes->self_energy;
    from.net_charge_energy += by_coulomb * slopes->net_charge_energy;
    from.dispersion.constant += by_vdw * slopes->dispersion.constant;
    from.dispersion.over_volume += by_vdw * slopes->dispersion.over_volume;
    from.dispersion.virial_over_volume += by_vdw * slopes->dispersion.virial_over_volume;
    return from;
}

/* The constants of a run. It holds no pointer. What every run reads comes first. */
typedef struct {
    int n_thermostats, n_drift_groups; /* at least 1, also without temperature coupling or removal of drift */
    bool has_roles;                    /* see Drive.roles */
    bool freezes, is_stochastic, removes_spin, symmetric_nose_hoover;
    bool grows;         /* the lambdas change from step to step */
    float drift_lag_ps; /* as in Rescaling */
    uint64_t seed;
    double dt_ps, t0_ps, thermostat_interval_ps;
    double freedom;             /* of the system */
    ConstantEnergies constants; /* at the lambdas of step 0 */
    Barostat barostat;
    double drift_inverse_mass[MAX_DRIFT_GROUPS];
    Bath baths[MAX_THERMOSTATS];
    AtomRole roles[MAX_ROLES];
    Ramp ramps[MAX_THERMOSTATS];
    ConstantEnergies slopes; /* of `constants`, by their lambdas */
    LambdaPath path;
} Coupling;

/* The state that belongs to no atom. All but the box may start as zeros. */
typedef struct {
    Box box;
    double thermostat_work, barostat_work; /* kJ/mol put into the system so far; the first includes drift removal */
    StrainRecord strains;
    Box box_velocity; /* of Parrinello-Rahman, nm/ps */
    Triangle drag;    /* for the next STEP_MOVE_BOX */
    NoseHoover nose_hoover[MAX_THERMOSTATS];
    Friction friction[MAX_THERMOSTATS];       /* for the next STEP_FRICTION; v-rescale only records its loss here */
    double box_governor[N_TENSOR * N_TENSOR]; /* the friction among the BoxModes; see govern */
} Globals;

/* How many doubles at the start of Sums a run uses. */
FORMULA int n_sums_used(const Coupling *coupling)
{
    return coupling->removes_spin
               ? (int)(offsetof(Sums, moments) / sizeof(double)) + N_MOMENTS * coupling->n_drift_groups
               : (int)(offsetof(Sums, momentum) / sizeof(double)) + 3 * coupling->n_drift_groups;
}

/* Whether close_step leaves work for rescale_group. */
FORMULA bool rescales(const Coupling *coupling, int work)
{
    return work & (STEP_REMOVE_DRIFT | STEP_V_RESCALE | (coupling->freezes ? STEP_BAROSTAT : STEP_C_RESCALE));
}

FORMULA bool rescales_rarely(const Coupling *coupling)
{
    return coupling->freezes || coupling->removes_spin || coupling->drift_lag_ps != 0.0f;
}

/* The drive points into the last three, which it does not read: they may be on a device. */
FORMULA Drive drive_of(const Coupling *coupling, int work, const AtomRole *roles, const Globals *globals,
                       const Noise *noise)
{
    const Drive drive = {(float)coupling->dt_ps,
                         coupling->n_thermostats,
                         coupling->n_drift_groups,
                         coupling->freezes,
                         coupling->has_roles ? roles : NULL,
                         work & STEP_FRICTION ? globals->friction : NULL,
                         work & STEP_MOVE_BOX ? &globals->drag : NULL,
                         coupling->is_stochastic ? noise : NULL};
    return drive;
}

FORMULA double bath_kt(const Coupling *coupling, int bath, int64_t step)
{
    if (!coupling->baths[bath].anneals)
        return coupling->baths[bath].kt;
    return ramp_kt(&coupling->ramps[bath], coupling->t0_ps + (double)step * coupling->dt_ps);
}

/* One bath's part of the noise. */
FORMULA void set_noise(const Coupling *coupling, int bath, int64_t step, Noise *noise)
{
    const double memory = coupling->baths[bath].memory;
    noise->of_bath[bath].loss = (float)(1.0 - memory);
    noise->of_bath[bath].spread = sqrtf((float)(bath_kt(coupling, bath, step) * (1.0 - memory * memory)));
}

FORMULA ConstantEnergies constants_at(const Coupling *coupling, int64_t step)
{
    if (!coupling->grows)
        return coupling->constants;
    const LambdaPath *path = &coupling->path;
    return constants_moved(coupling->constants, &coupling->slopes,
                           lambda_at(path, LAMBDA_COULOMB, step) - lambda_at(path, LAMBDA_COULOMB, 0),
                           lambda_at(path, LAMBDA_VDW, step) - lambda_at(path, LAMBDA_VDW, 0));
}

FORMULA void observe(const Coupling *coupling, int64_t step, const Sums *sums, const Globals *globals,
                     Observables *seen)
{
    const ConstantEnergies constants = constants_at(coupling, step);
    const double inv_volume = 1.0 / box_volume(globals->box), net_charge = constants.net_charge_energy * inv_volume;
    const double tail = constants.dispersion.constant + constants.dispersion.over_volume * inv_volume;
    double potential = 0.0;
    UNROLL
    for (int e = 0; e < N_ENERGIES; e++) {
        const double energy = sums->energy[e] + (e == ENERGY_COULOMB ? constants.self_energy : 0.0) +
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
    if (coupling->barostat.has_inertia)
        seen->conserved += box_energy(&coupling->barostat, globals->box, globals->box_velocity);
    seen->temperature_k = temperature_of(kinetic, coupling->freedom);
    for (int g = 0; g < coupling->n_thermostats; g++) {
        seen->nose_hoover[g] = globals->nose_hoover[g];
        seen->thermostat_scale[g] = 1.0 - globals->friction[g].loss;
        seen->group_temperature_k[g] =
            temperature_of(0.5 * (sums->kinetic_before[g] + sums->kinetic_after[g]), coupling->baths[g].freedom);
    }

    const double to_bar = 2.0 * BAR_PER_KJ_MOL_NM3 * inv_volume;
    const double tail_virial = constants.dispersion.virial_over_volume * inv_volume;
    UNROLL
    for (int c = 0; c < N_TENSOR; c++) {
        const double virial = sums->virial[c] + (c <= ZZ ? tail_virial - 0.5 * net_charge : 0.0);
        seen->virial[c] = virial;
        seen->pressure_bar[c] = to_bar * (sums->kinetic[c] - virial);
        seen->virial_skew[c] = sums->virial_skew[c];
        seen->pressure_skew_bar[c] = -to_bar * sums->virial_skew[c];
    }
    seen->length_errors = sums->length_errors;
    seen->dispersion_pressure_bar = -to_bar * tail_virial;
    box_to_tensor(globals->box_velocity, seen->box_velocity);
}

/* No sound run changes a length by this factor at once. */
#define RUNAWAY_STRETCH 1.5

/* A box that runs away becomes NaN, which the host reports. */
FORMULA void strain_box(Box strain, Globals *globals, Rescaling *rescaling)
{
    const Box one = diagonal_box(1.0, 1.0, 1.0), stretch = box_add_scaled(one, 1.0, strain);
    const double shear = fabs(strain.bx) + fabs(strain.cx) + fabs(strain.cy);
    if (fmin(stretch.ax, fmin(stretch.by, stretch.cz)) > 1.0 / RUNAWAY_STRETCH &&
        fmax(stretch.ax, fmax(stretch.by, stretch.cz)) + shear < RUNAWAY_STRETCH) {
        globals->box = box_product(globals->box, stretch);
        rescaling->unstrain = triangle_of(box_add_scaled(box_inverse(stretch), -1.0, one));
    } else {
        globals->box.ax = NAN;
    }
}

FORMULA void set_drag(const Barostat *barostat, Globals *globals)
{
    globals->drag = triangle_of(coasting_strain(barostat, globals->box, globals->box_velocity));
}

FORMULA void couple_pressure(const Coupling *coupling, int work, int64_t step, Globals *globals, Rescaling *rescaling,
                             Observables *seen)
{
    const Barostat *barostat = &coupling->barostat;
    Box strain = diagonal_box(0.0, 0.0, 0.0);
    rescaling->unstrain = triangle_of(strain);
    rescaling->whole_groups = work & STEP_C_RESCALE;
    if (work & STEP_AFTER_BAROSTAT)
        sample_stiffness(barostat, globals->box, seen->pressure_bar, &globals->strains);
    if ((work & STEP_AFTER_BAROSTAT) && !(work & STEP_SNAP_BACK)) {
        const double elastic_work = elastic_work_of(&globals->strains);
        seen->conserved -= elastic_work - globals->strains.elastic_work;
        globals->strains.elastic_work = elastic_work;
    }

    if (work & STEP_C_RESCALE) {
        const double kt = barostat->own_kt < 0.0 ? bath_kt(coupling, 0, step) : barostat->own_kt;
        strain = c_rescale_strain(barostat, kt, globals->box, seen->pressure_bar,
                                  random_at(coupling->seed, STREAM_BAROSTAT, step, 0), &globals->strains,
                                  &globals->barostat_work);
    } else if (work & STEP_BERENDSEN_BAROSTAT) {
        strain = berendsen_strain(barostat, globals->box, seen->pressure_bar);
        globals->barostat_work += 2.0 * contraction(strain, seen->virial);
    } else if (work & STEP_MOVE_BOX) {
        strain = coasting_strain(barostat, globals->box, globals->box_velocity);
    }
    if (work & STEP_BAROSTAT)
        strain_box(strain, globals, rescaling);

    if (work & STEP_PUSH_BOX) {
        if (!barostat->holds_tension)
            globals->barostat_work += govern_box(barostat, coupling->dt_ps, BOLTZMANN_KJ_MOL_K * seen->temperature_k,
                                                 globals->box, globals->box_governor, &globals->box_velocity);
        globals->box_velocity = pushed_box(barostat, globals->box, globals->box_velocity, seen->pressure_bar);
        set_drag(barostat, globals);
        globals->barostat_work += shearing_work(
            barostat, globals->box, coasting_strain(barostat, globals->box, globals->box_velocity), seen->pressure_bar);
    }
}

/* Sets each group's drift. Returns the energy of the rotations, kJ/mol. */
FORMULA double find_drift(const Coupling *coupling, int work, const Sums *sums, Rescaling *rescaling)
{
    const Vec3 zero = vec3(0.0f, 0.0f, 0.0f);
    const Drift none = {zero, zero, zero};
    const bool removes = work & STEP_REMOVE_DRIFT, spins = removes && coupling->removes_spin;
    double spin_energy = 0.0;
    for (int d = 0; d < coupling->n_drift_groups; d++) {
        Drift drift = none;
        if (removes)
            drift.velocity = vec_of(coupling->drift_inverse_mass[d], sums->momentum[d]);
        if (spins)
            spin_energy += find_spin(coupling->drift_inverse_mass[d], sums->momentum[d], sums->moments[d], &drift);
        rescaling->drift[d] = drift;
    }
    rescaling->drift[coupling->n_drift_groups] = none;
    rescaling->spins = spins;
    rescaling->drift_lag_ps = coupling->drift_lag_ps;
    return spin_energy;
}

/* As in GROMACS, a thermostat aims at the temperature of the next step. */
FORMULA void couple_temperature(const Coupling *coupling, int work, int64_t step, const Sums *sums, Globals *globals,
                                Rescaling *rescaling)
{
    const double spin_energy = find_drift(coupling, work, sums, rescaling);
    double heat = -spin_energy;
    for (int g = 0; g < coupling->n_thermostats; g++) {
        const Bath *bath = &coupling->baths[g];
        const double found = work & STEP_SUMS ? sums->kinetic_after[g] : 0.0;
        /* Exact for one temperature group, and in the sum over several. */
        double kinetic = found;
        for (int d = 0; d < coupling->n_drift_groups; d++) {
            const Vec3 drift = rescaling->drift[d].velocity;
            kinetic -= 0.5 * vec_dot(bath->drift_mass_u[d], vec_times(drift, drift));
        }
        heat += kinetic - found;
        if (spin_energy > 0.0 && coupling->freedom > 0.0)
            kinetic -= spin_energy * bath->freedom / coupling->freedom;

        double scale = 1.0;
        if ((work & STEP_THERMOSTAT) && is_coupled(bath)) {
            const double kt = bath_kt(coupling, g, step + 1);
            if (work & STEP_NOSE_HOOVER) {
                globals->friction[g] =
                    nose_hoover_friction(bath, kt, coupling->thermostat_interval_ps, coupling->dt_ps, found,
                                         coupling->symmetric_nose_hoover, &globals->nose_hoover[g], &heat);
            } else if (work & STEP_BERENDSEN_THERMOSTAT) {
                globals->friction[g] = berendsen_friction(bath, kt, found, &heat);
            } else if (kinetic > 0.0) {
                const Random random = random_at(coupling->seed, STREAM_THERMOSTAT, step, (uint32_t)g);
                const double target = v_rescale_kinetic(bath, kt, kinetic, random);
                scale = sqrt(target / kinetic);
                heat += target - kinetic;
                globals->friction[g].loss = (float)(1.0 - scale);
            }
        }
        rescaling->scale[g] = (float)scale;
    }
    globals->thermostat_work += heat;
}

/* Called after the update of a step with any of STEP_CLOSES, with the sums over all ranks if it has STEP_SUMS. Sets the
 * box of `seen`, and with STEP_ENERGY the rest. What it changes shows from the next step on, in the energy and in the
 * work alike. */
FORMULA void close_step(const Coupling *coupling, int work, int64_t step, const Sums *sums, Globals *globals,
                        Rescaling *rescaling, Observables *seen)
{
    seen->box = globals->box;
    if (work & STEP_ENERGY)
        observe(coupling, step, sums, globals, seen);
    couple_pressure(coupling, work, step, globals, rescaling, seen);
    couple_temperature(coupling, work, step, sums, globals, rescaling);
}
