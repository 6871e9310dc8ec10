/* The .gro format: names, positions, velocities and the box, in fixed columns. */
#pragma once
#include "base/error.h"
#include "model/system.h"
#include "physics/position.h"

#include <stdio.h>

enum { GRO_NAME_LENGTH = 5, GRO_FIRST_ATOM_LINE = 3 };

typedef struct {
    int32_t n_atoms;
    char (*atom_names)[GRO_NAME_LENGTH + 1];
    Position *position;
    Vec3 *velocity; /* zero if the file has none */
    bool has_velocities;
    Box box;
    Origin box_origin;
} Gro;

/* Reads the first frame. On failure, `gro` is still to be destroyed. */
Status gro_read(Gro *gro, const char *path, Error *err);
void gro_destroy(Gro *gro);

/* `x_nm` has three values an atom; `v` may be NULL. The caller opens, closes and tests the stream (ferror, fclose). */
void gro_write(FILE *file, const System *system, Box box, const double *x_nm, const Vec3 *v);
