/* A coordinate between the centres of groups of atoms, and what a step shows of it. */
#pragma once
#include "base/vector.h"

typedef enum { PULL_UMBRELLA, PULL_CONSTRAINT, PULL_CONSTANT_FORCE, PULL_FLAT_BOTTOM, PULL_FLAT_BOTTOM_HIGH } PullKind;

typedef enum {
    PULL_DISTANCE,
    PULL_DIRECTION,
    PULL_CYLINDER,
    PULL_DIRECTION_PERIODIC,
    PULL_DIRECTION_RELATIVE,
    PULL_ANGLE,
    PULL_DIHEDRAL,
    PULL_ANGLE_AXIS
} PullGeometry;

enum { MAX_COORDINATE_GROUPS = 6 };

/* In the mdp's units: an angle's reference and rate are in degrees, and its k is per radian. */
typedef struct {
    PullKind kind;
    PullGeometry geometry;
    int n_groups, groups[MAX_COORDINATE_GROUPS]; /* group 0 is the fixed point `origin_nm` */
    bool uses_axis[3];
    double origin_nm[3], vector[3]; /* the latter has length 1, or 0 */
    double reference, rate_per_ps;  /* the former at time 0 */
    double k, k_b;
} PullCoordinate;

/* Angles are in radians. */
typedef struct {
    double value, reference, force;
    double vectors_nm[MAX_COORDINATE_GROUPS / 2][3]; /* from the first group of each pair to the second */
    double centres_nm[MAX_COORDINATE_GROUPS][3];
} PullSample;
