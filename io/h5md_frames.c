/* Reads H5MD trajectories that are laid out as tarn's are. Series with different intervals are merged by their steps.
 */
#include "base/memory.h"
#include "io/frame_source.h"
#include "io/h5md_chunk.h"
#include "io/h5md_file.h"

#include <stdlib.h>
#include <string.h>

enum { RANK = 3, BOX = N_SERIES, N_ELEMENTS, DEFLATE_BEST_RATIO = 1032, INDEX_CACHE_BYTES = 128 << 10 };

/* Small rows, which are read ahead since a call of the library costs as much as a thousand numbers. */
enum { ROWS_AHEAD = 128 };
typedef struct {
    hsize_t end; /* of the rows that are held */
    union {
        int64_t step[ROWS_AHEAD];
        double time_ps[ROWS_AHEAD], box[ROWS_AHEAD][3][3];
    };
} RowsAhead;

/* One that the file lacks has no rows. */
typedef struct {
    hid_t value, step, time;
    hsize_t n_values, n_steps, n_times, next_row; /* the counts differ if the writer was killed */
    hsize_t n_vectors, chunk[RANK];               /* the latter is 0 for a dataset in one piece */
    ColumnReader *columns;                        /* or NULL */
    RowsAhead steps, times;
} Element;

typedef struct {
    H5File file;
    Element elements[N_ELEMENTS];
    hsize_t n_atoms;
    double precision_per_nm;
    RowsAhead boxes;
} H5mdFrames;

static Status not_readable(const FrameSource *source, const char *part, const char *fault, Error *err)
{
    error_cause(err, (Origin){source->path, 0}, "%s %s", part, fault);
    error_cure(err, "use another copy; if another program wrote the file, let that write a .trr file");
    return BAD_INPUT;
}

static bool has_unit(hid_t dataset, const char *unit)
{
    const hid_t attribute = H5Aopen(dataset, "unit", H5P_DEFAULT);
    const hid_t type = H5Aget_type(attribute), space = H5Aget_space(attribute);
    char fixed[64] = "", *variable = NULL;
    if (H5Tget_class(type) == H5T_STRING && H5Sget_simple_extent_npoints(space) == 1) {
        if (H5Tis_variable_str(type) > 0)
            H5Aread(attribute, type, (void *)&variable);
        else if (H5Tget_size(type) < sizeof fixed)
            H5Aread(attribute, type, fixed);
    }
    const bool has = strcmp(variable ? variable : fixed, unit) == 0;
    H5free_memory(variable);
    H5Sclose(space);
    H5Tclose(type);
    H5Aclose(attribute);
    return has;
}

static bool get_shape(hid_t dataset, int rank, hsize_t *shape)
{
    const hid_t space = H5Dget_space(dataset);
    const bool fits = H5Sget_simple_extent_ndims(space) == rank && H5Sget_simple_extent_dims(space, shape, NULL) >= 0;
    H5Sclose(space);
    return fits;
}

static Status open_element(FrameSource *source, const char *path, const char *unit, Element *e, Error *err)
{
    const H5mdFrames *h = source->own;
    if (H5Lexists(h->file.id, path, H5P_DEFAULT) <= 0)
        return OK;
    const hid_t group = H5Gopen2(h->file.id, path, H5P_DEFAULT);
    e->value = H5Dopen2(group, "value", H5P_DEFAULT);
    e->step = H5Dopen2(group, "step", H5P_DEFAULT);
    e->time = H5Dopen2(group, "time", H5P_DEFAULT);
    hsize_t shape[RANK];
    if (!get_shape(e->value, RANK, shape) || shape[2] != 3 || !get_shape(e->step, 1, &e->n_steps) ||
        !get_shape(e->time, 1, &e->n_times))
        return not_readable(source, path, "is not a series of vectors with a step and a time for each frame", err);
    if (!has_unit(e->value, unit) || !has_unit(e->time, "ps"))
        return not_readable(source, path, "is not in GROMACS's units (nm, ps and kJ mol-1)", err);
    e->n_values = shape[0];
    e->n_vectors = shape[1];
    const hid_t creation = H5Dget_create_plist(e->value);
    H5Pget_chunk(creation, RANK, e->chunk);
    H5Pclose(creation);
    return OK;
}

