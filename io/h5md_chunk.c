/* Reads compressed columns past the HDF5 library. */
#define ZLIB_CONST
#include "io/h5md_chunk.h"
#include "base/memory.h"
#include "io/h5md_index.h"

#include <endian.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

enum { N_COLUMNS = 3, NO_LEAF = -1 };
enum { LEAST_READ_BYTES = 16 << 10 }; /* so that small chunks share a system call */
enum { LONGEST_MATCH = 258 };         /* with less room than this, inflate leaves its fast loop */

typedef struct {
    int64_t at, bytes;
} Extent;

struct ColumnReader {
    int descriptor;
    size_t n;
    H5Array array;
    int64_t root_at, leaf; /* the latter counts along the lowest level, and is in `node` */
    unsigned char node[MOST_NODE_BYTES];
    Extent held; /* in `stored` */
    size_t stored_capacity;
    unsigned char *stored, *planes; /* the latter has the first bytes of all floats, then the second, and so on */
    z_stream stream;
};

static H5Z_filter_t filter_at(hid_t creation, unsigned place)
{
    return H5Pget_filter2(creation, place, NULL, NULL, NULL, 0, NULL, NULL);
}

static bool holds_shuffled_columns(hid_t dataset, size_t n_vectors)
{
    const hid_t type = H5Dget_type(dataset), creation = H5Dget_create_plist(dataset);
    hsize_t chunk[H5_MAX_RANK] = {0};
    H5Pget_chunk(creation, H5_MAX_RANK, chunk);
    const bool holds = chunk[0] == 1 && chunk[1] == n_vectors && chunk[2] == 1 &&
                       H5Tequal(type, H5T_NATIVE_FLOAT) > 0 && H5Pget_nfilters(creation) == 2 &&
                       filter_at(creation, 0) == H5Z_FILTER_SHUFFLE && filter_at(creation, 1) == H5Z_FILTER_DEFLATE;
    H5Pclose(creation);
    H5Tclose(type);
    return holds;
}

static bool find_root(ColumnReader *reader, hid_t dataset)
{
    hobj_ref_t header_at;
    unsigned char head[H5_HEAD_BYTES];
    if (H5Rcreate(&header_at, dataset, ".", H5R_OBJECT, -1) < 0 ||
        pread(reader->descriptor, head, sizeof head, 0) != sizeof head ||
        !h5_array_locate(&reader->array, head, (int64_t)header_at))
        return false;
    reader->root_at = load(head + reader->array.root_at, ADDRESS_BYTES);
    return true;
}

ColumnReader *column_reader_create(int descriptor, hid_t dataset, size_t n_vectors)
{
    ColumnReader *reader = NEW(ColumnReader, 1);
    *reader = (ColumnReader){.descriptor = descriptor,
                             .n = n_vectors,
                             .array = {.rank = H5_MAX_RANK, .rows_per_chunk = 1, .chunks_per_row = N_COLUMNS},
                             .leaf = NO_LEAF};
    if (holds_shuffled_columns(dataset, n_vectors) && find_root(reader, dataset) &&
        inflateInit(&reader->stream) == Z_OK)
        return reader;
    free(reader);
    return NULL;
}

void column_reader_destroy(ColumnReader *reader)
{
    if (!reader)
        return;
    inflateEnd(&reader->stream);
    free(reader->stored);
    free(reader->planes);
    free(reader);
}

/* The entry of the node at hand that leads to a chunk, or NULL. Only tarn's full nodes put it in this slot. */
static const unsigned char *entry_towards(const ColumnReader *reader, int64_t chunk)
{
    const int level = reader->node[LEVEL_AT];
    const int64_t entry = chunk >> BITS_PER_LEVEL * level, slot = entry % H5_CHILDREN_PER_NODE;
    const unsigned char *found = reader->node + entry_at(&reader->array, slot);
    unsigned char key[MOST_KEY_BYTES] = {0}; /* with no filter skipped */
    store_key(key, &reader->array, level, entry);
    const bool fits = slot < load(reader->node + COUNT_AT, COUNT_BYTES) &&
                      memcmp(found + CHUNK_SIZE_BYTES, key + CHUNK_SIZE_BYTES, sizeof key - CHUNK_SIZE_BYTES) == 0;
    return fits ? found : NULL;
}

