/* A rank's atoms in the order of the CPU's loops. The index of an atom here is its slot.
 *
 * Home atoms come first, by update group, sorted along columns. The halo follows in the order of the domain. */
#pragma once
#include "cpu/cells.h"
#include "mpi/domain.h"

/* Four waters, or three with a site. Against 8 atoms, pairs take as long and searching and pruning a third less. */
enum { MAX_CLUSTER_ATOMS = 12 };
enum { ABSENT = -1 };

/* A Position that does not wrap, and so names one periodic image. */
typedef struct {
    int64_t a, b, c;
} Anchor;

typedef struct {
    int32_t n_home;
    int32_t n_paired; /* the home atoms and the halo that has pairs with them */
    int32_t n;

    int32_t *id;         /* the user's index */
    int32_t *slot_of_id; /* or ABSENT */
    int32_t *slot_of_local;
    Position *position; /* this and the next two have a spare item, since kernels read 16 bytes at a time */
    Vec3 *velocity, *force;
    float *charge;
    uint8_t *role;

    /* Where the last sort found each paired atom: about in the brick of position_to_nm, with home groups whole. */
    Anchor *anchor;
    Vec3 *place_nm;

    int32_t n_groups;
    int32_t *group_start; /* n_groups + 1 */
    int32_t *group_type;

    /* A cluster is a few neighbouring groups, which share a list of partners. */
    int32_t n_clusters;
    int32_t *cluster_start; /* n_clusters + 1 */

    Cells cells;
    int32_t *unsorted_groups;
    Vec3 *unsorted_places_nm;
} Atoms;

void atoms_create(Atoms *atoms, const Setup *setup);
void atoms_destroy(Atoms *atoms);

/* Takes the atoms of a domain that was just repartitioned. */
void atoms_sort(Atoms *atoms, const Setup *setup, const LocalAtoms *local, Box box);

/* Copies one item for each home atom from the order of slots to that of LocalAtoms. */
void atoms_to_local_order(const Atoms *atoms, const void *by_slot, size_t item_bytes, void *by_local);

/* Sums.length_errors of the constraints at home. */
double atoms_length_errors(const Atoms *atoms, const Setup *setup, Box box, int n_shares);

/* ABSENT also for an atom of the halo. */
static inline int32_t home_slot(const Atoms *atoms, int32_t id)
{
    return atoms->slot_of_id[id] < atoms->n_home ? atoms->slot_of_id[id] : ABSENT;
}

/* The image of `position` that is nearest to `near`. */
static inline Anchor anchor_near(Anchor near, Position position)
{
    return (Anchor){near.a + (int32_t)(position.a - (uint32_t)near.a),
                    near.b + (int32_t)(position.b - (uint32_t)near.b),
                    near.c + (int32_t)(position.c - (uint32_t)near.c)};
}

/* In the units of `unit`, a box scaled to one step of Position. */
static inline void anchor_to_cartesian(Box unit, Anchor anchor, double x[3])
{
    const double a = (double)anchor.a, b = (double)anchor.b, c = (double)anchor.c;
    x[0] = a * unit.ax + b * unit.bx + c * unit.cx;
    x[1] = b * unit.by + c * unit.cy;
    x[2] = c * unit.cz;
}
