/* Models with a pull code, and the centres of their groups by definition. */
#pragma once
#include "physics/pull_vector.h"
#include "tests/support/probe.h"

enum { MOST_TEST_GROUPS = 12, MOST_TEST_COORDINATES = 4 };

/* Of the atoms from `first` to the last so far, with the first as its pbc atom. Returns its number. */
int add_group(Model *model, int32_t first);
/* A group of new atoms without interactions and of various masses, in a cube or slab with these edges. */
int add_cloud(Model *model, int32_t n_atoms, Dvec3 middle_nm, Dvec3 edges_nm);
/* Without any axis, it uses all. Every step is sampled. */
PullCoordinate *add_coordinate(Model *model, PullCoordinate coordinate);

/* With room for rows and centres, which close_pulled frees. */
Probe *open_pulled(const Rig *rig, const Model *model);
void close_pulled(Probe *probe);
/* As probe_advance, with the rows and centres on every rank. */
const Snapshot *advance_pulled(Probe *probe, int64_t n_steps, int wants);

/* The image of `to` less `from` that is nearest, by trying all that could be. */
Dvec3 nearest_by_trial(Box box, Dvec3 to, Dvec3 from);
Dvec3 place_of(Box box, Position position);
Dvec3 centre_by_mass(const System *system, int group, Box box, const Position *position);
