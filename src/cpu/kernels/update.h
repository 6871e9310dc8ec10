/* The loop over update groups. Under forces alone, waters go through leapfrog a vector at a time. */
#pragma once
#include "cpu/kernels/columns.h"

/* A group of one type in each lane. */
typedef struct {
    Columns difference[MAX_GROUP_ATOMS], f[MAX_GROUP_ATOMS], v[MAX_GROUP_ATOMS], moved[MAX_GROUP_ATOMS];
    float virial[N_TENSOR][LANES];
    int32_t met[LANES];
} GroupLanes;

FORMULA void advance_lanes(const GroupType *type, Triangle to_nm, float dt_ps, GroupLanes *restrict lanes, int n_lanes)
{
    for (int lane = 0; lane < n_lanes; lane++) {
        Vec3 r[MAX_GROUP_ATOMS], f[MAX_GROUP_ATOMS], v[MAX_GROUP_ATOMS], moved[MAX_GROUP_ATOMS];
        float virial[N_TENSOR] = {0};
        UNROLL
        for (int k = 0; k < MAX_GROUP_ATOMS; k++) {
            r[k] = f[k] = v[k] = vec3(0.0f, 0.0f, 0.0f);
            if (k >= type->n_atoms)
                continue;
            r[k] = transform(to_nm, lane_of(&lanes->difference[k], lane));
            f[k] = lane_of(&lanes->f[k], lane);
            v[k] = lane_of(&lanes->v[k], lane);
        }
        spread_site_force(type, f);
        lanes->met[lane] = leapfrog(type, dt_ps, r, f, v, moved, virial);
        UNROLL
        for (int k = 0; k < MAX_GROUP_ATOMS; k++) {
            if (k >= type->n_atoms)
                continue;
            set_lane(&lanes->f[k], lane, f[k]);
            set_lane(&lanes->v[k], lane, v[k]);
            set_lane(&lanes->moved[k], lane, moved[k]);
        }
        UNROLL
        for (int c = 0; c < N_TENSOR; c++)
            lanes->virial[c][lane] = virial[c];
    }
}

/* Returns the first slot of a group that failed, or ABSENT. */
FORMULA int32_t store_groups(const Scene *scene, const GroupType *type, const GroupLanes *lanes, const int32_t *first,
                             int n_groups, Sums *sums)
{
    const Atoms *atoms = scene->atoms;
    const Lattice lattice = scene->lattice;
    for (int lane = 0; lane < n_groups; lane++) {
        if (!lanes->met[lane])
            return first[lane];
        for (int32_t k = 0, slot = first[lane]; k < type->n_atoms; k++, slot++) {
            const Vec3 v = lane_of(&lanes->v[k], lane);
            if (sums)
                add_motion(sums, &scene->drive, role_of(&scene->drive, atoms->role[slot]), type->mass[k],
                           atoms->velocity[slot], v);
            atoms->position[slot] = position_moved(&lattice, atoms->position[slot], lane_of(&lanes->moved[k], lane));
            atoms->velocity[slot] = v;
            if (has_site(type))
                atoms->force[slot] = lane_of(&lanes->f[k], lane);
        }
        for (int c = 0; sums && c < N_TENSOR; c++)
            sums->virial[c] += lanes->virial[c][lane];
    }
    return ABSENT;
}

FORMULA int32_t update_star_of(const Scene *scene, const GroupType *given, int n_atoms, int32_t first, Sums *sums)
{
    const Atoms *atoms = scene->atoms;
    GroupType type = *given;
    type.shape = GROUP_STAR;
    type.n_atoms = n_atoms;
    GroupLanes lanes;
    for (int k = 0; k < type.n_atoms; k++) {
        set_lane(&lanes.difference[k], 0, position_difference(atoms->position[first + k], atoms->position[first]));
        set_lane(&lanes.f[k], 0, atoms->force[first + k]);
        set_lane(&lanes.v[k], 0, atoms->velocity[first + k]);
    }
    advance_lanes(&type, scene->lattice.to_nm, scene->drive.dt_ps, &lanes, 1);
    return store_groups(scene, &type, &lanes, &first, 1, sums);
}

