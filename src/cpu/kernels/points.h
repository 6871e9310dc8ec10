/* Points as floats, measured from a nearby one. */
#pragma once
#include "cpu/kernels.h"

typedef struct {
    Point origin;
    float scale; /* from the units of Point */
} Frame;

FORMULA Vec3 place_in(Frame frame, Point p)
{
    return vec_scale(frame.scale, vec3((float)(int32_t)(p.x - frame.origin.x), (float)(int32_t)(p.y - frame.origin.y),
                                       (float)(int32_t)(p.z - frame.origin.z)));
}

FORMULA Vectors places_in(Frame frame, Records points)
{
    return (Vectors){frame.scale * __builtin_convertvector((Ints)((Words)points.field[0] - frame.origin.x), Floats),
                     frame.scale * __builtin_convertvector((Ints)((Words)points.field[1] - frame.origin.y), Floats),
                     frame.scale * __builtin_convertvector((Ints)((Words)points.field[2] - frame.origin.z), Floats)};
}
