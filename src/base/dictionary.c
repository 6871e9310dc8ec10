/* Numbers distinct keys, by a hash table with linear probing. */
#include "base/dictionary.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* A product by 2^64 over the golden ratio, with the high half folded onto the low bits that choose the slot. */
static uint64_t mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * 0x9e3779b97f4a7c15;
    return hash ^ (hash >> 32);
}

/* Eight bytes at a time, since most keys are rows of numbers. */
static uint64_t hash_of(const unsigned char *key, size_t n_bytes)
{
    uint64_t hash = n_bytes, word;
    for (; n_bytes >= sizeof word; key += sizeof word, n_bytes -= sizeof word) {
        memcpy(&word, key, sizeof word);
        hash = mix(hash, word);
    }
    for (word = 0; n_bytes > 0; n_bytes--)
        word = word << 8 | *key++;
    return mix(mix(hash, word), 0);
}

/* The slot that holds the key, or the empty one where it belongs. */
static int32_t *slot_of(const Dictionary *dictionary, const void *key, size_t n_bytes, uint64_t hash)
{
    for (size_t i = hash;; i++) {
        int32_t *slot = &dictionary->slots[i & (dictionary->n_slots - 1)];
        if (*slot == 0)
            return slot;
        const DictionaryKey *held = &dictionary->keys[*slot - 1];
        if (held->hash == hash && held->n_bytes == n_bytes && memcmp(held->bytes, key, n_bytes) == 0)
            return slot;
    }
}

static void grow(Dictionary *dictionary)
{
    free(dictionary->slots);
    dictionary->n_slots = MAX(64, 4 * dictionary->n_slots);
    dictionary->slots = NEW(int32_t, dictionary->n_slots);
    for (size_t i = 0; i < dictionary->n; i++) {
        const DictionaryKey key = dictionary->keys[i];
        *slot_of(dictionary, key.bytes, key.n_bytes, key.hash) = (int32_t)i + 1;
    }
}

int32_t dictionary_find(const Dictionary *dictionary, const void *key, size_t n_bytes)
{
    return dictionary->n == 0 ? ABSENT : *slot_of(dictionary, key, n_bytes, hash_of(key, n_bytes)) - 1;
}

int32_t dictionary_add(Dictionary *dictionary, const void *key, size_t n_bytes)
{
    if (2 * dictionary->n >= dictionary->n_slots)
        grow(dictionary);
    const uint64_t hash = hash_of(key, n_bytes);
    int32_t *slot = slot_of(dictionary, key, n_bytes, hash);
    if (*slot == 0) {
        RESERVE(dictionary->keys, dictionary->capacity, dictionary->n + 1);
        dictionary->keys[dictionary->n++] =
            (DictionaryKey){memcpy(NEW(char, n_bytes + 1), key, n_bytes), n_bytes, hash};
        *slot = (int32_t)dictionary->n;
    }
    return *slot - 1;
}

int32_t dictionary_find_name(const Dictionary *dictionary, const char *name)
{
    return dictionary_find(dictionary, name, strlen(name));
}

int32_t dictionary_add_name(Dictionary *dictionary, const char *name)
{
    return dictionary_add(dictionary, name, strlen(name));
}

const char *dictionary_name(const Dictionary *dictionary, int32_t number)
{
    return dictionary->keys[number].bytes;
}

void dictionary_destroy(Dictionary *dictionary)
{
    for (size_t i = 0; i < dictionary->n; i++)
        free(dictionary->keys[i].bytes);
    free(dictionary->keys);
    free(dictionary->slots);
    *dictionary = (Dictionary){0};
}
