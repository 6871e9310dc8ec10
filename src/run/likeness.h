/* What replicas must have in common: the kind of dynamics, and all that makes the energy but for the lambda state. */
#pragma once
#include "io/input.h"
#include "model/system_marks.h"

enum { N_LIKENESSES = 9 };

typedef struct {
    int32_t n_atoms;
    SystemMarks system;
    uint32_t sums[N_LIKENESSES];
} Likeness;

Likeness likeness_of(const Input *input, SystemMarks system);
/* In what, such as "charges"; or NULL. */
const char *likeness_differs(const Likeness *a, const Likeness *b);
