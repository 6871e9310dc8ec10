/* Sorts a rank's atoms into slots, groups and clusters. */
#include "cpu/atoms.h"

#include "base/memory.h"
#include "cpu/threads.h"

#include <stdlib.h>
#include <string.h>

/* In a liquid, a column of this width makes clusters about as long as they are wide. */
static const float column_width_nm = 0.49f, cell_height_nm = 0.05f;
static const float widest_cluster_nm = 0.9f;

/* There is room for all atoms, since none is present twice. Pages that a rank never touches cost nothing. */
void atoms_create(Atoms *atoms, const Setup *setup)
{
    const int32_t n = setup->system->n_atoms, n_groups = setup->groups.n;
    *atoms = (Atoms){.id = NEW(int32_t, n),
                     .slot_of_id = NEW(int32_t, n),
                     .slot_of_local = NEW(int32_t, n),
                     .position = NEW(Position, n + 1),
                     .velocity = NEW(Vec3, n + 1),
                     .force = NEW(Vec3, n + 1),
                     .charge = NEW(float, n),
                     .role = NEW(uint8_t, n),
                     .anchor = NEW(Anchor, n),
                     .place_nm = NEW(Vec3, n),
                     .group_start = NEW(int32_t, n_groups + 1),
                     .group_type = NEW(int32_t, n_groups),
                     .cluster_start = NEW(int32_t, n_groups + 1),
                     .unsorted_groups = NEW(int32_t, n_groups),
                     .unsorted_places_nm = NEW(Vec3, n_groups)};
    for (int32_t id = 0; id < n; id++)
        atoms->slot_of_id[id] = ABSENT;
}

void atoms_destroy(Atoms *atoms)
{
    free(atoms->id);
    free(atoms->slot_of_id);
    free(atoms->slot_of_local);
    free(atoms->position);
    free(atoms->velocity);
    free(atoms->force);
    free(atoms->charge);
    free(atoms->role);
    free(atoms->anchor);
    free(atoms->place_nm);
    free(atoms->group_start);
    free(atoms->group_type);
    free(atoms->cluster_start);
    free(atoms->unsorted_groups);
    free(atoms->unsorted_places_nm);
    cells_destroy(&atoms->cells);
}

static void sort_groups(Atoms *atoms, const UpdateGroups *groups, const LocalAtoms *local, Box box)
{
    atoms->n_groups = 0;
    for (int32_t i = 0; i < local->n_home; i++) {
        const int32_t group = groups->group_of_atom[local->id[i]];
        if (groups->atoms[groups->start[group]] != local->id[i])
            continue;
        double x[3];
        position_to_nm(box, local->position[i], x);
        atoms->unsorted_groups[atoms->n_groups] = group;
        atoms->unsorted_places_nm[atoms->n_groups++] = vec3((float)x[0], (float)x[1], (float)x[2]);
    }
    cells_sort(&atoms->cells, atoms->unsorted_places_nm, atoms->n_groups, column_width_nm, cell_height_nm);

    int32_t slot = 0;
    for (int32_t g = 0; g < atoms->n_groups; g++) {
        const int32_t group = atoms->unsorted_groups[atoms->cells.order[g]];
        atoms->group_start[g] = slot;
        atoms->group_type[g] = groups->type[group];
        for (int32_t k = groups->start[group]; k < groups->start[group + 1]; k++)
            atoms->id[slot++] = groups->atoms[k];
    }
    atoms->group_start[atoms->n_groups] = slot;
}

/* `r` takes nm to units. */
static inline Anchor anchor_in_brick(Box box, Box r, Position p)
{
    double x[3];
    position_to_nm(box, p, x);
    const Anchor near = {(int64_t)(x[0] * r.ax + x[1] * r.bx + x[2] * r.cx), (int64_t)(x[1] * r.by + x[2] * r.cy), p.c};
    return anchor_near(near, p);
}

