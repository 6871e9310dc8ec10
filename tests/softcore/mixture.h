/* A fluid in which atoms vanish, appear and change in every way. */
#pragma once
#include "tests/support/model.h"

typedef struct {
    Box box;
    double perturbed_share;
    bool has_water, has_overlaps;
    bool has_twins;          /* excluded atoms at one place */
    bool has_far_exclusions; /* beyond the cut-off */
} Recipe;

/* The path has a few states, and the run is in one between the ends. */
Model *mixture_create(Recipe recipe);
