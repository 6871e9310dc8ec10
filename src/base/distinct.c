#include "base/distinct.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

typedef struct DistinctSlot {
    size_t offset, n_bytes; /* free if n_bytes is 0 */
} Slot;

/* The slot that holds the record, or else the free one where it belongs. */
static Slot *find(const Distinct *set, const void *record, size_t n_bytes)
{
    for (size_t s = crc32_z(0, record, n_bytes);; s++) {
        Slot *slot = &set->slots[s & (set->n_slots - 1)];
        if (slot->n_bytes == 0 ||
            (slot->n_bytes == n_bytes && memcmp((char *)set->bytes + slot->offset, record, n_bytes) == 0))
            return slot;
    }
}

static void grow(Distinct *set)
{
    Slot *old = set->slots;
    const size_t n_old = set->n_slots;
    set->n_slots = MAX(2 * n_old, 64);
    set->slots = NEW(Slot, set->n_slots);
    for (size_t s = 0; s < n_old; s++)
        if (old[s].n_bytes > 0)
            *find(set, (char *)set->bytes + old[s].offset, old[s].n_bytes) = old[s];
    free(old);
}

size_t distinct_add(Distinct *set, const void *record, size_t n_bytes)
{
    if (2 * set->n_records >= set->n_slots)
        grow(set);
    Slot *slot = find(set, record, n_bytes);
    if (slot->n_bytes == 0) {
        set->bytes = reserve(set->bytes, &set->capacity, set->n_bytes + n_bytes, 1);
        memcpy((char *)set->bytes + set->n_bytes, record, n_bytes);
        *slot = (Slot){set->n_bytes, n_bytes};
        set->n_bytes += n_bytes;
        set->n_records++;
    }
    return slot->offset;
}

void distinct_finish(Distinct *set)
{
    free(set->slots);
    set->slots = NULL;
}
