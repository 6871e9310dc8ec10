#include "tests/pull/pulled.h"

#include "base/memory.h"
#include "mpi/ranks.h"

#include <stdlib.h>

int add_group(Model *model, int32_t first)
{
    System *system = &model->input.system;
    if (!system->pull) {
        system->pull = NEW(Pull, 1);
        *system->pull = (Pull){.n_groups = 1,
                               .groups = NEW(PullGroup, MOST_TEST_GROUPS),
                               .coordinates = NEW(PullCoordinate, MOST_TEST_COORDINATES),
                               .counts_from_start = NEW(bool, MOST_TEST_COORDINATES),
                               .cylinder_nm = 1.2,
                               .constraint_tolerance = 1e-6,
                               .nstxout = 1};
    }
    PullGroup *group = &system->pull->groups[system->pull->n_groups];
    *group = (PullGroup){system->n_atoms - first, NEW(int32_t, system->n_atoms - first), NULL, first, false};
    for (int32_t k = 0; k < group->n_atoms; k++)
        group->atoms[k] = first + k;
    return system->pull->n_groups++;
}

int add_cloud(Model *model, int32_t n_atoms, Dvec3 middle_nm, Dvec3 edges_nm)
{
    const int32_t first = model->input.system.n_atoms;
    for (int32_t k = 0; k < n_atoms; k++) {
        Atom atom = {.mass_u = 1.0 + 15.0 * model_random(model)};
        double edges[3];
        dvec_store(atom.x_nm, middle_nm);
        dvec_store(edges, edges_nm);
        for (int d = 0; d < 3; d++)
            atom.x_nm[d] += edges[d] * (model_random(model) - 0.5);
        model_add_atom(model, atom);
    }
    return add_group(model, first);
}

PullCoordinate *add_coordinate(Model *model, PullCoordinate c)
{
    Pull *pull = model->input.system.pull;
    c.n_groups = c.geometry == PULL_DIHEDRAL                                         ? 6
                 : c.geometry == PULL_ANGLE || c.geometry == PULL_DIRECTION_RELATIVE ? 4
                                                                                     : 2;
    if (!c.uses_axis[0] && !c.uses_axis[1] && !c.uses_axis[2])
        c.uses_axis[0] = c.uses_axis[1] = c.uses_axis[2] = true;
    pull->coordinates[pull->n_coordinates] = c;
    return &pull->coordinates[pull->n_coordinates++];
}

Probe *open_pulled(const Rig *rig, const Model *model)
{
    Probe *probe = probe_open(rig, model);
    probe->snapshot.pull_rows = NEW(PullSample, MAX_PULL_ROWS * MOST_TEST_COORDINATES);
    probe->snapshot.pull_centres_nm = allocate(MOST_TEST_GROUPS, sizeof *probe->snapshot.pull_centres_nm);
    return probe;
}

void close_pulled(Probe *probe)
{
    free(probe->snapshot.pull_rows);
    free(probe->snapshot.pull_centres_nm);
    probe_close(probe);
}

const Snapshot *advance_pulled(Probe *probe, int64_t n_steps, int wants)
{
    Snapshot *snapshot = &probe->snapshot;
    Ranks *ranks = probe->rig.ranks;
    probe_advance(probe, n_steps, wants);
    ranks_broadcast(ranks, &snapshot->n_pull_rows, sizeof snapshot->n_pull_rows);
    ranks_broadcast(ranks, snapshot->pull_rows,
                    (size_t)snapshot->n_pull_rows * MOST_TEST_COORDINATES * sizeof(PullSample));
    ranks_broadcast(ranks, snapshot->pull_centres_nm, MOST_TEST_GROUPS * sizeof *snapshot->pull_centres_nm);
    return snapshot;
}

Dvec3 nearest_by_trial(Box box, Dvec3 to, Dvec3 from)
{
    const Dvec3 d = dvec_add_scaled(to, -1.0, from);
    Dvec3 nearest = d;
    for (int a = -2; a <= 2; a++)
        for (int b = -2; b <= 2; b++)
            for (int c = -2; c <= 2; c++) {
                const Dvec3 image =
                    dvec3(d.x + a * box.ax + b * box.bx + c * box.cx, d.y + b * box.by + c * box.cy, d.z + c * box.cz);
                if (dvec_dot(image, image) < dvec_dot(nearest, nearest))
                    nearest = image;
            }
    return nearest;
}

Dvec3 place_of(Box box, Position position)
{
    double x_nm[3];
    position_to_nm(box, position, x_nm);
    return dvec_load(x_nm);
}

Dvec3 centre_by_mass(const System *system, int g, Box box, const Position *position)
{
    const PullGroup *group = &system->pull->groups[g];
    const Dvec3 anchor = place_of(box, position[group->pbc_atom]);
    Dvec3 moment = {0};
    double total_u = 0.0;
    for (int32_t k = 0; k < group->n_atoms; k++) {
        const double mass_u = system->mass_u[group->atoms[k]] * (group->weights ? group->weights[k] : 1.0);
        moment =
            dvec_add_scaled(moment, mass_u, nearest_by_trial(box, place_of(box, position[group->atoms[k]]), anchor));
        total_u += mass_u;
    }
    return dvec_add_scaled(anchor, 1.0 / total_u, moment);
}
