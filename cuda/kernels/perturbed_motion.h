/* The kernels of the masses and constraints that differ between states A and B. */
#pragma once
#include "chains.h"
#include "lambda.h"
#include "physics/changing_mass.h"
#include "physics/dial.h"

typedef struct {
    size_t n;
    const Dial *dials;
    DialledTables tables;
    const LambdaPath *path;
    const LambdasNow *now;
} DialArgs;

EXPORTED const Kernel turn_dials_kernel; /* a thread for each */

typedef struct {
    int32_t n_home;
    const int32_t *slot_of_id;
    Slots slots;
    Stripes sums; /* of LambdaSums */

    size_t n_masses;
    const ChangingMass *masses;

    Drive drive;
    const Geometry *geometry;
    const ChainSpan *spans; /* these: of PerturbedMotionPlan.gauged */
    const int32_t *ids;
    const float *change_nm;
    Chain gauged;
} MotionSlopeArgs;

EXPORTED const Kernel kinetic_slope_kernel; /* a thread for each mass */
EXPORTED const Kernel length_slope_kernel;  /* a block for each span */
