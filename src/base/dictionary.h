/* Numbers distinct keys 0, 1, 2, ... in the order in which they first come. A zeroed Dictionary is empty. */
#pragma once
#include <stddef.h>
#include <stdint.h>

enum { ABSENT = -1 };

typedef struct {
    char *bytes; /* a copy, with a NUL after it */
    size_t n_bytes;
    uint64_t hash;
} DictionaryKey;

typedef struct {
    DictionaryKey *keys;
    size_t n, capacity;
    int32_t *slots; /* 0, or 1 + the number of a key */
    size_t n_slots;
} Dictionary;

/* Both return the key's number. A struct that serves as a key must have no padding. */
int32_t dictionary_find(const Dictionary *dictionary, const void *key, size_t n_bytes); /* or ABSENT */
int32_t dictionary_add(Dictionary *dictionary, const void *key, size_t n_bytes);

int32_t dictionary_find_name(const Dictionary *dictionary, const char *name);
int32_t dictionary_add_name(Dictionary *dictionary, const char *name);
const char *dictionary_name(const Dictionary *dictionary, int32_t number);

void dictionary_destroy(Dictionary *dictionary);
