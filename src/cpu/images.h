/* The atoms as the pair kernels read them, with every periodic image in reach of a home atom written out.
 *
 * Image i is slot i, for as many as there are slots. The shifted copies follow, and then the padding. Of two opposite
 * shifts of a home atom only one is made, so a pair across the edge of the box is met once. */
#pragma once
#include "cpu/atoms.h"
#include "cpu/threads.h"

enum { MAX_LANES = 16 };

/* Cartesian fixed point, which wraps around. A difference of neighbours is exact, wherever in the box they are. */
typedef struct {
    _Alignas(16) uint32_t x;
    uint32_t y, z;
    float charge;
} Point;

/* In box vectors. */
typedef struct {
    int16_t a, b, c;
} Shift;

typedef struct {
    int32_t n; /* without the MAX_LANES of padding, which have no charge and no Lennard-Jones */
    double unit_nm;
    Point *point;
    int32_t *lj_type;
    int32_t *slot;
    Vec3 *place_nm; /* at the last search */
    Shift *shift;
    int32_t *copy_start; /* of each paired slot and of one more */
    size_t capacity;
} Images;

void images_create(Images *images, const Setup *setup);
void images_destroy(Images *images);

/* After a sort: finds the images that may lie within `reach_nm` of a home atom. */
void images_select(Images *images, const Setup *setup, const Atoms *atoms, Box box, double reach_nm);

/* Brings the points of these paired slots, and of their copies, up to date. */
void images_move(Images *images, const Atoms *atoms, Box box, Range slots);