static int64_t child_of(const ColumnReader *reader, const unsigned char *entry)
{
    return load(entry + key_bytes(&reader->array), ADDRESS_BYTES);
}

static bool descend_to(ColumnReader *reader, int64_t chunk)
{
    const int64_t bytes = node_bytes(&reader->array);
    reader->leaf = NO_LEAF;
    for (int64_t at = reader->root_at, level_above = H5_MAX_LEVELS;;) {
        if (pread(reader->descriptor, reader->node, (size_t)bytes, at) != bytes ||
            memcmp(reader->node, H5_NODE_SIGNATURE, NODE_TYPE_AT) != 0 || reader->node[LEVEL_AT] >= level_above)
            return false;
        level_above = reader->node[LEVEL_AT];
        if (level_above == 0)
            break;
        const unsigned char *entry = entry_towards(reader, chunk);
        if (!entry)
            return false;
        at = child_of(reader, entry);
    }
    reader->leaf = chunk / H5_CHILDREN_PER_NODE;
    return true;
}

static bool find_chunk(ColumnReader *reader, int64_t chunk, Extent *extent)
{
    if (chunk / H5_CHILDREN_PER_NODE != reader->leaf && !descend_to(reader, chunk))
        return false;
    const unsigned char *entry = entry_towards(reader, chunk);
    if (!entry)
        return false;
    *extent = (Extent){child_of(reader, entry), load(entry, CHUNK_SIZE_BYTES)};
    const size_t most_bytes = 2 * reader->n * sizeof(float) + 64; /* deflate may enlarge */
    return extent->at > 0 && extent->bytes > 0 && (size_t)extent->bytes <= most_bytes;
}

/* NULL if the file lacks some of the bytes. */
static const unsigned char *fetch(ColumnReader *reader, Extent wanted)
{
    Extent *held = &reader->held;
    if (wanted.at < held->at || wanted.at - held->at > held->bytes - wanted.bytes) {
        const size_t bytes = (size_t)MAX(wanted.bytes, LEAST_READ_BYTES);
        RESERVE(reader->stored, reader->stored_capacity, bytes);
        *held = (Extent){wanted.at, pread(reader->descriptor, reader->stored, bytes, wanted.at)};
    }
    return held->bytes >= wanted.bytes ? reader->stored + (wanted.at - held->at) : NULL;
}

static bool inflate_chunk(ColumnReader *reader, int64_t chunk)
{
    const size_t bytes = reader->n * sizeof(float);
    z_stream *stream = &reader->stream;
    Extent extent;
    if (!find_chunk(reader, chunk, &extent) || !(stream->next_in = fetch(reader, extent)))
        return false;
    if (!reader->planes)
        reader->planes = allocate(bytes + LONGEST_MATCH, 1);
    inflateReset(stream);
    stream->avail_in = (uInt)extent.bytes;
    stream->next_out = reader->planes;
    stream->avail_out = (uInt)(bytes + LONGEST_MATCH);
    return inflate(stream, Z_FINISH) == Z_STREAM_END && stream->total_out == bytes;
}

bool columns_are_stored(ColumnReader *reader, int64_t row)
{
    return find_chunk(reader, N_COLUMNS * row + N_COLUMNS - 1, &(Extent){0});
}

bool columns_read(ColumnReader *reader, int64_t row, double *values)
{
    const size_t n = reader->n;
    for (int column = 0; column < N_COLUMNS; column++) {
        if (!inflate_chunk(reader, N_COLUMNS * row + column))
            return false;
        const unsigned char *plane = reader->planes;
#pragma omp simd
        for (size_t i = 0; i < n; i++) {
            const uint32_t bits = le32toh(plane[i] | (uint32_t)plane[n + i] << 8 | (uint32_t)plane[2 * n + i] << 16 |
                                          (uint32_t)plane[3 * n + i] << 24);
            float value;
            memcpy(&value, &bits, sizeof value);
            values[N_COLUMNS * i + (size_t)column] = value;
        }
    }
    return true;
}
