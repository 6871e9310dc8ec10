/* What thermostat, barostat and the removal of drift do to an update group. */
#pragma once
#include "physics/group.h"
#include "physics/observables.h"

typedef struct {
    Vec3 drift;
    float scale[MAX_THERMOSTATS];
    float shrink; /* 1 / mu - 1, where the box has just grown by mu */
} Rescaling;

/* The barostat moves a group as a whole: the box has stretched it, and this takes that back about its centre of mass,
 * whose velocity alone is divided by mu. Stretched constraints would snap back in the next step, and spoil its
 * pressure. The lattice is the new box's. Arrays have MAX_GROUP_ATOMS entries, of which those from n_atoms on are zero.
 */
FORMULA void rescale_group(const Rescaling *rescaling, const Lattice *lattice, const GroupType *type,
                           const int *thermostat, Position *position, Vec3 *v)
{
    Vec3 r[MAX_GROUP_ATOMS], moment = vec3(0.0f, 0.0f, 0.0f), momentum = moment;
    float mass = 0.0f;
    UNROLL
    for (int k = 0; k < MAX_GROUP_ATOMS; k++) {
        r[k] = separation(lattice, position[k], position[0]);
        v[k] = vec_sub(v[k], rescaling->drift);
        moment = vec_add_scaled(moment, type->mass[k], r[k]);
        momentum = vec_add_scaled(momentum, type->mass[k], v[k]);
        mass += type->mass[k];
    }
    const float per_mass = rescaling->shrink / mass;
    UNROLL
    for (int k = 0; k < MAX_GROUP_ATOMS; k++) {
        const Vec3 back = vec_add_scaled(vec_scale(rescaling->shrink, r[k]), -per_mass, moment);
        position[k] = position_moved(lattice, position[k], back);
        v[k] = vec_scale(rescaling->scale[thermostat[k]], vec_add_scaled(v[k], per_mass, momentum));
    }
}
