/* The pull code, as the input states it. */
#pragma once
#include "physics/pull_coordinate.h"

#include <stdbool.h>

enum { MAX_PULL_GROUPS = 1024, MAX_PULL_COORDINATES = 1024 };
enum { NO_PBC_ATOM = -1 };
#define NO_START_VALUE INFINITY

/* A block of steps holds at most this many that are sampled. */
enum { MAX_PULL_ROWS = 128 };

typedef struct {
    int32_t n_atoms, *atoms;
    double *weights;  /* or NULL */
    int32_t pbc_atom; /* as a .tpr has it; in a group of several atoms, NO_PBC_ATOM asks for cosine weighting */
    bool names_pbc_atom;
} PullGroup;

typedef struct {
    int n_groups, n_coordinates; /* group 0 has no atoms */
    PullGroup *groups;
    PullCoordinate *coordinates;
    bool *counts_from_start; /* of each coordinate: the first state's value is still to be added to its reference */
    double *start_values;    /* NULL until then; what was added to each, in nm or degrees, or NO_START_VALUE */
    double cylinder_nm, constraint_tolerance;
    bool follows_centres; /* pull-pbc-ref-prev-step-com */

    int64_t nstxout, nstfout;
    bool prints_centres, prints_references, prints_components, averages_values, averages_forces;
} Pull;

/* Accepts NULL. */
void pull_destroy(Pull *pull);

/* Back ends keep a row of PullSample for each step that is a multiple of this; 0 is none. Accepts NULL. */
int64_t pull_sample_interval(const Pull *pull);
