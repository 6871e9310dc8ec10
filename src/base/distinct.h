/* Records laid end to end, of which equal ones are stored once. Start from zeros. */
#pragma once
#include "base/dictionary.h"

typedef struct {
    void *bytes; /* the owner's to free */
    size_t n_bytes, capacity;
    Dictionary records;
    size_t *offsets; /* by the number of the record */
    size_t n_records, offset_capacity;
} Distinct;

/* Returns the record's offset in bytes. Records are compared as bytes. */
size_t distinct_add(Distinct *set, const void *record, size_t n_bytes);
/* Releases all but `bytes`. */
void distinct_finish(Distinct *set);
