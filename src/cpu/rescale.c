/* The passes over the update groups that the coupling needs beside the update. */
#include "cpu/rescale.h"

typedef struct {
    const GroupType *type;
    AtomRole role[MAX_GROUP_ATOMS];
    Position position[MAX_GROUP_ATOMS];
    Vec3 velocity[MAX_GROUP_ATOMS];
} Group;

static inline Group load_group(const Atoms *atoms, const Setup *setup, int32_t g)
{
    Group group = {.type = &setup->groups.types[atoms->group_type[g]]};
    for (int32_t k = 0, slot = atoms->group_start[g]; k < group.type->n_atoms; k++, slot++) {
        group.role[k] = setup->coupling.roles[atoms->role[slot]];
        group.position[k] = atoms->position[slot];
        group.velocity[k] = atoms->velocity[slot];
    }
    return group;
}

void atoms_add_moments(const Atoms *atoms, const Setup *setup, Box box, Sums *sums)
{
    for (int32_t g = 0; g < atoms->n_groups; g++) {
        const Group group = load_group(atoms, setup, g);
        add_moments(sums, setup->coupling.n_drift_groups, box, group.type, group.role, group.position, group.velocity);
    }
}

void atoms_rescale(Atoms *atoms, const Setup *setup, const Rescaling *rescaling, Box box, Range groups)
{
    const Lattice lattice = lattice_of(box);
    const Box *if_rare = rescales_rarely(&setup->coupling) ? &box : NULL;
    for (int32_t g = groups.begin; g < groups.end; g++) {
        Group group = load_group(atoms, setup, g);
        rescale_group(rescaling, if_rare, &lattice, group.type, group.role, group.position, group.velocity);
        for (int32_t k = 0, slot = atoms->group_start[g]; k < group.type->n_atoms; k++, slot++) {
            atoms->position[slot] = group.position[k];
            atoms->velocity[slot] = group.velocity[k];
        }
    }
}
