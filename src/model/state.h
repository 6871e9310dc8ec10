/* What changes during a run, for all atoms, in the user's order. */
#pragma once
#include "physics/coupling.h"

typedef struct {
    int64_t step;
    Globals globals;
    Position *position; /* at this step */
    Vec3 *velocity;     /* half a step earlier, nm/ps */
    /* With Pull.follows_centres, each pull group's centre at the last step; NULL takes them from the atoms. */
    double (*pull_centres_nm)[3];
} State;
