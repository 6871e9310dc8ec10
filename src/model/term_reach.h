/* How far the bonded terms reach. */
#pragma once
#include "base/error.h"
#include "model/state.h"
#include "model/term_states.h"

/* Sets how far an atom of a term of this kind may come from the term's first. Refuses a bond that cannot reach its
 * length in this box, or that starts beyond its limit. */
Status find_term_reach(const TermSource *source, const State *state, TermKind kind, double *reach_nm, Error *err);
