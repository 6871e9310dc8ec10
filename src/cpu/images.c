/* Chooses the periodic images, and keeps their points up to date. */
#include "cpu/images.h"

#include "base/memory.h"

#include <stdlib.h>

/* Differences of points then span 16 list radii each way, in steps of about 1e-8 nm. */
static const double units_per_list_radius = 1 << 27;

void images_create(Images *images, const Setup *setup)
{
    *images = (Images){.unit_nm = setup->list.outer_nm / units_per_list_radius,
                       .copy_start = NEW(int32_t, setup->system->n_atoms + 1)};
}

void images_destroy(Images *images)
{
    free(images->point);
    free(images->lj_type);
    free(images->slot);
    free(images->place_nm);
    free(images->shift);
    free(images->copy_start);
}

static void make_room(Images *images, size_t needed)
{
    if (needed <= images->capacity)
        return;
    size_t capacity[] = {images->capacity, images->capacity, images->capacity, images->capacity};
    RESERVE(images->point, capacity[0], needed);
    RESERVE(images->lj_type, capacity[1], needed);
    RESERVE(images->slot, capacity[2], needed);
    RESERVE(images->place_nm, capacity[3], needed);
    RESERVE(images->shift, images->capacity, needed);
}

static void add_image(Images *images, int32_t slot, Shift shift, Vec3 place_nm)
{
    make_room(images, (size_t)images->n + 1);
    images->slot[images->n] = slot;
    images->shift[images->n] = shift;
    images->place_nm[images->n++] = place_nm;
}

/* The multiples of a period that take x into [low, high]. */
static Range multiples_within(double x, double per_period, double low, double high)
{
    /* ceil and floor are slow without SSE4, which this file may not assume. */
    const double from = (low - x) * per_period, to = (high - x) * per_period;
    return (Range){(int32_t)from + (from > (int32_t)from), (int32_t)to + (to >= (int32_t)to)};
}

static void add_copies(Images *images, const Atoms *atoms, int32_t slot, Box box, Box inverse, Bounds wanted)
{
    const Vec3 p = atoms->place_nm[slot];
    const Range cs = multiples_within(p.z, inverse.cz, wanted.low.z, wanted.high.z);
    for (int c = cs.begin; c < cs.end; c++) {
        const Range bs = multiples_within(p.y + c * box.cy, inverse.by, wanted.low.y, wanted.high.y);
        for (int b = bs.begin; b < bs.end; b++) {
            const double x = p.x + c * box.cx + b * box.bx, y = p.y + c * box.cy + b * box.by, z = p.z + c * box.cz;
            const Range as = multiples_within(x, inverse.ax, wanted.low.x, wanted.high.x);
            for (int a = as.begin; a < as.end; a++) {
                const int sign = a != 0 ? a : b != 0 ? b : c;
                if (sign > 0 || (sign < 0 && slot >= atoms->n_home))
                    add_image(images, slot, (Shift){(int16_t)a, (int16_t)b, (int16_t)c},
                              vec3((float)(x + a * box.ax), (float)y, (float)z));
            }
        }
    }
}

void images_select(Images *images, const Setup *setup, const Atoms *atoms, Box box, double reach_nm)
{
    const Bounds home = bounds_of(atoms->place_nm, atoms->n_home);
    const Vec3 reach = vec3((float)reach_nm, (float)reach_nm, (float)reach_nm);
    const Bounds wanted = {vec_sub(home.low, reach), vec_add(home.high, reach)};
    const Box inverse = box_inverse(box);

    images->n = 0;
    for (int32_t slot = 0; slot < atoms->n; slot++)
        add_image(images, slot, (Shift){0}, atoms->place_nm[slot < atoms->n_paired ? slot : 0]);
    for (int32_t slot = 0; slot < atoms->n_paired; slot++) {
        images->copy_start[slot] = images->n;
        add_copies(images, atoms, slot, box, inverse, wanted);
    }
    images->copy_start[atoms->n_paired] = images->n;

    make_room(images, (size_t)images->n + MAX_LANES);
    for (int32_t i = 0; i < images->n; i++)
        images->lj_type[i] = setup->system->lj_type[atoms->id[images->slot[i]]];
    for (int32_t i = images->n; i < images->n + MAX_LANES; i++) {
        images->point[i] = (Point){0};
        images->lj_type[i] = setup->system->n_lj_types;
    }
}

static Point point_at(Box unit, Anchor anchor, float charge)
{
    double x[3];
    anchor_to_cartesian(unit, anchor, x);
    return (Point){(uint32_t)(int64_t)x[0], (uint32_t)(int64_t)x[1], (uint32_t)(int64_t)x[2], charge};
}

void images_move(Images *images, const Atoms *atoms, Box box, Range slots)
{
    const Box unit = box_scaled(box, 1.0 / (UNITS_PER_BOX * images->unit_nm));
    const int64_t whole = (int64_t)UNITS_PER_BOX;
    const Point a = point_at(unit, (Anchor){whole, 0, 0}, 0), b = point_at(unit, (Anchor){0, whole, 0}, 0),
                c = point_at(unit, (Anchor){0, 0, whole}, 0);
    Point *points = images->point;
    for (int32_t slot = slots.begin; slot < slots.end; slot++)
        points[slot] = point_at(unit, anchor_near(atoms->anchor[slot], atoms->position[slot]), atoms->charge[slot]);
    for (int32_t i = images->copy_start[slots.begin], end = images->copy_start[slots.end]; i < end; i++) {
        const Point p = points[images->slot[i]];
        const uint32_t na = (uint32_t)images->shift[i].a, nb = (uint32_t)images->shift[i].b,
                       nc = (uint32_t)images->shift[i].c;
        points[i] = (Point){p.x + na * a.x + nb * b.x + nc * c.x, p.y + nb * b.y + nc * c.y, p.z + nc * c.z, p.charge};
    }
}
