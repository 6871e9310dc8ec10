#include "model/first_state.h"

#include "model/atom_name.h"
#include "model/chain_start.h"
#include "model/perturbed_motion_plan.h"
#include "model/pull_start.h"
#include "model/step.h"

static AtomRole role_in(const Setup *setup, int32_t atom)
{
    return setup->coupling.roles[setup->role[atom]];
}

/* From Maxwell's distribution, scaled to the exact temperature, and then without drift. */
static void draw_velocities(const System *system, const Params *params, Vec3 *velocity)
{
    double twice_kinetic = 0.0, freedom = 0.0, mass_u = 0.0, momentum[3] = {0};
    for (int32_t i = 0; i < system->n_atoms; i++) {
        velocity[i] = vec3(0.0f, 0.0f, 0.0f);
        if (system->mass_u[i] <= 0.0)
            continue;
        Random random = random_at(params->velocity_seed, STREAM_VELOCITIES, 0, (uint32_t)i);
        const double x = random_normal(&random), y = random_normal(&random), z = random_normal(&random);
        velocity[i] = vec_scale((float)(1.0 / sqrt(system->mass_u[i])), vec3((float)x, (float)y, (float)z));
        twice_kinetic += x * x + y * y + z * z;
        freedom += 3.0;
        mass_u += system->mass_u[i];
        momentum[0] += system->mass_u[i] * velocity[i].x;
        momentum[1] += system->mass_u[i] * velocity[i].y;
        momentum[2] += system->mass_u[i] * velocity[i].z;
    }
    const double scale = sqrt(freedom * BOLTZMANN_KJ_MOL_K * params->generate_k / twice_kinetic);
    const Vec3 drift = vec_of(scale / mass_u, momentum);
    for (int32_t i = 0; i < system->n_atoms; i++)
        if (system->mass_u[i] > 0.0)
            velocity[i] = vec_sub(vec_scale((float)scale, velocity[i]), drift);
}

static void freeze(const Setup *setup, Vec3 *velocity)
{
    for (int32_t i = 0; i < setup->system->n_atoms; i++)
        velocity[i] = without_axes(role_in(setup, i).frozen, velocity[i]);
}

/* One update group within the state. */
typedef struct {
    const GroupType *type;
    const int32_t *atoms;
    const Lattice *lattice;
    State *state;
    AtomRole role[MAX_GROUP_ATOMS];
} Group;

static Group group_at(const Setup *setup, int32_t g, const Lattice *lattice, State *state)
{
    const UpdateGroups *groups = &setup->groups;
    Group group = {&groups->types[groups->type[g]], groups->atoms + groups->start[g], lattice, state, {{0}}};
    for (int k = 0; k < group.type->n_atoms; k++)
        group.role[k] = role_in(setup, group.atoms[k]);
    return group;
}

static Vec3 place(Group group, int k)
{
    return separation(group.lattice, group.state->position[group.atoms[k]], group.state->position[group.atoms[0]]);
}

/* The site's old place may be anywhere, so it is not used. */
static void build_site(Group group)
{
    if (!has_site(group.type))
        return;
    Vec3 r[WATER_SITE], v[WATER_SITE];
    for (int k = 0; k < WATER_SITE; k++) {
        r[k] = place(group, k);
        v[k] = group.state->velocity[group.atoms[k]];
    }
    const Position oxygen = group.state->position[group.atoms[0]];
    group.state->position[group.atoms[WATER_SITE]] = position_moved(group.lattice, oxygen, at_site(group.type, r));
    group.state->velocity[group.atoms[WATER_SITE]] = at_site(group.type, v);
}

/* A step without forces. */
static bool coast(Group group, float dt_ps, Vec3 *v, Vec3 *moved)
{
    Vec3 r[MAX_GROUP_ATOMS] = {0};
    const Vec3 f[MAX_GROUP_ATOMS] = {0};
    float virial[N_TENSOR] = {0};
    for (int k = 1; k < group.type->n_atoms; k++)
        r[k] = has_site(group.type) && k == WATER_SITE ? at_site(group.type, r) : place(group, k);
    GroupType type = *group.type;
    anchor_frozen_atoms(group.role, r, &type, v);
    return leapfrog(&type, dt_ps, r, f, v, moved, virial);
}

/* As in GROMACS, a group that is frozen throughout is given its shape too. */
static bool constrain_positions(Group group)
{
    bool all_frozen = true;
    for (int k = 0; k < group.type->n_atoms; k++)
        all_frozen = all_frozen && (group.role[k].frozen == FROZEN_WHOLLY || group.type->mass[k] == 0.0f);
    for (int k = 0; k < group.type->n_atoms && all_frozen; k++)
        group.role[k].frozen = 0;
    Vec3 at_rest[MAX_GROUP_ATOMS] = {0}, moved[MAX_GROUP_ATOMS];
    if (!coast(group, 1.0f, at_rest, moved))
        return false;
    for (int k = 0; k < group.type->n_atoms; k++) {
        Position *position = &group.state->position[group.atoms[k]];
        *position = position_moved(group.lattice, *position, moved[k]);
    }
    return true;
}

