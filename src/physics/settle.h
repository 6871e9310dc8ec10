/* The constraints of a rigid water, in closed form: SETTLE (Miyamoto and Kollman, J. Comput. Chem. 13, 952), here in
 * terms of the axis and span of WaterShape. */
#pragma once
#include "physics/elementary.h"
#include "physics/group.h"

/* r: places relative to the oxygen. step: displacements without constraints. Sets kick[k] for O, H and H: mass times
 * what the constraints add to the displacement, u nm. It is NaN if there is no solution. */
FORMULA void constrain_water(const WaterShape *water, const Vec3 *r, const Vec3 *step, Vec3 *kick)
{
    const Vec3 axis = vec_scale(0.5f, vec_add(r[1], r[2])), span = vec_sub(r[2], r[1]);
    const Vec3 axis_step = vec_sub(vec_scale(0.5f, vec_add(step[1], step[2])), step[0]);
    const Vec3 span_step = vec_sub(step[2], step[1]);

    /* A frame in which the old axis is (axis_x, 0, 0) and the old span is (span_x, span_y, 0). */
    const Vec3 normal = vec_cross(axis, span);
    const SquareRoot axis_length = square_root(vec_dot(axis, axis)), area = square_root(vec_dot(normal, normal));
    const Vec3 ex = vec_scale(axis_length.inverse, axis), ez = vec_scale(area.inverse, normal), ey = vec_cross(ez, ex);
    const float axis_x = axis_length.root, span_x = vec_dot(span, ex), span_y = area.root * axis_length.inverse;
    const Vec3 da = vec3(vec_dot(axis_step, ex), vec_dot(axis_step, ey), vec_dot(axis_step, ez));
    const Vec3 ds = vec3(vec_dot(span_step, ex), vec_dot(span_step, ey), vec_dot(span_step, ez));

    /* Constraint forces lie in the old plane, so the new z are known. That fixes the new vectors' projections as
     * (p, 0) and (q, s), but for a turn about z. */
    const SquareRoot p = square_root(water->axis_nm2 - da.z * da.z);
    const float q = -da.z * ds.z * p.inverse, s = square_root(water->span_nm2 - ds.z * ds.z - q * q).root;

    /* They exert no torque, which fixes the turn: by_sin sin + by_cos cos = spin. */
    const float by_sin = water->axis_mass * axis_x * p.root + water->span_mass * (span_x * q + span_y * s);
    const float by_cos = water->span_mass * (span_x * s - span_y * q);
    const float spin = water->axis_mass * axis_x * da.y + water->span_mass * (span_x * ds.y - span_y * ds.x);
    const float norm = by_sin * by_sin + by_cos * by_cos;
    const float sin_turn = (by_sin * spin - by_cos * square_root(norm - spin * spin).root) * reciprocal(norm);
    const float versine = sin_turn * sin_turn * reciprocal(1.0f + square_root(1.0f - sin_turn * sin_turn).root);

    const float axis_fix_x = (p.root - axis_x) - p.root * versine - da.x, axis_fix_y = p.root * sin_turn - da.y;
    const float span_fix_y = (s - span_y) - s * versine + q * sin_turn - ds.y;

    /* Passing through the three Lagrange multipliers keeps rounding errors from becoming a torque, and so a drift. */
    const float inv_span_y = area.inverse * axis_length.root, shear = water->axis_mass * axis_fix_y * inv_span_y;
    const float along_axis = (water->axis_mass * axis_fix_x - shear * span_x) * axis_length.inverse;
    const float along_span = water->span_mass * span_fix_y * inv_span_y;
    const Vec3 on_axis = vec_add_scaled(vec_scale(along_axis, axis), shear, span);
    const Vec3 on_span = vec_add_scaled(vec_scale(along_span, span), shear, axis);
    kick[0] = vec_scale(-1.0f, on_axis);
    kick[1] = vec_sub(vec_scale(0.5f, on_axis), on_span);
    kick[2] = vec_add(vec_scale(0.5f, on_axis), on_span);
}
