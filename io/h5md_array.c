/* Appends rows to the chunked datasets of an HDF5 file.
 *
 * Chunks come in order, so a full node is never split: the next starts empty. Entry j of a level thus always stands for
 * the same chunks, and a node's last key is already the first of the entry to come. */
#include "io/h5md_array.h"
#include "base/memory.h"
#include "io/h5md_index.h"
#include "io/xdr.h"

#include <stdlib.h>
#include <string.h>

enum { SUPERBLOCK_VERSION_AT = 8, END_OF_FILE_AT = 40 };
enum { HEADER_SIZE_AT = 8, HEADER_PREFIX_BYTES = 16, MESSAGE_PREFIX_BYTES = 8, DATASPACE = 1, DATA_LAYOUT = 8 };
enum { DIMENSIONS_AT = 8, INDEX_ADDRESS_AT = 3 };

/* A reader learns the file's size, the end in its superblock and the lengths at three moments, and fails if a later one
 * has overtaken an earlier. So each keeps this many times the room of a frame ahead of the next. */
enum { LEAD_IN_FRAMES = 8 };

static const int64_t MOST_ROWS = INT64_C(1) << (BITS_PER_LEVEL * (H5_MAX_LEVELS - 1));

static Status write_number(const H5Growth *growth, int64_t at, int64_t value, int n_bytes, Error *err)
{
    unsigned char bytes[8];
    store(bytes, value, n_bytes);
    return out_file_write_at(growth->file, at, bytes, (size_t)n_bytes, err);
}

static bool in_head(int64_t at, int64_t n_bytes)
{
    return at > END_OF_FILE_AT && at <= H5_HEAD_BYTES - n_bytes;
}

bool h5_array_locate(H5Array *array, const unsigned char *head, int64_t header_at)
{
    if (head[SUPERBLOCK_VERSION_AT] != 0 || !in_head(header_at, HEADER_PREFIX_BYTES) || head[header_at] != 1)
        return false;
    const int64_t end = header_at + HEADER_PREFIX_BYTES + load(head + header_at + HEADER_SIZE_AT, 2);
    for (int64_t at = header_at + HEADER_PREFIX_BYTES; at < end && in_head(at, MESSAGE_PREFIX_BYTES + 1);) {
        const int64_t type = load(head + at, 2), body = at + MESSAGE_PREFIX_BYTES;
        if (type == DATASPACE && head[body] == 1)
            array->n_rows_at = body + DIMENSIONS_AT;
        if (type == DATA_LAYOUT && head[body] == 3)
            array->root_at = body + INDEX_ADDRESS_AT;
        at = body + load(head + at + 2, 2);
    }
    return in_head(array->n_rows_at, 8) && in_head(array->root_at, ADDRESS_BYTES);
}

void h5_reset_head(unsigned char *head, const unsigned char *earlier, const H5Array *arrays, size_t n_arrays)
{
    memcpy(head + END_OF_FILE_AT, earlier + END_OF_FILE_AT, ADDRESS_BYTES);
    for (const H5Array *array = arrays; array < arrays + n_arrays; array++) {
        if (array->rank == 0)
            continue;
        memcpy(head + array->n_rows_at, earlier + array->n_rows_at, 8);
        memcpy(head + array->root_at, earlier + array->root_at, ADDRESS_BYTES);
    }
}

/* Aligned, so that no count or address of a node straddles two pages. */
static int64_t take_space(H5Growth *growth, int64_t bytes)
{
    const int64_t at = (growth->end + 7) / 8 * 8;
    growth->end = at + bytes;
    return at;
}

static int64_t count_chunks(const H5Array *array)
{
    return (array->n_rows + array->rows_per_chunk - 1) / array->rows_per_chunk * array->chunks_per_row;
}

static int count_levels(int64_t n_chunks)
{
    int n = n_chunks > 0;
    while (n > 0 && (n_chunks - 1) >> BITS_PER_LEVEL * n)
        n++;
    return n;
}

typedef struct {
    int level;
    int64_t index; /* within the level */
    int64_t child_at, chunk_bytes;
} Entry;

/* With the key that follows it. Returns their bytes. */
static size_t store_entry(unsigned char *to, const H5Array *array, Entry entry)
{
    store(to, entry.chunk_bytes, CHUNK_SIZE_BYTES);
    store_key(to, array, entry.level, entry.index);
    store(to + key_bytes(array), entry.child_at, ADDRESS_BYTES);
    store_key(to + key_bytes(array) + ADDRESS_BYTES, array, entry.level, entry.index + 1);
    return (size_t)(2 * key_bytes(array) + ADDRESS_BYTES);
}

