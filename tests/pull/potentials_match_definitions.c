/* For every geometry and kind of potential, the value and the energy are those of the definitions. The forces, the
 * virial and dH/dlambda are the derivatives of that energy. Groups straddle the faces of a skewed box, and share atoms.
 */
#include "base/memory.h"
#include "tests/pull/pulled.h"
#include "tests/support/expect.h"

#include <stdlib.h>

enum { LARGE = 1, WEIGHTED, SINGLE, SMALL, OTHER, SHARING, LAYER, WAVE };

#define SLANT                           \
    {                                   \
        2.0 / 7.0, 3.0 / 7.0, 6.0 / 7.0 \
    }
#define LAMBDA 0.3

static const PullCoordinate coordinates[] = {
    {PULL_UMBRELLA, PULL_DISTANCE, .groups = {LARGE, WEIGHTED}, .reference = 0.4},
    {PULL_UMBRELLA, PULL_DISTANCE, .groups = {0, SINGLE}, .uses_axis = {true, false, true},
     .origin_nm = {5.5, 0.2, 6.1}, .reference = 0.1},
    {PULL_CONSTANT_FORCE, PULL_DISTANCE, .groups = {SMALL, SHARING}},
    {PULL_FLAT_BOTTOM, PULL_DISTANCE, .groups = {SMALL, SINGLE}, .reference = 0.2},
    {PULL_FLAT_BOTTOM, PULL_DISTANCE, .groups = {SMALL, SINGLE}, .reference = 2.5},
    {PULL_FLAT_BOTTOM_HIGH, PULL_DIRECTION, .groups = {SMALL, WEIGHTED}, .vector = SLANT, .reference = 2.0},
    {PULL_FLAT_BOTTOM_HIGH, PULL_DIRECTION, .groups = {SMALL, WEIGHTED}, .vector = SLANT, .reference = -2.0},
    {PULL_UMBRELLA, PULL_DIRECTION_PERIODIC, .groups = {SINGLE, OTHER}, .vector = {0, 0, 1}, .reference = 6.5},
    {PULL_UMBRELLA, PULL_DIRECTION_RELATIVE, .groups = {SINGLE, WEIGHTED, SMALL, OTHER}, .reference = 1.5},
    {PULL_UMBRELLA, PULL_CYLINDER, .groups = {LAYER, SMALL}, .vector = {0, 0, 1}, .reference = -1.0},
    {PULL_UMBRELLA, PULL_DISTANCE, .groups = {WAVE, OTHER}, .uses_axis = {false, false, true}, .reference = 0.3},
    {PULL_UMBRELLA, PULL_ANGLE, .groups = {SINGLE, WEIGHTED, SINGLE, OTHER}, .reference = 170.0},
    {PULL_CONSTANT_FORCE, PULL_ANGLE_AXIS, .groups = {SMALL, OTHER}, .vector = SLANT},
    {PULL_UMBRELLA, PULL_DIHEDRAL, .groups = {SINGLE, WEIGHTED, WEIGHTED, SMALL, SMALL, OTHER}, .reference = 175.0},
    {PULL_UMBRELLA, PULL_DIHEDRAL, .groups = {SINGLE, WEIGHTED, SHARING, SMALL, LARGE, OTHER}, .reference = -175.0},
};

static Model *clouds(void)
{
    Model *model = model_create((Box){6.0, 1.0, 6.0, -0.8, 0.6, 6.0});
    const Dvec3 small = dvec3(0.5, 0.5, 0.5), slab = dvec3(6.0, 6.0, 1.5);
    add_cloud(model, 600, dvec3(0.1, 0.0, -0.1), dvec3(2.0, 2.0, 2.0));
    add_cloud(model, 7, dvec3(0.9, -0.3, 0.2), small);
    add_cloud(model, 1, dvec3(-0.5, 0.6, -0.4), small);
    add_cloud(model, 3, dvec3(0.2, 0.9, 0.7), small);
    add_cloud(model, 5, dvec3(-0.7, -0.4, 0.9), small);
    add_group(model, model->input.system.n_atoms - 7);
    add_cloud(model, 150, dvec3(0.0, 0.0, 2.0), slab);
    add_cloud(model, 40, dvec3(0.0, 0.0, -0.3), slab);
    PullGroup *groups = model->input.system.pull->groups;
    groups[WAVE].pbc_atom = NO_PBC_ATOM;
    groups[WEIGHTED].weights = NEW(double, groups[WEIGHTED].n_atoms);
    for (int32_t k = 1; k < groups[WEIGHTED].n_atoms; k++)
        groups[WEIGHTED].weights[k] = 3.0 * model_random(model);
    groups[SHARING].atoms[1] = groups[SHARING].atoms[0]; /* listed twice, it counts twice */
    model->input.params.alchemy =
        (Alchemy){.on = true, .path = {.first_state = NO_LAMBDA_STATE, .first_lambda = LAMBDA}};
    return model;
}

