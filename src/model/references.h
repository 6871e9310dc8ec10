/* The places that position restraints hold atoms to, and how they follow the box. */
#pragma once
#include "model/params.h"
#include "model/system.h"

typedef struct {
    const System *system;
    const Params *params;
    double (*place_nm)[3];
    double centre_nm[MAX_GROUPS + 1][3]; /* of each drift group, and of the atoms in none */
} References;

void references_init(References *references, const System *system, const Params *params);
void references_init_b(References *references, const System *system, const Params *params); /* of state B */

/* The anchor is in fractions of the box, and not wrapped (physics/restraint.h). */
void reference_values(const References *references, int32_t atom, double anchor[3], double offset_nm[3]);
