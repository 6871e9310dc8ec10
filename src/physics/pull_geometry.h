/* A pull coordinate as a function of the vectors between centres, and its potential. */
#pragma once
#include "physics/pull_coordinate.h"
#include "physics/pull_vector.h"

#include <float.h>

enum { MAX_PULL_PAIRS = MAX_COORDINATE_GROUPS / 2 };

/* What stops a run. Of several in one step, the first is reported. */
typedef enum {
    PULL_SOUND,
    PULL_BAD_REFERENCE,
    PULL_NO_CENTRE,
    PULL_NO_DIRECTION,
    PULL_TOO_FAR, /* plus the pair of groups */
    PULL_UNMET = PULL_TOO_FAR + MAX_PULL_PAIRS,
    N_PULL_TROUBLES
} PullTrouble;

FORMULA bool is_angular(PullGeometry geometry)
{
    return geometry == PULL_ANGLE || geometry == PULL_DIHEDRAL || geometry == PULL_ANGLE_AXIS;
}

FORMULA bool is_directional(PullGeometry geometry)
{
    return geometry != PULL_DISTANCE && !is_angular(geometry);
}

/* Into [-pi, pi). */
FORMULA double within_half_turn(double angle)
{
    return angle - 2.0 * PI * floor(angle * (0.5 / PI) + 0.5);
}

/* In nm or radians. */
FORMULA double reference_at(const PullCoordinate *c, double time_ps)
{
    const double given = c->reference + c->rate_per_ps * time_ps;
    if (!is_angular(c->geometry))
        return given;
    return c->geometry == PULL_DIHEDRAL ? within_half_turn(given * (PI / 180.0)) : given / 180.0 * PI;
}

FORMULA bool reference_is_possible(const PullCoordinate *c, double reference)
{
    if (c->geometry == PULL_DISTANCE)
        return c->kind == PULL_CONSTRAINT ? reference > 0.0 : reference >= 0.0;
    return c->geometry == PULL_DIHEDRAL || !is_angular(c->geometry) || (reference >= 0.0 && reference <= PI);
}

/* Along the coordinate's axes. A periodic direction takes the image nearest to its reference, and all others the
 * nearest. */
FORMULA Dvec3 pull_separation(const PullCoordinate *c, const Box *box, const Lattice *lattice, double reference,
                              Dvec3 from, Dvec3 to)
{
    const double expected = c->geometry == PULL_DIRECTION_PERIODIC ? reference : 0.0;
    const Dvec3 vector = dvec_load(c->vector);
    const Dvec3 d =
        dvec_nearest_image(box, lattice, dvec_add_scaled(dvec_add_scaled(to, -1.0, from), -expected, vector));
    return dvec_add_scaled(dvec3(c->uses_axis[0] ? d.x : 0.0, c->uses_axis[1] ? d.y : 0.0, c->uses_axis[2] ? d.z : 0.0),
                           expected, vector);
}

/* Whether another image is about to become the nearest, by GROMACS's measure: 0.49 of the box, along the axes used. */
FORMULA bool is_too_far(const PullCoordinate *c, const Box *b, Dvec3 direction, Dvec3 d)
{
    if (c->geometry == PULL_DIRECTION_PERIODIC)
        return false;
    const bool directed = is_directional(c->geometry);
    const bool x = directed ? direction.x != 0.0 : c->uses_axis[0], y = directed ? direction.y != 0.0 : c->uses_axis[1];
    const bool z = directed ? direction.z != 0.0 : c->uses_axis[2];
    const Dvec3 skew = directed ? dvec3(-b->bx * b->bx - b->cx * b->cx, -b->cy * b->cy, 0.0)
                                : dvec3(0.0, x * b->bx * b->bx, x * b->cx * b->cx + y * b->cy * b->cy);
    const double width_nm2 = fmin(fmin(x ? b->ax * b->ax + skew.x : DBL_MAX, y ? b->by * b->by + skew.y : DBL_MAX),
                                  z ? b->cz * b->cz + skew.z : DBL_MAX);
    return width_nm2 > 0.0 && x * d.x * d.x + y * d.y * d.y + z * d.z * d.z > 0.49 * 0.49 * width_nm2;
}

