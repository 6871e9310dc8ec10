/* Where a virtual site stands, how fast it moves, and what its force does to its parents (Feenstra, Hess and
 * Berendsen, J. Comput. Chem. 20, 786).
 *
 * r[k] is parent k's place relative to parent 0, nm. Parents that a site lacks stand at parent 0. */
#pragma once
#include "physics/image.h"
#include "physics/site_rule.h"
#include "physics/stretch.h"

FORMULA void place_parents(const Lattice *lattice, const Position *position, Vec3 *r)
{
    r[0] = vec3(0.0f, 0.0f, 0.0f);
    UNROLL
    for (int k = 1; k < SITE_PARENTS; k++)
        r[k] = nearest_separation(lattice, position[k], position[0]);
}

typedef struct {
    Vec3 unit;
    float inv_length;
} Direction;

FORMULA Direction direction_of(Vec3 v)
{
    const float inv_length = length_of(v).inverse;
    const Direction direction = {vec_scale(inv_length, v), inv_length};
    return direction;
}

FORMULA Vec3 part_across(Direction direction, Vec3 v)
{
    return vec_add_scaled(v, -vec_dot(v, direction.unit), direction.unit);
}

/* The force on a vector, from the force f on `length` times its direction. */
FORMULA Vec3 through_direction(Direction direction, float length, Vec3 f)
{
    return vec_scale(length * direction.inv_length, part_across(direction, f));
}

/* Returns the site's place, and shares the force `on_site` out to f[0] to f[3]. For any form but a mean. */
FORMULA Vec3 apply_site_rule(const SiteRule *rule, const Vec3 *r, Vec3 on_site, Vec3 *f)
{
    Vec3 place;
    if (rule->form == FORM_IN_PLANE) {
        const Direction along = direction_of(r[1]), across = direction_of(part_across(along, r[2]));
        place = vec_add_scaled(vec_scale(rule->a, along.unit), rule->b, across.unit);
        f[2] = through_direction(across, rule->b, part_across(along, on_site));
        f[1] = vec_add_scaled(through_direction(along, rule->a, on_site),
                              -rule->b * along.inv_length * vec_dot(on_site, along.unit), across.unit);
        f[1] = vec_add_scaled(f[1], -along.inv_length * vec_dot(r[2], along.unit), f[2]);
        f[3] = vec3(0.0f, 0.0f, 0.0f);
    } else if (rule->form == FORM_NORMAL) {
        const Vec3 p = vec_sub(vec_scale(rule->a, r[2]), r[1]), q = vec_sub(vec_scale(rule->b, r[3]), r[1]);
        const Direction normal = direction_of(vec_cross(p, q));
        place = vec_scale(rule->d, normal.unit);
        const Vec3 on_normal = through_direction(normal, rule->d, on_site);
        const Vec3 on_p = vec_cross(q, on_normal), on_q = vec_cross(on_normal, p);
        f[1] = vec_scale(-1.0f, vec_add(on_p, on_q));
        f[2] = vec_scale(rule->a, on_p);
        f[3] = vec_scale(rule->b, on_q);
    } else {
        place = vec_add_scaled(vec_add_scaled(vec_scale(rule->a, r[1]), rule->b, r[2]), rule->c, r[3]);
        Vec3 on_u = on_site;
        if (rule->form == FORM_ALONG) {
            const Direction along = direction_of(place);
            place = vec_scale(rule->d, along.unit);
            on_u = through_direction(along, rule->d, on_site);
        }
        f[1] = vec_scale(rule->a, on_u);
        f[2] = vec_scale(rule->b, on_u);
        f[3] = vec_scale(rule->c, on_u);
        if (rule->form == FORM_OUT_OF_PLANE) {
            place = vec_add_scaled(place, rule->d, vec_cross(r[1], r[2]));
            f[1] = vec_add_scaled(f[1], rule->d, vec_cross(r[2], on_site));
            f[2] = vec_add_scaled(f[2], rule->d, vec_cross(on_site, r[1]));
        }
    }
    f[0] = vec_sub(on_site, vec_add(f[1], vec_add(f[2], f[3])));
    return place;
}

/* Sets the parents' forces, and adds -2 times what moving the force there does to the virial. */
FORMULA void spread_site(const SiteRule *rule, const Vec3 *r, Vec3 on_site, Vec3 *f, float moment[N_TENSOR])
{
    const Vec3 place = apply_site_rule(rule, r, on_site, f);
    if (rule->form == FORM_LINEAR)
        return;
    tensor_add_outer(moment, -1.0f, place, on_site);
    UNROLL
    for (int k = 1; k < SITE_PARENTS; k++)
        tensor_add_outer(moment, 1.0f, r[k], f[k]);
}

/* The site's place relative to parent 0, and its velocity; or a member's share of both. */
typedef struct {
    Vec3 place, velocity;
} SiteMotion;

/* A force does the same work on the site as its shares do on the parents, which gives the velocity from theirs. */
FORMULA SiteMotion site_motion(const SiteRule *rule, const Vec3 *r, const Vec3 *v)
{
    Vec3 place, f[SITE_PARENTS];
    float power[3] = {0.0f, 0.0f, 0.0f};
    UNROLL
    for (int axis = 0; axis < 3; axis++) {
        place = apply_site_rule(rule, r, vec3(axis == 0, axis == 1, axis == 2), f);
        UNROLL
        for (int k = 0; k < SITE_PARENTS; k++)
            power[axis] += vec_dot(f[k], v[k]);
    }
    const SiteMotion motion = {place, vec3(power[0], power[1], power[2])};
    return motion;
}

FORMULA void add_to_mean(SiteMotion *mean, float weight, Vec3 r, Vec3 v)
{
    mean->place = vec_add_scaled(mean->place, weight, r);
    mean->velocity = vec_add_scaled(mean->velocity, weight, v);
}

/* In two halves, since a nearest image in a skewed box may lie more than half a box vector away. */
FORMULA Position site_position(const Lattice *lattice, Position parent, Vec3 place)
{
    const Position origin = {0, 0, 0}, half = position_moved(lattice, origin, vec_scale(0.5f, place));
    const Position position = {parent.a + 2 * half.a, parent.b + 2 * half.b, parent.c + 2 * half.c};
    return position;
}