typedef struct {
    const System *system;
    Box box;
    const Position *position;
} Structure;

static Dvec3 centre_of(Structure s, const PullCoordinate *c, int k)
{
    const PullGroup *group = &s.system->pull->groups[c->groups[k]];
    if (c->groups[k] == 0)
        return dvec_load(c->origin_nm);
    if (c->groups[k] != LAYER && c->groups[k] != WAVE)
        return centre_by_mass(s.system, c->groups[k], s.box, s.position);
    const Dvec3 pulled = centre_by_mass(s.system, c->groups[1], s.box, s.position);
    const Dvec3 on_axis = dvec3(pulled.x, pulled.y, pulled.z - c->reference);
    double cosine = 0.0, sine = 0.0, total = 0.0, moment = 0.0;
    for (int32_t i = 0; i < group->n_atoms; i++) {
        const double mass_u = s.system->mass_u[group->atoms[i]], radius_nm = s.system->pull->cylinder_nm;
        const Dvec3 x = place_of(s.box, s.position[group->atoms[i]]), d = nearest_by_trial(s.box, x, on_axis);
        const double q = hypot(d.x, d.y) / radius_nm, weight = q < 1.0 ? 1.0 - 2.0 * q * q + pow(q, 4) : 0.0;
        cosine += mass_u * cos(2.0 * PI * x.z / s.box.cz);
        sine += mass_u * sin(2.0 * PI * x.z / s.box.cz);
        total += mass_u * weight;
        moment += mass_u * weight * d.z;
    }
    return dvec3(pulled.x, pulled.y,
                 c->groups[k] == WAVE ? atan2(sine, cosine) * s.box.cz / (2.0 * PI) : on_axis.z + moment / total);
}

static double angle_between(Dvec3 a, Dvec3 b)
{
    return acos(dvec_dot(a, b) / (dvec_length(a) * dvec_length(b)));
}

static double value_of(Structure s, const PullCoordinate *c)
{
    Dvec3 r[3] = {0};
    const Dvec3 vector = dvec_load(c->vector);
    const double ahead = c->geometry == PULL_DIRECTION_PERIODIC ? c->reference : 0.0;
    for (int k = 0; k < c->n_groups; k += 2) {
        const Dvec3 d =
            nearest_by_trial(s.box, centre_of(s, c, k + 1), dvec_add_scaled(centre_of(s, c, k), ahead, vector));
        r[k / 2] = dvec3(c->uses_axis[0] * d.x, c->uses_axis[1] * d.y, c->uses_axis[2] * d.z);
    }
    const Dvec3 normal = dvec_cross(r[1], r[2]);
    switch (c->geometry) {
    case PULL_DISTANCE:
        return dvec_length(r[0]);
    case PULL_DIRECTION_RELATIVE:
        return dvec_dot(r[0], r[1]) / dvec_length(r[1]);
    case PULL_ANGLE:
        return angle_between(r[0], r[1]);
    case PULL_ANGLE_AXIS:
        return angle_between(r[0], vector);
    case PULL_DIHEDRAL:
        return copysign(angle_between(dvec_cross(r[0], r[1]), normal), dvec_dot(r[0], normal));
    default:
        return ahead + dvec_dot(r[0], vector);
    }
}

static double energy_of(Structure s, const PullCoordinate *c, double lambda)
{
    const double k = (1.0 - lambda) * c->k + lambda * c->k_b, value = value_of(s, c);
    const bool is_angle = c->geometry == PULL_ANGLE || c->geometry == PULL_DIHEDRAL;
    double off = is_angle ? remainder(value - c->reference * PI / 180.0, 2.0 * PI) : value - c->reference;
    off = c->kind == PULL_FLAT_BOTTOM ? fmax(off, 0.0) : c->kind == PULL_FLAT_BOTTOM_HIGH ? fmin(off, 0.0) : off;
    return c->kind == PULL_CONSTANT_FORCE ? k * value : 0.5 * k * off * off;
}

