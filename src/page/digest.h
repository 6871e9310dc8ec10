/* All that the page knows of a run. */
#pragma once
#include "page/course.h"
#include "page/estimate.h"
#include "page/numerals.h"

/* Of one term, after equilibration. */
typedef struct {
    double mean, rms; /* of all samples */
    Estimate fit;
} Summary;

typedef struct {
    Sources sources;
    Conditions conditions;
    Course course;
    double now_s;
    int first_kept_bin;
    bool is_cut_by_user;
    double kept_from_ps, kept_ps;
    Summary *summaries; /* of each traced term; NULL without frames */
    int conserved;      /* the term that should not drift, or NO_TERM */
    Estimate drift;     /* of that term, over the whole run, in kJ/mol and ps */
    Findings findings;
} Digest;

/* Leaves the judging to be done. On failure, it is still to be destroyed. */
Status digest_create(Digest *digest, PageRequest request, double now_s, Error *err);
void digest_destroy(Digest *digest);

/* NO_TERM if the run has no such term, or no frames. */
int digest_term(const Digest *digest, const char *name);
/* Of the mean of two terms, which may be the same. */
Summary digest_summary(const Digest *digest, int term, int other);

static inline bool has_trusted_error(const Summary *summary)
{
    return summary->fit.n_independent >= LEAST_INDEPENDENT;
}

/* "299.8 ± 0.4", with a * if the error is not to be trusted; or the mean alone if it has no error. */
Phrase mean_phrase(const Summary *summary);