static Status open_series(FrameSource *source, Series s, Error *err)
{
    H5mdFrames *h = source->own;
    Element *e = &h->elements[s];
    const char *const groups[] = {H5MD_PARTICLES, H5MD_OTHER_SERIES};
    char path[64];
    for (size_t g = 0; g < COUNT(groups) && !e->value; g++) {
        snprintf(path, sizeof path, "%s/%s", groups[g], h5md_labels[s].name);
        TRY(open_element(source, path, h5md_labels[s].unit, e, err));
    }
    if (!e->value)
        return OK;
    const hsize_t room = (hsize_t)source->in.size / (3 * sizeof(float)) * DEFLATE_BEST_RATIO;
    if (e->n_vectors < 1 || e->n_vectors > MIN(room, INT32_MAX) || (h->n_atoms && e->n_vectors != h->n_atoms))
        return not_readable(source, path, "has a count of atoms that does not agree with the rest of the file", err);
    h->n_atoms = e->n_vectors;
    e->columns = column_reader_create(fileno(source->in.stream), e->value, e->n_vectors);
    return OK;
}

static double stored_precision(hid_t positions)
{
    const hid_t attribute = H5Aopen(positions, H5MD_PRECISION, H5P_DEFAULT), space = H5Aget_space(attribute);
    double per_nm = 0.0;
    if (H5Sget_simple_extent_npoints(space) == 1)
        H5Aread(attribute, H5T_NATIVE_DOUBLE, &per_nm);
    H5Sclose(space);
    H5Aclose(attribute);
    return isfinite(per_nm) && per_nm > 0.0 ? per_nm : 0.0;
}

/* Left alone, the cache of the chunks' index grows by about a kilobyte a frame, and no entry is read twice. */
static void limit_index_cache(hid_t access)
{
    H5AC_cache_config_t cache = {.version = H5AC__CURR_CACHE_CONFIG_VERSION};
    H5Pget_mdc_config(access, &cache);
    cache.set_initial_size = true;
    cache.initial_size = cache.min_size = cache.max_size = INDEX_CACHE_BYTES;
    H5Pset_mdc_config(access, &cache);
}

static Status open_file(FrameSource *source, Error *err)
{
    H5mdFrames *h = source->own = NEW(H5mdFrames, 1);
    h5_begin_calls();
    const hid_t access = h5_access(&h->file);
    limit_index_cache(access);
    h->file.id = H5Fopen(source->path, H5F_ACC_RDONLY, access);
    H5Pclose(access);
    if (h->file.id < 0)
        return not_readable(source, "the file", "is cut short, damaged or not HDF5", err);
    for (Series s = 0; s < N_SERIES; s++)
        TRY(open_series(source, s, err));
    if (h->n_atoms == 0)
        return not_readable(source, H5MD_PARTICLES, "holds no positions, velocities or forces", err);
    Element *box = &h->elements[BOX];
    TRY(open_element(source, H5MD_PARTICLES "/box/edges", "nm", box, err));
    if (box->value && box->n_vectors != 3)
        return not_readable(source, H5MD_PARTICLES "/box/edges", "does not hold three vectors", err);
    h->precision_per_nm = stored_precision(h->elements[SERIES_POSITION].value);
    return OK;
}

/* Here and below, one thread at a time: see h5md_skeleton.c. */
static Status h5md_open(FrameSource *source, Error *err)
{
    Status status;
#pragma omp critical(hdf5)
    status = open_file(source, err);
    return status;
}

static void h5md_close(FrameSource *source)
{
    H5mdFrames *h = source->own;
    if (!h)
        return;
#pragma omp critical(hdf5)
    {
        h5_begin_calls();
        H5Fclose(h->file.id);
    }
    for (Series s = 0; s < N_SERIES; s++)
        column_reader_destroy(h->elements[s].columns);
    free(h);
}

static void read_block(H5mdFrames *h, hid_t dataset, const hsize_t *start, const hsize_t *shape, hid_t type, void *data)
{
    const hid_t in_file = H5Dget_space(dataset);
    const hid_t in_memory = H5Screate_simple(H5Sget_simple_extent_ndims(in_file), shape, NULL);
    h5_checked(&h->file, H5Sselect_hyperslab(in_file, H5S_SELECT_SET, start, NULL, shape, NULL));
    h5_checked(&h->file, H5Dread(dataset, type, in_memory, in_file, H5P_DEFAULT, data));
    H5Sclose(in_memory);
    H5Sclose(in_file);
}

/* Returns the row's place in `ahead`. Rows are asked for in their order, and hold a scalar or a box. */
static size_t read_ahead(H5mdFrames *h, hid_t dataset, hsize_t row, hsize_t n_rows, hid_t type, RowsAhead *ahead)
{
    if (row >= ahead->end) {
        const hsize_t first = row - row % ROWS_AHEAD;
        ahead->end = MIN(first + ROWS_AHEAD, n_rows);
        read_block(h, dataset, (const hsize_t[]){first, 0, 0}, (const hsize_t[]){ahead->end - first, 3, 3}, type,
                   ahead->box);
    }
    return row % ROWS_AHEAD;
}

