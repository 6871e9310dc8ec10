/* Reads compressed columns past HDF5's filters. */
/* HDF5 2 has a second form of this call. */
#define H5Dread_chunk_vers 1 // NOLINT(readability-identifier-naming)
#include "io/h5md_chunk.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

struct ColumnReader {
    size_t n;
    unsigned char *stored, *planes; /* the latter has the first bytes of all floats, then the second, and so on */
};

static H5Z_filter_t filter_at(hid_t creation, unsigned place)
{
    return H5Pget_filter2(creation, place, NULL, NULL, NULL, 0, NULL, NULL);
}

bool holds_shuffled_floats(hid_t dataset, hid_t creation)
{
    const hid_t type = H5Dget_type(dataset);
    const bool floats = H5Tequal(type, H5T_NATIVE_FLOAT) > 0;
    H5Tclose(type);
    return floats && H5Pget_nfilters(creation) == 2 && filter_at(creation, 0) == H5Z_FILTER_SHUFFLE &&
           filter_at(creation, 1) == H5Z_FILTER_DEFLATE;
}

static size_t most_stored_bytes(size_t n)
{
    return 2 * n * sizeof(float) + 64;
}

ColumnReader *column_reader_create(size_t n_vectors)
{
    ColumnReader *reader = NEW(ColumnReader, 1);
    *reader = (ColumnReader){n_vectors, allocate(most_stored_bytes(n_vectors), 1), allocate(n_vectors, sizeof(float))};
    return reader;
}

void column_reader_destroy(ColumnReader *reader)
{
    if (!reader)
        return;
    free(reader->stored);
    free(reader->planes);
    free(reader);
}

bool column_read(ColumnReader *reader, hid_t dataset, const hsize_t *corner, double *values)
{
    const size_t n = reader->n;
    hsize_t stored_bytes = 0;
    uint32_t skipped_filters = 0;
    if (H5Dget_chunk_storage_size(dataset, corner, &stored_bytes) < 0 || stored_bytes == 0 ||
        stored_bytes > most_stored_bytes(n) ||
        H5Dread_chunk(dataset, H5P_DEFAULT, corner, &skipped_filters, reader->stored) < 0 || skipped_filters)
        return false;
    uLongf bytes = n * sizeof(float);
    if (uncompress(reader->planes, &bytes, reader->stored, stored_bytes) != Z_OK || bytes != n * sizeof(float))
        return false;
    const unsigned char *plane = reader->planes;
    for (size_t i = 0; i < n; i++) {
        const unsigned char parts[] = {plane[i], plane[n + i], plane[2 * n + i], plane[3 * n + i]};
        float value;
        memcpy(&value, parts, sizeof value);
        values[3 * i] = value;
    }
    return true;
}
