/* A few sums by which a system is known again. They bear the rounding of a .tpr file, and any order of the terms. */
#pragma once
#include "model/system.h"

typedef enum { MARK_MASSES, MARK_CHARGES, MARK_LENNARD_JONES, MARK_BONDED, N_SYSTEM_MARKS } SystemMark;

typedef struct {
    bool from_tpr;
    double sum[N_SYSTEM_MARKS];
} SystemMarks;

/* They cover both states. The pull groups count with the masses; restraints and pull coordinates do not count. */
SystemMarks system_marks(const System *system, bool from_tpr);
/* In what two systems of n_atoms differ, such as "charges", or NULL. */
const char *system_marks_differ(const SystemMarks *a, const SystemMarks *b, int32_t n_atoms);