/* A lone atom, such as a coarse-grained bead, is spared all that concerns arms. */
static int32_t update_star(const Scene *scene, const GroupType *type, int32_t first, Sums *sums)
{
    return type->n_atoms == 1 ? update_star_of(scene, type, 1, first, sums)
                              : update_star_of(scene, type, type->n_atoms, first, sums);
}

static int32_t update_driven(const Scene *scene, const GroupType *given, int32_t first, Sums *sums)
{
    const Atoms *atoms = scene->atoms;
    Vec3 r[MAX_GROUP_ATOMS] = {{0}}, f[MAX_GROUP_ATOMS] = {{0}}, v[MAX_GROUP_ATOMS] = {{0}}, moved[MAX_GROUP_ATOMS];
    AtomRole role[MAX_GROUP_ATOMS] = {{0}};
    float virial[N_TENSOR] = {0};
    for (int k = 0; k < given->n_atoms; k++) {
        r[k] = separation(&scene->lattice, atoms->position[first + k], atoms->position[first]);
        f[k] = atoms->force[first + k];
        v[k] = atoms->velocity[first + k];
        role[k] = role_of(&scene->drive, atoms->role[first + k]);
    }
    spread_site_force(given, f);
    GroupType type = *given;
    anchor_frozen_atoms(role, r, &type, v);
    GroupLanes lanes;
    lanes.met[0] = driven_leapfrog(&scene->drive, &type, role, atoms->id + first, r, f, v, moved, virial);
    for (int k = 0; k < given->n_atoms; k++) {
        set_lane(&lanes.f[k], 0, f[k]);
        set_lane(&lanes.v[k], 0, v[k]);
        set_lane(&lanes.moved[k], 0, moved[k]);
    }
    for (int c = 0; c < N_TENSOR; c++)
        lanes.virial[c][0] = virial[c];
    return store_groups(scene, given, &lanes, &first, 1, sums);
}

/* Waters of one type that wait for a full vector. */
typedef struct {
    const GroupType *type;
    int n;
    int32_t first[LANES];
} Waters;

/* `n_atoms` is a constant, which leaves leapfrog without branches. */
FORMULA int32_t update_waters_of(const Scene *scene, const Waters *waters, int n_atoms, Sums *sums)
{
    const Atoms *atoms = scene->atoms;
    GroupType type = *waters->type;
    type.shape = GROUP_WATER;
    type.n_atoms = n_atoms;
    GroupLanes lanes;
    const Records oxygens = load_records(atoms->position, sizeof(Position), waters->first);
    for (int k = 0; k < n_atoms; k++) {
        set_differences(&lanes.difference[k], load_records(atoms->position + k, sizeof(Position), waters->first),
                        oxygens);
        load_columns(&lanes.f[k], atoms->force + k, waters->first);
        load_columns(&lanes.v[k], atoms->velocity + k, waters->first);
    }
    advance_lanes(&type, scene->lattice.to_nm, scene->drive.dt_ps, &lanes, LANES);
    return store_groups(scene, &type, &lanes, waters->first, waters->n, sums);
}

static int32_t update_waters(const Scene *scene, Waters *waters, Sums *sums)
{
    if (waters->n == 0)
        return ABSENT;
    for (int lane = waters->n; lane < LANES; lane++)
        waters->first[lane] = waters->first[0];
    const int32_t failed = has_site(waters->type) ? update_waters_of(scene, waters, WATER_SITE + 1, sums)
                                                  : update_waters_of(scene, waters, WATER_SITE, sums);
    waters->n = 0;
    return failed;
}

static int32_t update(const Scene *scene, Range groups, Sums *sums)
{
    const Atoms *atoms = scene->atoms;
    const bool plain = moves_plainly(&scene->drive);
    Waters waters = {0};
    int32_t failed = ABSENT;
    for (int32_t g = groups.begin; g < groups.end && failed == ABSENT; g++) {
        const GroupType *type = &scene->setup->groups.types[atoms->group_type[g]];
        if (!moves_itself(type))
            continue;
        if (!plain || type->shape != GROUP_WATER) {
            failed = (plain ? update_star : update_driven)(scene, type, atoms->group_start[g], sums);
            continue;
        }
        if (waters.n == LANES || type != waters.type)
            failed = update_waters(scene, &waters, sums);
        waters.type = type;
        waters.first[waters.n++] = atoms->group_start[g];
    }
    return failed == ABSENT ? update_waters(scene, &waters, sums) : failed;
}
