/* The kinds of bonded term. */
#pragma once
#include "base/vector.h"

/* Each has an energy term of its own; a 1-4 pair has two. */
typedef enum {
    TERM_BOND,
    TERM_ANGLE,
    TERM_UREY_BRADLEY,
    TERM_PROPER,
    TERM_RYCKAERT_BELLEMANS,
    TERM_IMPROPER,
    TERM_PERIODIC_IMPROPER,
    TERM_CMAP,
    TERM_PAIR,
    N_TERM_KINDS
} TermKind;

enum { MAX_TERM_ATOMS = 5 };

FORMULA int term_arity(TermKind kind)
{
    return kind == TERM_BOND || kind == TERM_PAIR            ? 2
           : kind == TERM_ANGLE || kind == TERM_UREY_BRADLEY ? 3
           : kind == TERM_CMAP                               ? 5
                                                             : 4;
}
