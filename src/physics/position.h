/* Positions in a periodic box.
 *
 * A position is three 32-bit fractions of the box vectors. Integer overflow wraps it into the box, a difference is
 * exact and is the nearest image, the resolution is the same everywhere (2e-8 nm in a 100 nm box), and a barostat moves
 * all atoms by changing the box alone. */
#pragma once
#include "base/vector.h"

#define UNITS_PER_BOX 4294967296.0

typedef struct {
    uint32_t a, b, c;
} Position;

/* The vectors a = (ax, 0, 0), b = (bx, by, 0) and c = (cx, cy, cz), nm. */
typedef struct {
    double ax, bx, by, cx, cy, cz;
} Box;

/* A lower triangular matrix with the rows of Box. */
typedef struct {
    float ax, bx, by, cx, cy, cz;
} Triangle;

/* A box as kernels use it. */
typedef struct {
    Triangle to_nm;    /* from units of Position */
    Triangle to_units; /* its inverse */
} Lattice;

FORMULA double box_volume(Box box)
{
    return box.ax * box.by * box.cz;
}

FORMULA Box box_scaled(Box box, double s)
{
    const Box scaled = {s * box.ax, s * box.bx, s * box.by, s * box.cx, s * box.cy, s * box.cz};
    return scaled;
}

/* Its columns are the reciprocal vectors, without 2 pi: (ax, bx, cx), (0, by, cy) and (0, 0, cz). */
FORMULA Box box_inverse(Box box)
{
    const double ax = 1.0 / box.ax, by = 1.0 / box.by, cz = 1.0 / box.cz;
    const Box inverse = {ax, -box.bx * ax * by, by, (box.bx * box.cy * by - box.cx) * ax * cz, -box.cy * by * cz, cz};
    return inverse;
}

/* The distances between opposite faces, nm. */
FORMULA void box_heights(Box box, double heights[3])
{
    const Box r = box_inverse(box);
    heights[0] = 1.0 / sqrt(r.ax * r.ax + r.bx * r.bx + r.cx * r.cx);
    heights[1] = 1.0 / sqrt(r.by * r.by + r.cy * r.cy);
    heights[2] = box.cz;
}

FORMULA double box_least_height(Box box)
{
    double heights[3];
    box_heights(box, heights);
    return fmin(heights[0], fmin(heights[1], heights[2]));
}

/* GROMACS's limit, nm. A cut-off below it reaches at most one image of each atom. */
FORMULA double box_longest_cutoff(Box box)
{
    const double shortest_vector = fmin(box.ax, fmin(hypot(box.bx, box.by), hypot(hypot(box.cx, box.cy), box.cz)));
    return fmin(0.5 * shortest_vector, fmin(box.by - fabs(box.cy), box.cz));
}

FORMULA Triangle triangle_of(Box m)
{
    const Triangle t = {(float)m.ax, (float)m.bx, (float)m.by, (float)m.cx, (float)m.cy, (float)m.cz};
    return t;
}

FORMULA Lattice lattice_of(Box box)
{
    const Box unit = box_scaled(box, 1.0 / UNITS_PER_BOX);
    const Lattice lattice = {triangle_of(unit), triangle_of(box_inverse(unit))};
    return lattice;
}

/* The row vector v times m. */
FORMULA Vec3 transform(Triangle m, Vec3 v)
{
    return vec3(v.x * m.ax + v.y * m.bx + v.z * m.cx, v.y * m.by + v.z * m.cy, v.z * m.cz);
}

/* m times the column vector g. With Lattice.to_units, it turns a gradient by Position into one by nm. */
FORMULA Vec3 transform_gradient(Triangle m, Vec3 g)
{
    return vec3(m.ax * g.x, m.bx * g.x + m.by * g.y, m.cx * g.x + m.cy * g.y + m.cz * g.z);
}

/* to - from, in units of Position, each within half a box. */
FORMULA Vec3 position_difference(Position to, Position from)
{
    return vec3((float)(int32_t)(to.a - from.a), (float)(int32_t)(to.b - from.b), (float)(int32_t)(to.c - from.c));
}

/* to - from, nm. It is the nearest image whenever that is nearer than half the least height of the box. */
FORMULA Vec3 separation(const Lattice *lattice, Position to, Position from)
{
    return transform(lattice->to_nm, position_difference(to, from));
}

FORMULA uint32_t nearest_unit(float units)
{
#ifdef __CUDA_ARCH__
    return (uint32_t)__float2int_rn(units);
#else
    return (uint32_t)llrintf(units);
#endif
}

/* For a displacement of less than half the box. */
FORMULA Position position_moved(const Lattice *lattice, Position p, Vec3 by_nm)
{
    const Vec3 by = transform(lattice->to_units, by_nm);
    const Position moved = {p.a + nearest_unit(by.x), p.b + nearest_unit(by.y), p.c + nearest_unit(by.z)};
    return moved;
}

FORMULA uint32_t wrapped_fraction(double fraction)
{
    return (uint32_t)llrint((fraction - floor(fraction)) * UNITS_PER_BOX);
}

/* From any finite point. */
FORMULA Position position_from_nm(Box box, const double x[3])
{
    const Box r = box_inverse(box);
    const Position p = {wrapped_fraction(x[0] * r.ax + x[1] * r.bx + x[2] * r.cx),
                        wrapped_fraction(x[1] * r.by + x[2] * r.cy), wrapped_fraction(x[2] * r.cz)};
    return p;
}

/* The image in the brick [0, ax) x [0, by) x [0, cz), which tiles space as the box does. */
FORMULA void position_to_nm(Box box, Position p, double x[3])
{
    const double c = p.c / UNITS_PER_BOX;
    double b = p.b / UNITS_PER_BOX, a = p.a / UNITS_PER_BOX;
    b -= floor(b + c * box.cy / box.by);
    a -= floor(a + (b * box.bx + c * box.cx) / box.ax);
    x[0] = a * box.ax + b * box.bx + c * box.cx;
    x[1] = b * box.by + c * box.cy;
    x[2] = c * box.cz;
}
