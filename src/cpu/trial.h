/* A move that is made only for the virial of the constraints, or as a rehearsal, and then undone. */
#pragma once
#include "cpu/atoms.h"

typedef struct {
    Position *position;
    Vec3 *velocity;
    Sums *sums; /* of each share */
    size_t position_capacity, velocity_capacity, sums_capacity;
} Trial;

void trial_begin(Trial *trial, const Atoms *atoms, const Sums *sums, int n_shares);
void trial_undo(Trial *trial, Atoms *atoms, Sums *sums, int n_shares); /* all but the virial */
void trial_keep_virial(const Trial *trial, Sums *sums, int n_shares);  /* after the real move */
void trial_destroy(Trial *trial);
