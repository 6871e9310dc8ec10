/* Reads the chunks that tarn compresses, each one component of a frame's vectors, past the HDF5 library.
 *
 * The library takes a microsecond to find a chunk. Its filters then allocate, clear and copy it several times, and
 * interleave the components one value at a time. */
#pragma once

#include "io/h5md_file.h"

typedef struct ColumnReader ColumnReader;

/* For a dataset of `n_vectors` a row, in the file that `descriptor` reads. NULL unless it is stored as tarn does. */
ColumnReader *column_reader_create(int descriptor, hid_t dataset, size_t n_vectors);
/* Accepts NULL. */
void column_reader_destroy(ColumnReader *reader);

/* Both are false for a row that is missing, damaged or stored in another way: the library can tell which. */
bool columns_are_stored(ColumnReader *reader, int64_t row);
bool columns_read(ColumnReader *reader, int64_t row, double *values);
