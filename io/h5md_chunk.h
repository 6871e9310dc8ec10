/* Reads a chunk that holds one component of all vectors of a frame, shuffled and deflated.
 *
 * HDF5's own filters allocate, clear and copy each chunk several times, and interleave the components one value at a
 * time. */
#pragma once
#include "io/h5md_file.h"

/* Whether a dataset, with these properties of its creation, holds this machine's floats behind just those filters. */
bool holds_shuffled_floats(hid_t dataset, hid_t creation);

typedef struct ColumnReader ColumnReader;

ColumnReader *column_reader_create(size_t n_vectors);
/* Accepts NULL. */
void column_reader_destroy(ColumnReader *reader);
/* Fills every third of `values`. False for a chunk that is missing, damaged or stored in another way: HDF5 can tell
 * which. */
bool column_read(ColumnReader *reader, hid_t dataset, const hsize_t *corner, double *values);
