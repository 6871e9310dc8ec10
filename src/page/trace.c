/* A run's energies against time. */
#include "page/trace.h"
#include "base/memory.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

int trace_find(const Trace *trace, const char *name)
{
    for (int t = 0; t < trace->n_terms; t++)
        if (strcmp(trace->terms[t].label.name, name) == 0)
            return t;
    return NO_TERM;
}

/* What joining two bins does to each of their cells (Chan, Golub and LeVeque 1979). */
typedef struct {
    double frame_share, sample_share, cross_weight;
} Joint;

static Joint join_bins(Bin *bin, Bin later)
{
    const double n_samples = bin->n_samples + later.n_samples;
    const Joint joint = {later.n_frames / (bin->n_frames + later.n_frames), later.n_samples / n_samples,
                         bin->n_samples * later.n_samples / n_samples};
    bin->time_ps += joint.frame_share * (later.time_ps - bin->time_ps);
    bin->n_frames += later.n_frames;
    bin->n_samples = n_samples;
    return joint;
}

static inline void join_cells(Cell *cell, Cell later, Joint joint)
{
    const double change = later.mean - cell->mean;
    cell->value += joint.frame_share * (later.value - cell->value);
    cell->least = MIN(cell->least, later.least);
    cell->most = MAX(cell->most, later.most);
    cell->mean += joint.sample_share * change;
    cell->squares += later.squares + joint.cross_weight * change * change;
}

Cell trace_merged(const Trace *trace, int term, int first, int end, Bin *merged)
{
    Cell cell = *trace_cell(trace, first, term);
    *merged = trace->bins[first];
    for (int b = first + 1; b < end; b++)
        join_cells(&cell, *trace_cell(trace, b, term), join_bins(merged, trace->bins[b]));
    return cell;
}

static void halve(Trace *trace)
{
    for (int b = 0; b < MAX_BINS / 2; b++) {
        Bin merged;
        for (int t = 0; t < trace->n_terms; t++)
            trace->cells[b * trace->n_terms + t] = trace_merged(trace, t, 2 * b, 2 * b + 2, &merged);
        trace->bins[b] = merged;
    }
    trace->n_bins = MAX_BINS / 2;
    trace->frames_a_bin *= 2.0;
}

/* GROMACS leaves the sums of some terms at zero, and sums may overflow where values do not. */
static inline Cell cell_of(const EdrFrame *frame, int column, double per_sample)
{
    const double *numbers = frame->numbers + (frame->n_summed > 0 ? 3 * column : column);
    Cell cell = {numbers[0], numbers[0], numbers[0], numbers[0], 0.0};
    if (frame->n_summed > 0 && numbers[2] != 0.0 && fabs(numbers[2]) < FLT_MAX && fabs(numbers[1]) < FLT_MAX) {
        cell.mean = numbers[2] * per_sample;
        cell.squares = fabs(numbers[1]);
    }
    return cell;
}

static bool is_finite(Trace *trace, const EdrFrame *frame)
{
    const int stride = frame->n_summed > 0 ? 3 : 1;
    for (int t = 0; t < trace->n_terms; t++)
        if (!(fabs(frame->numbers[stride * trace->terms[t].column]) <= FLT_MAX)) {
            trace->not_finite = trace->terms[t].label.name;
            trace->not_finite_ps = frame->time_ps;
            return false;
        }
    return true;
}

static void add_frame(Trace *trace, const EdrFrame *frame, double time_ps)
{
    const Bin own = {time_ps, time_ps, 1.0, MAX(frame->n_summed, 1)};
    const bool opens_bin = trace->n_bins == 0 || trace->bins[trace->n_bins - 1].n_frames == trace->frames_a_bin;
    if (opens_bin && trace->n_bins == MAX_BINS)
        halve(trace);
    Joint joint = {0};
    if (opens_bin)
        trace->bins[trace->n_bins++] = own;
    else
        joint = join_bins(&trace->bins[trace->n_bins - 1], own);
    Cell *cells = trace->cells + (size_t)(trace->n_bins - 1) * (size_t)trace->n_terms;
    const double per_sample = 1.0 / own.n_samples;
    for (int t = 0; t < trace->n_terms; t++) {
        const Cell cell = cell_of(frame, trace->terms[t].column, per_sample);
        if (opens_bin)
            cells[t] = cell;
        else
            join_cells(&cells[t], cell, joint);
        trace->terms[t].last = cell.value;
    }
    if (trace->n_frames++ == 0.0) {
        trace->first_ps = time_ps;
        trace->first_step = (double)frame->step;
        for (int t = 0; t < trace->n_terms; t++)
            trace->terms[t].first = trace->terms[t].last;
    }
    trace->last_ps = time_ps;
    trace->last_step = (double)frame->step;
}

static bool is_of_group_pair(const char *name)
{
    return strchr(name, ':') && strncmp(name, "T-", 2) != 0;
}

/* The energies between groups, of which there may be thousands, are the first to go. */
static void choose_terms(Trace *trace, const EdrReader *reader)
{
    int room_for_pairs = MAX_TRACED_TERMS;
    for (int c = 0; c < reader->n_terms; c++)
        room_for_pairs -= !is_of_group_pair(reader->terms[c].name);
    trace->n_terms_in_file = reader->n_terms;
    trace->terms = NEW(TracedTerm, MAX_TRACED_TERMS);
    for (int c = 0; c < reader->n_terms && trace->n_terms < MAX_TRACED_TERMS; c++) {
        const EdrTerm *term = &reader->terms[c];
        if (!is_of_group_pair(term->name) || room_for_pairs-- > 0)
            trace->terms[trace->n_terms++] =
                (TracedTerm){{copy_string(term->name), copy_string(term->unit)}, .column = c};
    }
    trace->counts_frames = trace_find(trace, "Pressure") == NO_TERM && trace_find(trace, "Temperature") == NO_TERM;
    trace->bins = NEW(Bin, MAX_BINS);
    trace->cells = NEW(Cell, MAX_BINS * trace->n_terms);
    trace->frames_a_bin = 1.0;
}

static bool has_same_terms(const Trace *trace, const EdrReader *reader)
{
    bool same = reader->n_terms == trace->n_terms_in_file;
    for (int t = 0; same && t < trace->n_terms; t++)
        same = strcmp(trace->terms[t].label.name, reader->terms[trace->terms[t].column].name) == 0;
    return same;
}

/* A part of a run begins with the frame that ended the part before. */
bool trace_add_file(Trace *trace, EdrReader *reader, int64_t last_step)
{
    if (reader->n_terms == 0)
        return true;
    if (trace->n_terms == 0)
        choose_terms(trace, reader);
    if (!has_same_terms(trace, reader))
        return false;
    const EdrFrame *frame = &reader->frame;
    while (!trace->not_finite && edr_reader_next(reader) && frame->step <= last_step) {
        const double time_ps = trace->counts_frames ? trace->n_frames : frame->time_ps;
        if (trace->n_frames > 0.0 && time_ps <= trace->last_ps)
            trace->n_frames_out_of_order += time_ps < trace->last_ps;
        else if (is_finite(trace, frame))
            add_frame(trace, frame, time_ps);
    }
    return true;
}

void trace_destroy(Trace *trace)
{
    for (int t = 0; t < trace->n_terms; t++) {
        free(trace->terms[t].label.name);
        free(trace->terms[t].label.unit);
    }
    free(trace->terms);
    free(trace->bins);
    free(trace->cells);
}
