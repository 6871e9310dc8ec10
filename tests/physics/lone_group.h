/* One update group, alone in a box, for tests that call leapfrog themselves. */
#pragma once
#include "model/update_groups.h"
#include "tests/physics/samples.h"
#include "tests/support/require.h"

/* Its atoms are in the model's order. */
typedef struct {
    Model *model;
    GroupType type;
    Lattice lattice;
} LoneGroup;

static inline LoneGroup lone_group(const GroupSample *sample, double box_nm, uint64_t seed)
{
    Model *model = model_create(cubic_box(box_nm));
    model->random = seed;
    add_group_sample(model, sample, (double[]){box_nm, box_nm, box_nm});
    UpdateGroups groups = {0};
    Error err = {0};
    require(update_groups_create(&groups, &model->input.system, &err), &err);
    const LoneGroup group = {model, groups.types[0], lattice_of(cubic_box(box_nm))};
    update_groups_destroy(&groups);
    return group;
}

static inline void lone_group_places(const LoneGroup *group, Vec3 *r)
{
    const Position *position = group->model->input.state.position;
    for (int k = 0; k < MAX_GROUP_ATOMS; k++)
        r[k] = k < group->type.n_atoms ? separation(&group->lattice, position[k], position[0]) : vec3(0, 0, 0);
}

static inline void lone_group_heat(const LoneGroup *group, double temperature_k, Vec3 *v)
{
    for (int k = 0; k < MAX_GROUP_ATOMS; k++)
        v[k] = rounded(
            times(sqrt(BOLTZMANN_KJ_MOL_K * temperature_k * group->type.inverse_mass[k]), gaussian(group->model)));
}