static Status start_node(H5Array *array, H5Growth *growth, Entry first, Error *err)
{
    const int64_t left_at = first.index > 0 ? array->node_at[first.level] : NO_ADDRESS;
    unsigned char node[MOST_NODE_BYTES] = H5_NODE_SIGNATURE;
    node[NODE_TYPE_AT] = CHUNK_NODE;
    node[LEVEL_AT] = (unsigned char)first.level;
    store(node + COUNT_AT, 1, COUNT_BYTES);
    store(node + LEFT_AT, left_at, ADDRESS_BYTES);
    store(node + RIGHT_AT, NO_ADDRESS, ADDRESS_BYTES);
    store_entry(node + ENTRIES_AT, array, first);
    const int64_t at = array->node_at[first.level] = take_space(growth, node_bytes(array));
    TRY(out_file_write_at(growth->file, at, node, (size_t)node_bytes(array), err));
    return left_at == NO_ADDRESS ? OK : write_number(growth, left_at + RIGHT_AT, at, ADDRESS_BYTES, err);
}

static Status extend_node(const H5Array *array, const H5Growth *growth, Entry entry, Error *err)
{
    const int64_t node_at = array->node_at[entry.level], slot = entry.index % H5_CHILDREN_PER_NODE;
    unsigned char bytes[2 * MOST_KEY_BYTES + ADDRESS_BYTES] = {0};
    const size_t n = store_entry(bytes, array, entry);
    TRY(out_file_write_at(growth->file, node_at + entry_at(array, slot), bytes, n, err));
    return write_number(growth, node_at + COUNT_AT, slot + 1, COUNT_BYTES, err);
}

static Status add_chunk(H5Array *array, H5Growth *growth, int64_t index, const void *chunk, size_t bytes, Error *err)
{
    array->chunk_at = take_space(growth, (int64_t)bytes);
    TRY(out_file_write_at(growth->file, array->chunk_at, chunk, bytes, err));
    Entry entry = {.index = index, .child_at = array->chunk_at, .chunk_bytes = (int64_t)bytes};
    while (entry.index % H5_CHILDREN_PER_NODE == 0) {
        if (entry.index == H5_CHILDREN_PER_NODE) /* the root is full, and gets one above it */
            TRY(start_node(array, growth, (Entry){entry.level + 1, 0, array->node_at[entry.level], 0}, err));
        TRY(start_node(array, growth, entry, err));
        if (entry.index == 0)
            return OK;
        entry = (Entry){entry.level + 1, entry.index / H5_CHILDREN_PER_NODE, array->node_at[entry.level], 0};
    }
    return extend_node(array, growth, entry, err);
}

Status h5_array_add_row(H5Array *array, H5Growth *growth, const void *row, Error *err)
{
    const int64_t chunk = array->n_rows / array->rows_per_chunk, in_chunk = array->n_rows % array->rows_per_chunk;
    const size_t bytes = (size_t)array->row_bytes;
    array->n_rows++;
    if (array->rows_per_chunk == 1)
        return add_chunk(array, growth, chunk, row, bytes, err);
    if (in_chunk == 0) {
        void *zeros = allocate((size_t)array->rows_per_chunk, bytes);
        const Status status = add_chunk(array, growth, chunk, zeros, (size_t)array->rows_per_chunk * bytes, err);
        free(zeros);
        TRY(status);
    }
    return out_file_write_at(growth->file, array->chunk_at + in_chunk * array->row_bytes, row, bytes, err);
}

Status h5_array_add_column(H5Array *array, H5Growth *growth, int64_t column, const void *chunk, size_t bytes,
                           Error *err)
{
    const int64_t index = array->n_rows * array->chunks_per_row + column;
    array->n_rows += column + 1 == array->chunks_per_row;
    return add_chunk(array, growth, index, chunk, bytes, err);
}

static Status set_end_of_file(H5Growth *growth, int64_t end, Error *err)
{
    store(growth->head + END_OF_FILE_AT, end, ADDRESS_BYTES);
    return write_number(growth, END_OF_FILE_AT, end, ADDRESS_BYTES, err);
}

/* The lead is a hole, which takes no space; only a limit on the size of files can forbid it. */
Status h5_make_room(H5Growth *growth, int64_t room_bytes, Error *err)
{
    const int64_t needed = growth->end + room_bytes, lead = LEAD_IN_FRAMES * room_bytes;
    const int64_t end = MAX(needed + lead, growth->announced_end), size = end + lead;
    if (out_file_resize(growth->file, size, &(Error){0}) == OK)
        growth->announced_end = end;
    else if (needed > growth->announced_end) {
        TRY(out_file_resize(growth->file, needed, err));
        growth->announced_end = needed;
    }
    return set_end_of_file(growth, growth->announced_end, err);
}

