/* Compares words as GROMACS compares keys, choices and the names of sections: case, '-' and '_' do not count. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { PLAIN_BYTES = 64 }; /* more than any known word needs */

/* The letters of a word that count. */
typedef struct {
    char letters[PLAIN_BYTES];
    size_t n;
} Plain;

Plain plain_part(const char *text, size_t length);
Plain plain_of(const char *text);

bool same_word(const char *a, const char *b);
/* The place of the value in a list such as "md, sd", or -1. */
int place_among(const char *value, const char *choices);
/* Levenshtein's. */
size_t edit_distance(Plain a, Plain b);
