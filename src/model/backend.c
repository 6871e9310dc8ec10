/* What the back ends have in common. */
#include "model/backend.h"

#include <inttypes.h>

Status check_box_fits(const Setup *setup, Box box, int64_t step, Error *err)
{
    const double cutoff_nm = longest_cutoff_nm(setup->params);
    if (fabs(box.bx) > box.ax || fabs(box.cx) > box.ax || fabs(box.cy) > box.by) {
        error_cause(err, NO_ORIGIN, "by step %" PRId64 " the barostat has sheared the box by a whole box length", step);
        error_cure(err, "a liquid does not resist shear: set the off-diagonal compressibilities to 0");
        return RUN_FAILED;
    }
    const double longest_nm = fmin(box_longest_cutoff(box), box_longest_cutoff(box_reduced(box)));
    if (cutoff_nm < longest_nm)
        return OK;
    error_cause(err, NO_ORIGIN,
                "by step %" PRId64 " the barostat has shrunk the box until the cut-off of %g nm could reach two images "
                "of one atom; the box now allows %.4f nm",
                step, cutoff_nm, longest_nm);
    error_cure(err, "use a larger system, or a shorter cut-off if the force field allows");
    return RUN_FAILED;
}

void report_stages(EngineReport *report, int n_stages, const char *const *names, double *seconds, int64_t *calls)
{
    report->n_stages = 0;
    for (int stage = 0; stage < n_stages; stage++) {
        if (calls[stage] == 0)
            continue;
        report->stages[report->n_stages].name = names[stage];
        report->stages[report->n_stages].seconds = seconds[stage];
        report->stages[report->n_stages++].calls = calls[stage];
        seconds[stage] = 0.0;
        calls[stage] = 0;
    }
}
