/* Records laid end to end, of which equal ones are stored once. Start from zeros. */
#pragma once
#include <stddef.h>

typedef struct {
    void *bytes; /* the owner's to free */
    size_t n_bytes, capacity;
    struct DistinctSlot *slots;
    size_t n_slots, n_records;
} Distinct;

/* Returns the record's offset in bytes. Records are compared as bytes, and are not empty. */
size_t distinct_add(Distinct *set, const void *record, size_t n_bytes);
/* Releases all but `bytes`. */
void distinct_finish(Distinct *set);
