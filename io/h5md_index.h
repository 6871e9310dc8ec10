/* The layout of a node of HDF5's B-tree 1, which indexes the chunks of a dataset. Numbers are little-endian. */
#pragma once

#include "io/h5md_array.h"

#define H5_NODE_SIGNATURE "TREE"

enum { ADDRESS_BYTES = 8, NO_ADDRESS = -1 };
enum { NODE_TYPE_AT = 4, LEVEL_AT = 5, COUNT_AT = 6, LEFT_AT = 8, RIGHT_AT = 16, ENTRIES_AT = 24, CHUNK_NODE = 1 };
enum { COUNT_BYTES = 2, CHUNK_SIZE_BYTES = 4, KEY_OFFSETS_AT = 8, BITS_PER_LEVEL = 6 };
enum { MOST_KEY_BYTES = KEY_OFFSETS_AT + 8 * (H5_MAX_RANK + 1) };
enum { MOST_NODE_BYTES = ENTRIES_AT + (H5_CHILDREN_PER_NODE + 1) * (MOST_KEY_BYTES + ADDRESS_BYTES) };
_Static_assert(H5_CHILDREN_PER_NODE == 1 << BITS_PER_LEVEL, "entries are counted by shifts");

static inline void store(unsigned char *to, int64_t value, int n_bytes)
{
    for (int b = 0; b < n_bytes; b++)
        to[b] = (unsigned char)((uint64_t)value >> 8 * b);
}

static inline int64_t load(const unsigned char *from, int n_bytes)
{
    uint64_t value = 0;
    for (int b = 0; b < n_bytes; b++)
        value |= (uint64_t)from[b] << 8 * b;
    return (int64_t)value;
}

static inline int64_t key_bytes(const H5Array *array)
{
    return KEY_OFFSETS_AT + 8 * (array->rank + 1);
}

/* Within its node. An entry is a key and then the address of a child. */
static inline int64_t entry_at(const H5Array *array, int64_t slot)
{
    return ENTRIES_AT + slot * (key_bytes(array) + ADDRESS_BYTES);
}

static inline int64_t node_bytes(const H5Array *array)
{
    return entry_at(array, H5_CHILDREN_PER_NODE) + key_bytes(array);
}

/* Into zeros: where the first chunk of an entry starts in the dataset. */
static inline void store_key(unsigned char *key, const H5Array *array, int level, int64_t entry)
{
    const int64_t chunk = entry << BITS_PER_LEVEL * level;
    store(key + KEY_OFFSETS_AT, chunk / array->chunks_per_row * array->rows_per_chunk, 8);
    if (array->chunks_per_row > 1)
        store(key + KEY_OFFSETS_AT + 8 * (size_t)(array->rank - 1), chunk % array->chunks_per_row, 8);
}
