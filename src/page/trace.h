/* A run's energies against time, in bounded memory: the frames go into bins, which merge in pairs as the run grows. */
#pragma once
#include "io/edr_reader.h"

#include <stddef.h>

enum { MAX_BINS = 2048, MAX_TRACED_TERMS = 256, NO_TERM = -1 };

typedef struct {
    double time_ps; /* the mean of its frames' */
    double first_ps;
    double n_frames, n_samples;
} Bin;

/* One term in one bin. */
typedef struct {
    double value, least, most; /* the mean and the range of the frames' values */
    double mean, squares;      /* of all samples, also those between frames: the sum of squared deviations */
} Cell;

typedef struct {
    EdrTerm label;
    int column; /* in the file */
    double first, last;
} TracedTerm;

/* A zeroed one is empty. */
typedef struct {
    int n_terms, n_terms_in_file;
    TracedTerm *terms;
    bool counts_frames; /* for a rerun, whose times need not rise: the time of a frame is its number */
    int n_bins;
    Bin *bins;
    Cell *cells; /* those of a bin lie together */
    double frames_a_bin, n_frames, n_frames_out_of_order;
    double first_ps, last_ps, first_step, last_step;
    const char *not_finite; /* the term at which the trace ended, or NULL */
    double not_finite_ps;
} Trace;

/* Adds the frames up to `last_step`. Returns false, and adds nothing, if the file has other terms than the trace. */
bool trace_add_file(Trace *trace, EdrReader *reader, int64_t last_step);
void trace_destroy(Trace *trace);

/* Or NO_TERM. */
int trace_find(const Trace *trace, const char *name);

static inline const Cell *trace_cell(const Trace *trace, int bin, int term)
{
    return &trace->cells[(size_t)bin * (size_t)trace->n_terms + (size_t)term];
}

/* One term over the bins from `first` up to `end`, which are not none. */
Cell trace_merged(const Trace *trace, int term, int first, int end, Bin *merged);