/* Moves each atom along its force, at random, or all alike. The first would show any force that is too large. */
static void check_forces(Model *model, Structure s, const PullCoordinate *c, const Vec3 *force, size_t row)
{
    const int32_t n = s.system->n_atoms;
    const Lattice lattice = lattice_of(s.box);
    Position *ahead = NEW(Position, n), *behind = NEW(Position, n);
    for (int way = 0; way < 3; way++) {
        const float h_nm = 3e-4f;
        double work = 0.0, size = 0.0;
        for (int32_t i = 0; i < n; i++) {
            Vec3 u = way == 0 ? vec_scale(1.0f / (sqrtf(vec_dot(force[i], force[i])) + 1e-9f), force[i])
                              : vec3(0.6f, 0.0f, 0.8f);
            if (way == 1)
                u = vec3((float)model_random(model) - 0.5f, (float)model_random(model) - 0.5f,
                         (float)model_random(model) - 0.5f);
            ahead[i] = position_moved(&lattice, s.position[i], vec_scale(h_nm, u));
            behind[i] = position_moved(&lattice, s.position[i], vec_scale(-h_nm, u));
            work += vec_dot(force[i], u);
            size += sqrtf(vec_dot(force[i], force[i]));
        }
        const double rise = energy_of((Structure){s.system, s.box, ahead}, c, LAMBDA) -
                            energy_of((Structure){s.system, s.box, behind}, c, LAMBDA);
        EXPECT_NEAR(work, -rise / (2.0 * h_nm), 2e-5 * size, "row %zu, way %d", row, way);
    }
    free(ahead);
    free(behind);
}

/* The box is strained along x, and sheared by moving x in proportion to z. */
static void check_virial(Structure s, const PullCoordinate *c, const Observables *seen, size_t row)
{
    const double h = 1e-5;
    Structure wide = s, narrow = s, right = s, left = s;
    wide.box = box_product(s.box, (Box){1.0 + h, 0.0, 1.0, 0.0, 0.0, 1.0});
    narrow.box = box_product(s.box, (Box){1.0 - h, 0.0, 1.0, 0.0, 0.0, 1.0});
    right.box.cx += h * s.box.cz;
    left.box.cx -= h * s.box.cz;
    EXPECT_NEAR(seen->virial[XX], (energy_of(wide, c, LAMBDA) - energy_of(narrow, c, LAMBDA)) / (4.0 * h), 2e-3,
                "row %zu", row);
    EXPECT_NEAR(seen->virial[XZ] + seen->virial_skew[XZ],
                (energy_of(right, c, LAMBDA) - energy_of(left, c, LAMBDA)) / (4.0 * h), 2e-3, "row %zu", row);
}

int main(int argc, char **argv)
{
    Rig rig = rig_start(&argc, &argv);
    Model *model = clouds();
    const Structure s = {&model->input.system, model->input.state.globals.box, model->input.state.position};
    for (size_t row = 0; row < COUNT(coordinates); row++) {
        s.system->pull->n_coordinates = 0;
        PullCoordinate *c = add_coordinate(model, coordinates[row]);
        c->k = 100.0;
        c->k_b = 300.0;
        rig.reproducible = row % 2;
        rig.n_threads = 1 + row % 2;
        Probe *probe = open_pulled(&rig, model);
        const Snapshot *seen = advance_pulled(probe, 1, WANT_ALL);
        const double energy = energy_of(s, c, LAMBDA), slope = energy_of(s, c, 1.0) - energy_of(s, c, 0.0);
        EXPECT_NEAR(seen->pull_rows[0].value, value_of(s, c), 1e-6, "row %zu", row);
        EXPECT_NEAR(seen->observables.energy[ENERGY_PULL], energy, 1e-5 * fabs(energy), "row %zu", row);
        EXPECT_NEAR(seen->alchemy.slope[LAMBDA_RESTRAINT], slope, 1e-5 * fabs(slope), "row %zu", row);
        check_forces(model, s, c, seen->force, row);
        const bool whole_virial = c->geometry != PULL_DIRECTION_PERIODIC && c->geometry != PULL_DIRECTION_RELATIVE &&
                                  c->geometry != PULL_CYLINDER && c->groups[0] != 0;
        if (whole_virial)
            check_virial(s, c, &seen->observables, row);
        close_pulled(probe);
    }
    model_destroy(model);
    rig_stop(&rig);
    return test_result();
}
