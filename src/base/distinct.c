/* Records laid end to end, of which equal ones are stored once. */
#include "base/distinct.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

size_t distinct_add(Distinct *set, const void *record, size_t n_bytes)
{
    const size_t number = (size_t)dictionary_add(&set->records, record, n_bytes);
    if (number == set->n_records) {
        RESERVE(set->offsets, set->offset_capacity, number + 1);
        set->offsets[set->n_records++] = set->n_bytes;
        set->bytes = reserve(set->bytes, &set->capacity, set->n_bytes + n_bytes, 1);
        memcpy((char *)set->bytes + set->n_bytes, record, n_bytes);
        set->n_bytes += n_bytes;
    }
    return set->offsets[number];
}

void distinct_finish(Distinct *set)
{
    dictionary_destroy(&set->records);
    free(set->offsets);
    set->offsets = NULL;
}
