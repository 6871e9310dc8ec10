/* Small systems, each with one kind of interaction. In a triclinic box, one molecule lies across each face, one across
 * the corner, and one in the middle, where domains meet. */
#pragma once
#include "tests/support/probe.h"

typedef struct {
    const char *name;
    Model *model;
    double h_nm; /* for finite differences: short where the energy is rough, long where it is large */
} Scene;

size_t n_scenes(void);
Scene scene_create(size_t index);

/* Sets probe->state to `start`, changed by the amount x. */
typedef void Change(Probe *probe, const State *start, const void *how, double x);

/* The derivative of the potential energy by x at 0, to fourth order in h. Leaves probe->state as it was. */
double energy_slope(Probe *probe, Change *change, const void *how, double h);