static void read_vectors(H5mdFrames *h, const Element *e, hsize_t row, double *values)
{
    const hsize_t n = e->n_vectors;
    if (!e->columns || !columns_read(e->columns, (int64_t)row, values))
        read_block(h, e->value, (const hsize_t[]){row, 0, 0}, (const hsize_t[]){1, n, 3}, H5T_NATIVE_DOUBLE, values);
}

/* A row whose last chunk was never written would read as zeros. */
static bool next_row_is_whole(const Element *e)
{
    if (e->next_row >= e->n_values || e->next_row >= e->n_times)
        return false;
    if (e->chunk[0] == 0 || e->next_row % e->chunk[0] > 0) /* the latter shares the chunks of the row before */
        return true;
    if (e->columns && columns_are_stored(e->columns, (int64_t)e->next_row))
        return true;
    hsize_t corner[RANK] = {e->next_row, e->n_vectors - 1, 2}, bytes = 0;
    for (int d = 0; d < RANK; d++)
        corner[d] -= corner[d] % e->chunk[d];
    return H5Dget_chunk_storage_size(e->value, corner, &bytes) >= 0 && bytes > 0;
}

/* Marks the elements whose next row has the earliest step of any series. False if no series has another row. */
static bool find_due(H5mdFrames *h, int64_t *step, bool due[N_ELEMENTS])
{
    int64_t steps[N_ELEMENTS] = {0};
    bool any = false;
    for (int k = 0; k < N_ELEMENTS; k++) {
        Element *e = &h->elements[k];
        due[k] = e->next_row < e->n_steps;
        if (!due[k])
            continue;
        const size_t at = read_ahead(h, e->step, e->next_row, e->n_steps, H5T_NATIVE_INT64, &e->steps);
        steps[k] = e->steps.step[at];
        if (k != BOX && (!any || steps[k] < *step))
            *step = steps[k];
        any |= k != BOX;
    }
    for (int k = 0; k < N_ELEMENTS; k++)
        due[k] &= steps[k] == *step;
    return any;
}

static FrameExtent next_frame(H5mdFrames *h, FrameHead *head)
{
    bool due[N_ELEMENTS];
    const bool any = find_due(h, &head->frame.step, due);
    for (int k = 0; k < N_ELEMENTS; k++) {
        const Element *e = &h->elements[k];
        if (any ? due[k] && !next_row_is_whole(e) : MAX(e->n_values, e->n_times) > e->n_steps)
            return FRAME_CUT_SHORT;
    }
    if (!any)
        return NO_MORE_FRAMES;
    for (int k = 0; k < N_ELEMENTS; k++) {
        if (!due[k])
            continue;
        Element *e = &h->elements[k];
        if (k == BOX) {
            const size_t at = read_ahead(h, e->value, e->next_row, e->n_values, H5T_NATIVE_DOUBLE, &h->boxes);
            memcpy(head->frame.box, h->boxes.box[at], sizeof head->frame.box);
        } else {
            const size_t at = read_ahead(h, e->time, e->next_row, e->n_times, H5T_NATIVE_DOUBLE, &e->times);
            head->frame.time_ps = e->times.time_ps[at];
            head->has[k] = true;
            head->place[k] = (int64_t)e->next_row;
        }
        e->next_row++;
    }
    return FRAME_WHOLE;
}

static Status end_calls(const FrameSource *source, const FrameHead *head, Error *err)
{
    const H5mdFrames *h = source->own;
    return h->file.failed ? frame_damaged(source, head, "HDF5 cannot read it", err) : OK;
}

static Status h5md_scan(FrameSource *source, FrameHead *head, Error *err)
{
    H5mdFrames *h = source->own;
    head->frame.n_atoms = (int32_t)h->n_atoms;
    head->frame.precision_per_nm = h->precision_per_nm;
#pragma omp critical(hdf5)
    {
        h5_begin_calls();
        head->extent = next_frame(h, head);
    }
    return end_calls(source, head, err);
}

static Status h5md_load(FrameSource *source, const FrameHead *head, Series series, double *values, Error *err)
{
    H5mdFrames *h = source->own;
#pragma omp critical(hdf5)
    {
        h5_begin_calls();
        read_vectors(h, &h->elements[series], (hsize_t)head->place[series], values);
    }
    return end_calls(source, head, err);
}

const FrameFormat h5md_frames = {.open = h5md_open, .scan = h5md_scan, .load = h5md_load, .close = h5md_close};
