/* The centre of a body, which is a pull group or the part of one that lies in a cylinder: what each atom adds to it,
 * and what each gets of a force on it. */
#pragma once
#include "physics/pull_vector.h"

typedef enum { WEIGH_BY_MASS, WEIGH_BY_COSINE, WEIGH_BY_CYLINDER } PullWeighing;

typedef struct {
    int32_t atom;
    float share; /* mass times weight; those of a group add up to 1 */
} PullMember;

/* Where each weighing has its sums. A cylinder's are of w, w z, grad w and z grad w, with z along its axis. */
enum { SUM_OFFSET = 0, SUM_VELOCITY = 3 };
enum { SUM_COSINE, SUM_SINE };
enum { SUM_WEIGHT, SUM_HEIGHT, SUM_SLOPE, SUM_HIGH_SLOPE = SUM_SLOPE + 3, N_PULL_SUMS = SUM_HIGH_SLOPE + 3 };

/* How a body's atoms are seen in this step. */
typedef struct {
    PullWeighing weighing;
    Position anchor;          /* each atom counts in its image nearest to this; a cylinder's axis passes through it */
    Vec3 axis;                /* of a cylinder, or of a cosine */
    float inverse_radius_nm2; /* of a cylinder */
} PullView;

typedef struct {
    Dvec3 place_nm;
    Vec3 sway;                /* of a cylinder: how its centre moves along the axis as the axis moves sideways */
    float cosine, sine;       /* their sums, over the squared length of both */
    float per_weight, height; /* of a cylinder: 1 / SUM_WEIGHT, and the centre's z */
    bool exists;
} PullCentre;

/* The box has no skew along the axis, so one fraction is the phase (Engin et al., J. Phys. Chem. B 114, 11093). */
FORMULA float cosine_phase(const PullView *view, Position position)
{
    const Position corner = {0, 0, 0};
    return (float)(2.0 * PI / UNITS_PER_BOX) * vec_dot(view->axis, position_difference(position, corner));
}

typedef struct {
    float weight, height;
    Vec3 slope;
} InCylinder;

/* w = (1 - r^2 / R^2)^2 */
FORMULA InCylinder in_cylinder(const PullView *view, Vec3 offset)
{
    const float height = vec_dot(offset, view->axis);
    const Vec3 radial = vec_add_scaled(offset, -height, view->axis);
    const float depth = fmaxf(1.0f - vec_dot(radial, radial) * view->inverse_radius_nm2, 0.0f);
    const InCylinder in = {depth * depth, height, vec_scale(-4.0f * depth * view->inverse_radius_nm2, radial)};
    return in;
}

FORMULA void add_to_three(float sums[3], float s, Vec3 v)
{
    sums[0] += s * v.x;
    sums[1] += s * v.y;
    sums[2] += s * v.z;
}

FORMULA void add_to_centre(const PullView *view, const Lattice *lattice, float share, Position position, Vec3 velocity,
                           float sums[N_PULL_SUMS])
{
    if (view->weighing == WEIGH_BY_COSINE) {
        const float phase = cosine_phase(view, position);
        sums[SUM_COSINE] += share * cosf(phase);
        sums[SUM_SINE] += share * sinf(phase);
        return;
    }
    const Vec3 offset = nearest_separation(lattice, position, view->anchor);
    if (view->weighing == WEIGH_BY_MASS) {
        add_to_three(sums + SUM_OFFSET, share, offset);
        add_to_three(sums + SUM_VELOCITY, share, velocity);
        return;
    }
    const InCylinder in = in_cylinder(view, offset);
    sums[SUM_WEIGHT] += share * in.weight;
    sums[SUM_HEIGHT] += share * in.weight * in.height;
    add_to_three(sums + SUM_SLOPE, share, in.slope);
    add_to_three(sums + SUM_HIGH_SLOPE, share * in.height, in.slope);
}

FORMULA PullCentre centre_of_sums(const PullView *view, const Box *box, const double sums[N_PULL_SUMS])
{
    PullCentre centre = {{0.0, 0.0, 0.0}, {0.0f, 0.0f, 0.0f}, 0.0f, 0.0f, 0.0f, 0.0f, true};
    const Dvec3 axis = dvec3(view->axis.x, view->axis.y, view->axis.z);
    if (view->weighing == WEIGH_BY_COSINE) {
        const double c = sums[SUM_COSINE], s = sums[SUM_SINE], turns = atan2(s, c) / (2.0 * PI);
        centre.exists = c * c + s * s > 0.0;
        centre.place_nm = dvec_scale((turns - floor(turns)) * dvec_dot(axis, dvec3(box->ax, box->by, box->cz)), axis);
        centre.cosine = centre.exists ? (float)(c / (c * c + s * s)) : 0.0f;
        centre.sine = centre.exists ? (float)(s / (c * c + s * s)) : 0.0f;
        return centre;
    }
    double anchor_nm[3];
    position_to_nm(*box, view->anchor, anchor_nm);
    if (view->weighing == WEIGH_BY_MASS) {
        centre.place_nm = dvec_add_scaled(dvec_load(anchor_nm), 1.0, dvec_load(sums + SUM_OFFSET));
        return centre;
    }
    centre.exists = sums[SUM_WEIGHT] > 0.0;
    const double per_weight = centre.exists ? 1.0 / sums[SUM_WEIGHT] : 0.0, height = sums[SUM_HEIGHT] * per_weight;
    centre.place_nm = dvec_add_scaled(dvec_load(anchor_nm), height, axis);
    centre.sway = dvec_rounded(dvec_scale(
        -per_weight, dvec_add_scaled(dvec_load(sums + SUM_HIGH_SLOPE), -height, dvec_load(sums + SUM_SLOPE))));
    centre.per_weight = (float)per_weight;
    centre.height = (float)height;
    return centre;
}

/* By the chain rule, from the force on the centre. */
FORMULA Vec3 force_on_member(const PullView *view, const PullCentre *centre, const Lattice *lattice, float share,
                             Position position, Vec3 force)
{
    if (view->weighing == WEIGH_BY_MASS)
        return vec_scale(share, force);
    if (view->weighing == WEIGH_BY_COSINE) {
        const float phase = cosine_phase(view, position);
        return vec_scale(share * (centre->cosine * cosf(phase) + centre->sine * sinf(phase)), force);
    }
    const InCylinder in = in_cylinder(view, nearest_separation(lattice, position, view->anchor));
    const Vec3 gradient = vec_add_scaled(vec_scale(in.weight, view->axis), in.height - centre->height, in.slope);
    return vec_scale(share * centre->per_weight * vec_dot(force, view->axis), gradient);
}