static void drop_anchors(Atoms *atoms, Box box)
{
    const Box to_units = box_scaled(box_inverse(box), UNITS_PER_BOX);
    for (int32_t g = 0; g < atoms->n_groups; g++) {
        const Anchor first = anchor_in_brick(box, to_units, atoms->position[atoms->group_start[g]]);
        for (int32_t slot = atoms->group_start[g]; slot < atoms->group_start[g + 1]; slot++)
            atoms->anchor[slot] = anchor_near(first, atoms->position[slot]);
    }
    for (int32_t slot = atoms->n_home; slot < atoms->n_paired; slot++)
        atoms->anchor[slot] = anchor_in_brick(box, to_units, atoms->position[slot]);

    const Box unit = box_scaled(box, 1.0 / UNITS_PER_BOX);
    for (int32_t slot = 0; slot < atoms->n_paired; slot++) {
        double x[3];
        anchor_to_cartesian(unit, atoms->anchor[slot], x);
        atoms->place_nm[slot] = vec3((float)x[0], (float)x[1], (float)x[2]);
    }
}

static void form_clusters(Atoms *atoms, float widest_nm)
{
    atoms->n_clusters = 0;
    int32_t first = 0;
    for (int32_t g = 0; g < atoms->n_groups; g++) {
        const int32_t slot = atoms->group_start[g];
        const Vec3 d = vec_sub(atoms->place_nm[slot], atoms->place_nm[first]);
        if (g == 0 || atoms->group_start[g + 1] - first > MAX_CLUSTER_ATOMS || vec_dot(d, d) > widest_nm * widest_nm)
            first = atoms->cluster_start[atoms->n_clusters++] = slot;
    }
    atoms->cluster_start[atoms->n_clusters] = atoms->n_home;
}

void atoms_sort(Atoms *atoms, const Setup *setup, const LocalAtoms *local, Box box)
{
    for (int32_t slot = 0; slot < atoms->n; slot++)
        atoms->slot_of_id[atoms->id[slot]] = ABSENT;
    atoms->n_home = local->n_home;
    atoms->n_paired = local->n_home + local->n_pair_halo;
    atoms->n = local->n_home + local->n_halo;

    sort_groups(atoms, &setup->groups, local, box);
    for (int32_t slot = atoms->n_home; slot < atoms->n; slot++)
        atoms->id[slot] = local->id[slot];
    for (int32_t slot = 0; slot < atoms->n; slot++) {
        const int32_t id = atoms->id[slot];
        atoms->slot_of_id[id] = slot;
        atoms->charge[slot] = setup->charge[id];
        atoms->role[slot] = setup->role[id];
    }
    for (int32_t i = 0; i < atoms->n; i++) {
        const int32_t slot = atoms->slot_of_local[i] = atoms->slot_of_id[local->id[i]];
        atoms->position[slot] = local->position[i];
        if (i < atoms->n_home)
            atoms->velocity[slot] = local->velocity[i];
    }
    drop_anchors(atoms, box);
    form_clusters(atoms, fminf(widest_cluster_nm, (float)setup->list.outer_nm));
}

void atoms_to_local_order(const Atoms *atoms, const void *by_slot, size_t item_bytes, void *by_local)
{
    for (int32_t i = 0; i < atoms->n_home; i++)
        memcpy((char *)by_local + (size_t)i * item_bytes,
               (const char *)by_slot + (size_t)atoms->slot_of_local[i] * item_bytes, item_bytes);
}

double atoms_length_errors(const Atoms *atoms, const Setup *setup, Box box, int n_shares)
{
    const Lattice lattice = lattice_of(box);
    double *sums = NEW(double, n_shares), total = 0.0;
    FOR_SHARES(share, n_shares, {
        const Range range = share_of((int32_t)setup->system->n_constraints, share, n_shares);
        double sum = 0.0;
        for (const HeldLength *held = setup->held + range.begin; held < setup->held + range.end; held++) {
            const int32_t from = home_slot(atoms, held->atoms[0]), to = atoms->slot_of_id[held->atoms[1]];
            if (from != ABSENT)
                sum += squared_length_error(&lattice, held->length_nm, atoms->position[from], atoms->position[to]);
        }
        sums[share] = sum;
    });
    for (int share = 0; share < n_shares; share++)
        total += sums[share];
    free(sums);
    return total;
}
