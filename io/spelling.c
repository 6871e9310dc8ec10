/* Compares words as GROMACS compares keys, choices and the names of sections. */
#include "io/spelling.h"
#include "base/memory.h"

#include <ctype.h>
#include <string.h>

Plain plain_part(const char *text, size_t length)
{
    Plain plain = {0};
    for (size_t i = 0; i < length && plain.n + 1 < PLAIN_BYTES; i++)
        if (text[i] != '-' && text[i] != '_')
            plain.letters[plain.n++] = (char)tolower((unsigned char)text[i]);
    return plain;
}

Plain plain_of(const char *text)
{
    return plain_part(text, strlen(text));
}

static bool same(Plain a, Plain b)
{
    return strcmp(a.letters, b.letters) == 0;
}

bool same_word(const char *a, const char *b)
{
    return same(plain_of(a), plain_of(b));
}

int place_among(const char *value, const char *choices)
{
    const Plain wanted = plain_of(value);
    for (int place = 0; *choices; place++) {
        const size_t length = strcspn(choices, ",");
        if (same(wanted, plain_part(choices, length)))
            return place;
        choices += length + strspn(choices + length, ", ");
    }
    return -1;
}

size_t edit_distance(Plain a, Plain b)
{
    size_t row[PLAIN_BYTES] = {0};
    for (size_t j = 0; j <= b.n; j++)
        row[j] = j;
    for (size_t i = 1; i <= a.n; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= b.n; j++) {
            const size_t replaced = diagonal + (a.letters[i - 1] != b.letters[j - 1]);
            diagonal = row[j];
            row[j] = MIN(replaced, MIN(row[j], row[j - 1]) + 1);
        }
    }
    return row[b.n];
}