/* The velocities become those that lead here from positions which also meet the constraints. */
static bool constrain_velocities(Group group, float dt_ps)
{
    Vec3 v[MAX_GROUP_ATOMS] = {0}, moved[MAX_GROUP_ATOMS];
    for (int k = 0; k < group.type->n_atoms; k++)
        v[k] = group.state->velocity[group.atoms[k]];
    if (!coast(group, -dt_ps, v, moved))
        return false;
    for (int k = 0; k < group.type->n_atoms; k++)
        group.state->velocity[group.atoms[k]] = v[k];
    return true;
}

static Status ready_positions(const Setup *setup, const Lattice *lattice, State *state, Error *err)
{
    for (int32_t g = 0; g < setup->groups.n && !setup->params->continuation; g++) {
        const Group group = group_at(setup, g, lattice, state);
        if (group.type->n_atoms == 1 || constrain_positions(group))
            continue;
        error_cause(err, NO_ORIGIN, "the starting positions around %s are too far from its constraints to be corrected",
                    atom_name(setup->system, group.atoms[0]).text);
        error_cure(err, "check that the structure lists the atoms in the topology's order, and that none coincide");
        return BAD_INPUT;
    }
    return chains_constrain_positions(setup, state, err);
}

static Status ready_velocities(const Setup *setup, const Lattice *lattice, State *state, Error *err)
{
    for (int32_t g = 0; g < setup->groups.n; g++) {
        const Group group = group_at(setup, g, lattice, state);
        if (group.type->n_atoms == 1 || constrain_velocities(group, (float)setup->params->dt_ps))
            continue;
        error_cause(err, NO_ORIGIN, "the starting velocities around %s are too high for its constraints at dt = %g ps",
                    atom_name(setup->system, group.atoms[0]).text, setup->params->dt_ps);
        error_cure(err, "shorten dt, or draw new velocities with gen-vel = yes at a lower gen-temp");
        return BAD_INPUT;
    }
    return chains_constrain_velocities(setup, state, err);
}

static void load(Group group, Position *position, Vec3 *v)
{
    for (int k = 0; k < group.type->n_atoms; k++) {
        position[k] = group.state->position[group.atoms[k]];
        v[k] = group.state->velocity[group.atoms[k]];
    }
}

static Sums sum_motion(const Setup *setup, const Lattice *lattice, State *state)
{
    const Coupling *coupling = &setup->coupling;
    const Drive drive = drive_of(coupling, 0, coupling->roles, NULL, NULL);
    Sums sums = {0};
    for (int32_t g = 0; g < setup->groups.n; g++) {
        const Group group = group_at(setup, g, lattice, state);
        Position position[MAX_GROUP_ATOMS] = {{0}};
        Vec3 v[MAX_GROUP_ATOMS] = {{0}};
        load(group, position, v);
        for (int k = 0; k < group.type->n_atoms; k++)
            add_motion(&sums, &drive, group.role[k], group.type->mass[k], v[k], v[k]);
        if (coupling->removes_spin)
            add_moments(&sums, coupling->n_drift_groups, state->globals.box, group.type, group.role, position, v);
    }
    return sums;
}

static void remove_drift(const Setup *setup, const Lattice *lattice, State *state)
{
    const Sums sums = sum_motion(setup, lattice, state);
    Globals unkept = state->globals;
    Rescaling rescaling;
    Observables unseen = {0};
    close_step(&setup->coupling, STEP_REMOVE_DRIFT, state->step, &sums, &unkept, &rescaling, &unseen);
    for (int32_t g = 0; g < setup->groups.n; g++) {
        const Group group = group_at(setup, g, lattice, state);
        Position position[MAX_GROUP_ATOMS] = {{0}};
        Vec3 v[MAX_GROUP_ATOMS] = {{0}};
        load(group, position, v);
        rescale_group(&rescaling, &state->globals.box, lattice, group.type, group.role, position, v);
        for (int k = 0; k < group.type->n_atoms; k++)
            state->velocity[group.atoms[k]] = v[k];
    }
}

/* What the step before the first would have left for it. That step's pressure is not known, so the box coasts. */
static void prime_coupling(const Setup *setup, const Lattice *lattice, State *state)
{
    const int work = step_work(setup->params, state->step - 1) & (STEP_BERENDSEN_THERMOSTAT | STEP_NOSE_HOOVER);
    if (work) {
        const Sums sums = sum_motion(setup, lattice, state);
        Rescaling unused;
        couple_temperature(&setup->coupling, work, state->step - 1, &sums, &state->globals, &unused);
    }
    set_drag(&setup->coupling.barostat, &state->globals);
}

Status ready_first_state(const Setup *setup, State *state, Error *err)
{
    const Params *params = setup->params;
    const Lattice lattice = lattice_of(state->globals.box);
    if (params->generate_velocities && !minimises(params))
        draw_velocities(setup->system, params, state->velocity);
    freeze(setup, state->velocity);
    TRY(ready_positions(setup, &lattice, state, err));
    if (!params->continuation && !minimises(params)) {
        set_constraint_lengths(setup, state->step, 1);
        TRY(ready_velocities(setup, &lattice, state, err));
        set_constraint_lengths(setup, state->step, 0);
    }
    TRY(pull_constrain_state(setup, state, err));
    freeze(setup, state->velocity);
    if (!params->continuation && params->nstcomm > 0 && !minimises(params))
        remove_drift(setup, &lattice, state);
    for (int32_t g = 0; g < setup->groups.n; g++)
        build_site(group_at(setup, g, &lattice, state));
    sites_place_state(&setup->sites, state);
    prime_coupling(setup, &lattice, state);
    return OK;
}
