/* Orders the atoms of dihedrals as Amber's LEaP does, for force fields that define _FF_AMBER_LEAP_ATOM_REORDERING.
 * The order decides the angle of an improper, and so its energy. */
#pragma once
#include "io/top_force_field.h"

/* The first improper of each type, in all the molecule types read so far. Zeroed at the start. */
typedef struct {
    Dictionary types, atoms;
} LeapHistory;

void leap_reorder(LeapHistory *history, const ForceField *force_field, TermKind kind, TypeMatch match,
                  int32_t atoms[4]);
void leap_history_destroy(LeapHistory *history);
