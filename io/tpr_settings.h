/* The run parameters in a .tpr file, turned back into the lines of an .mdp file. */
#pragma once
#include "base/remarks.h"
#include "io/tpr_groups.h"
#include "model/end_state.h"
#include "model/params.h"

/* What the references of position restraints are relative to. */
typedef struct {
    ReferenceScaling scaling;
    size_t n_centres;
    /* In states A and B, as fractions of the box vectors: one for all, or one a drift group. */
    double centres[N_END_STATES][MAX_TPR_GROUPS + 1][3];
    bool has_state_b; /* free-energy is on */
} TprAnchors;

/* Adds the pull groups to `groups`. Returns false if it stopped at a feature that tarn lacks. The last line then turns
 * that feature on. */
bool tpr_read_settings(TprCursor *in, TprGroups *groups, Box box, FILE *mdp, TprAnchors *anchors, Remarks *remarks);
