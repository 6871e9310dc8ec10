/* Systems that are hard to split, and the grids to split them on. */
#pragma once
#include "tests/support/model.h"

typedef enum {
    SKEWED_BOX,    /* every angle as far from 90 degrees as is legal */
    SMALLEST_BOX,  /* just over two cut-offs, so that a domain is much thinner than its halo */
    LONG_BONDS,    /* longer than the list, and across more than one domain */
    EMPTY_DOMAINS, /* a droplet off centre in a vacuum */
    WIDE_BOX,      /* two domains are wide enough to share their work by face */
    N_SCENES
} Scene;

extern const char *const scene_names[N_SCENES];

/* Water around chains with constraints and with bonded terms of two to five atoms. */
Model *scene_create(Scene scene);

/* Steps through every grid with one cell for each rank. Start with zeros. */
bool next_grid(int cells[3], int n_ranks);