static void update_head(H5Growth *growth, const H5Array *arrays, size_t n_arrays)
{
    for (const H5Array *array = arrays; array < arrays + n_arrays; array++) {
        if (array->rank == 0)
            continue;
        const int n_levels = count_levels(count_chunks(array));
        store(growth->head + array->n_rows_at, array->n_rows, 8);
        store(growth->head + array->root_at, n_levels > 0 ? array->node_at[n_levels - 1] : NO_ADDRESS, ADDRESS_BYTES);
    }
}

Status h5_commit(H5Growth *growth, const H5Array *arrays, size_t n_arrays, Error *err)
{
    update_head(growth, arrays, n_arrays);
    return out_file_write_at(growth->file, 0, growth->head, H5_HEAD_BYTES, err);
}

Status h5_trim(H5Growth *growth, Error *err)
{
    if (growth->announced_end == 0)
        return OK;
    TRY(set_end_of_file(growth, growth->end, err));
    return out_file_resize(growth->file, growth->end, err);
}

void h5_array_put_state(const H5Array *array, FILE *record)
{
    const int64_t fields[] = {array->n_rows_at, array->root_at, array->n_rows, array->chunk_at};
    for (size_t f = 0; f < COUNT(fields); f++)
        xdr_put_int64(record, fields[f]);
    for (int level = 0; level < count_levels(count_chunks(array)); level++)
        xdr_put_int64(record, array->node_at[level]);
}

static bool in_body(const H5Growth *growth, int64_t at, int64_t bytes)
{
    return at >= H5_HEAD_BYTES && at <= growth->end - bytes;
}

bool h5_array_get_state(H5Array *array, const H5Growth *growth, XdrInput *record)
{
    int64_t *const fields[] = {&array->n_rows_at, &array->root_at, &array->n_rows, &array->chunk_at};
    for (size_t f = 0; f < COUNT(fields); f++)
        *fields[f] = xdr_get_int64(record);
    bool fits = in_head(array->n_rows_at, 8) && in_head(array->root_at, ADDRESS_BYTES) && array->n_rows >= 0 &&
                array->n_rows < MOST_ROWS;
    if (fits && array->n_rows % array->rows_per_chunk > 0)
        fits = in_body(growth, array->chunk_at, array->rows_per_chunk * array->row_bytes);
    for (int level = 0; fits && level < count_levels(count_chunks(array)); level++) {
        array->node_at[level] = xdr_get_int64(record);
        fits = in_body(growth, array->node_at[level], node_bytes(array));
    }
    return fits;
}

static void patch_number(Rollback *rollback, int64_t at, int64_t value, int n_bytes)
{
    unsigned char bytes[8];
    store(bytes, value, n_bytes);
    rollback_add(rollback, at, bytes, (size_t)n_bytes);
}

/* Only the last node of each level and the last chunk can have changed. */
static void plan_array_rollback(const H5Array *array, Rollback *rollback)
{
    const int64_t n_chunks = count_chunks(array), rows_in_chunk = array->n_rows % array->rows_per_chunk;
    for (int level = count_levels(n_chunks) - 1; level >= 0; level--) {
        const int64_t at = array->node_at[level];
        const int64_t count = ((n_chunks - 1) >> BITS_PER_LEVEL * level) % H5_CHILDREN_PER_NODE + 1;
        const int64_t last_key_at = entry_at(array, count), unused_at = last_key_at + key_bytes(array);
        patch_number(rollback, at + COUNT_AT, count, COUNT_BYTES);
        patch_number(rollback, at + RIGHT_AT, NO_ADDRESS, ADDRESS_BYTES);
        rollback_add(rollback, at + last_key_at, NULL, CHUNK_SIZE_BYTES);
        rollback_add(rollback, at + unused_at, NULL, (size_t)(node_bytes(array) - unused_at));
    }
    if (rows_in_chunk > 0)
        rollback_add(rollback, array->chunk_at + rows_in_chunk * array->row_bytes, NULL,
                     (size_t)((array->rows_per_chunk - rows_in_chunk) * array->row_bytes));
}

void h5_plan_rollback(H5Growth *growth, const H5Array *arrays, size_t n_arrays, Rollback *rollback)
{
    rollback->bytes = growth->end;
    update_head(growth, arrays, n_arrays);
    rollback_add(rollback, 0, growth->head, H5_HEAD_BYTES);
    for (const H5Array *array = arrays; array < arrays + n_arrays; array++)
        if (array->rank > 0)
            plan_array_rollback(array, rollback);
    patch_number(rollback, END_OF_FILE_AT, growth->end, ADDRESS_BYTES);
}