/* Where a value has no gradient, as a distance of 0 or a straight angle, that is 0. */
typedef struct {
    double value;
    Dvec3 gradient[MAX_PULL_PAIRS]; /* by each vector */
} PullValue;

FORMULA void set_angle(PullValue *v, Dvec3 a, Dvec3 b)
{
    const Dvec3 normal = dvec_cross(a, b);
    const double sine = dvec_length(normal);
    v->value = atan2(sine, dvec_dot(a, b));
    if (sine * sine <= DBL_EPSILON * dvec_dot(a, a) * dvec_dot(b, b))
        return;
    v->gradient[0] = dvec_scale(1.0 / (sine * dvec_dot(a, a)), dvec_cross(a, normal));
    v->gradient[1] = dvec_scale(-1.0 / (sine * dvec_dot(b, b)), dvec_cross(b, normal));
}

/* The angle and gradient of torsion.h, in double and by three vectors that need not join. */
FORMULA void set_dihedral(PullValue *v, const Dvec3 *r)
{
    const Dvec3 m = dvec_cross(r[0], r[1]), n = dvec_cross(r[1], r[2]);
    const double axis2 = dvec_dot(r[1], r[1]), axis = sqrt(axis2), m2 = dvec_dot(m, m), n2 = dvec_dot(n, n);
    v->value = atan2(axis * dvec_dot(r[0], n), dvec_dot(m, n));
    if (fmin(m2, n2) <= FLT_EPSILON * axis2)
        return;
    v->gradient[0] = dvec_scale(axis / m2, m);
    v->gradient[2] = dvec_scale(axis / n2, n);
    v->gradient[1] = dvec_add_scaled(dvec_scale(-dvec_dot(r[0], r[1]) / axis2, v->gradient[0]),
                                     -dvec_dot(r[2], r[1]) / axis2, v->gradient[2]);
}

FORMULA PullValue pull_value(const PullCoordinate *c, const Dvec3 *r)
{
    PullValue v = {0.0, {{0.0, 0.0, 0.0}, {0.0, 0.0, 0.0}, {0.0, 0.0, 0.0}}};
    if (c->geometry == PULL_DISTANCE) {
        v.value = dvec_length(r[0]);
        v.gradient[0] = dvec_scale(v.value > 0.0 ? 1.0 / v.value : 0.0, r[0]);
    } else if (c->geometry == PULL_DIHEDRAL) {
        set_dihedral(&v, r);
    } else if (is_angular(c->geometry)) {
        set_angle(&v, r[0], c->geometry == PULL_ANGLE ? r[1] : dvec_load(c->vector));
    } else if (c->geometry == PULL_DIRECTION_RELATIVE) {
        const double length = dvec_length(r[1]), inverse = length > 0.0 ? 1.0 / length : 0.0;
        v.gradient[0] = dvec_scale(inverse, r[1]);
        v.value = dvec_dot(r[0], v.gradient[0]);
        v.gradient[1] = dvec_scale(inverse, dvec_add_scaled(r[0], -v.value, v.gradient[0]));
    } else {
        v.gradient[0] = dvec_load(c->vector);
        v.value = dvec_dot(r[0], v.gradient[0]);
    }
    return v;
}

/* Both over k. */
typedef struct {
    double energy, force;
} PullPotential;

FORMULA PullPotential pull_potential(const PullCoordinate *c, double value, double reference)
{
    const double off = c->geometry == PULL_DIHEDRAL ? within_half_turn(value - reference) : value - reference;
    const bool rests = c->kind == PULL_CONSTRAINT || (c->kind == PULL_FLAT_BOTTOM && off < 0.0) ||
                       (c->kind == PULL_FLAT_BOTTOM_HIGH && off > 0.0) ||
                       (c->geometry == PULL_DISTANCE && value == 0.0);
    const PullPotential linear = {value, -1.0}, spring = {0.5 * off * off, -off}, none = {0.0, 0.0};
    return c->kind == PULL_CONSTANT_FORCE ? linear : rests ? none : spring;
}
