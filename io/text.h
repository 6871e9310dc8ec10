/* Text files as lines, words and numbers. */
#pragma once
#include "base/error.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define BLANKS " \t\r\v\f"

/* The same under each of a file's names. */
typedef struct {
    uint64_t device, inode;
} FileIdentity;

typedef struct {
    char *bytes;
    char *next, *end;
    Origin origin; /* of the line last returned; `file` is the caller's path, not a copy */
    FileIdentity identity;
} Text;

/* Reads the whole file. A failure is placed at `named_at`, such as an #include line or NO_ORIGIN. A file with NUL
 * bytes, or past the limits on size and lines, is refused. On failure, `text` is still to be destroyed. */
Status text_read(Text *text, const char *path, Origin named_at, Error *err);
Status text_read_up_to(Text *text, const char *path, int64_t most_bytes, Origin named_at, Error *err);
/* Of a copy of `lines`, as if read from `path`. */
Text text_of_string(const char *lines, const char *path);
void text_destroy(Text *text);

/* The next line, or NULL after the last. It comes without a byte order mark, LF or CRLF, may be changed in place, and
 * lasts as long as `text`. */
char *text_next_line(Text *text);

/* These work in place. */
char *trim(char *line);
char *without_comment(char *line); /* cuts at the first ';', then trims */
char *next_word(char **rest);      /* NULL after the last */
/* Returns the number of words in the line, and stores the first `most` of them. */
size_t split_words(char *line, char **words, size_t most);

/* True only if the whole word is one decimal number, in range and finite. */
bool parse_int(const char *word, int64_t *value);
bool parse_double(const char *word, double *value);

typedef struct {
    char **paths;
    size_t n, capacity;
} FileList;

/* Returns the list's copy of the path, which can serve as Origin.file. */
const char *file_list_add(FileList *files, const char *path);
void file_list_destroy(FileList *files);
