/* Vectors in double, for the few that join the centres of pull groups. */
#pragma once
#include "physics/image.h"

typedef struct {
    double x, y, z;
} Dvec3;

FORMULA Dvec3 dvec3(double x, double y, double z)
{
    const Dvec3 v = {x, y, z};
    return v;
}

FORMULA Dvec3 dvec_load(const double v[3])
{
    return dvec3(v[0], v[1], v[2]);
}

FORMULA void dvec_store(double to[3], Dvec3 v)
{
    to[0] = v.x;
    to[1] = v.y;
    to[2] = v.z;
}

FORMULA Vec3 dvec_rounded(Dvec3 v)
{
    return vec3((float)v.x, (float)v.y, (float)v.z);
}

FORMULA Dvec3 dvec_scale(double s, Dvec3 a)
{
    return dvec3(s * a.x, s * a.y, s * a.z);
}

/* a + s b */
FORMULA Dvec3 dvec_add_scaled(Dvec3 a, double s, Dvec3 b)
{
    return dvec3(a.x + s * b.x, a.y + s * b.y, a.z + s * b.z);
}

FORMULA double dvec_dot(Dvec3 a, Dvec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

FORMULA double dvec_length(Dvec3 a)
{
    return sqrt(dvec_dot(a, a));
}

FORMULA Dvec3 dvec_cross(Dvec3 a, Dvec3 b)
{
    return dvec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

/* The image is chosen in float, and then taken in double. */
FORMULA Dvec3 dvec_nearest_image(const Box *box, const Lattice *lattice, Dvec3 d)
{
    const Vec3 rough = dvec_rounded(d), jump = vec_sub(nearest_image(lattice->to_nm, rough), rough);
    const Vec3 boxes = transform(lattice->to_units, vec_scale((float)(1.0 / UNITS_PER_BOX), jump));
    const double a = rintf(boxes.x), b = rintf(boxes.y), c = rintf(boxes.z);
    return dvec3(d.x + a * box->ax + b * box->bx + c * box->cx, d.y + b * box->by + c * box->cy, d.z + c * box->cz);
}
