/* Text files as lines, words and numbers. */
#include "io/text.h"
#include "base/memory.h"
#include "io/input_limits.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

enum { PIECE_BYTES = 1 << 16 };

static Status unreadable(const char *path, Origin named_at, Error *err)
{
    error_cause(err, named_at, "cannot read %s: %s", path, strerror(errno));
    error_cure(err, "check the name and the permissions of the file");
    return IO_FAILED;
}

static Status limit_size(int64_t n_bytes, int64_t most_bytes, Origin origin, Error *err)
{
    if (n_bytes <= most_bytes)
        return OK;
    error_cause(err, origin, "the file is larger than %lld MiB, the limit for its kind", (long long)(most_bytes >> 20));
    error_cure(err, "check that it is the file you meant");
    return BAD_INPUT;
}

/* Checks the bytes from `start` to `end`. The line that they continue begins at *line_start, which moves on. */
static Status check_piece(const Text *text, size_t start, size_t end, size_t *line_start, Error *err)
{
    const char *piece = text->bytes + start;
    Origin origin = text->origin;
    if (memchr(piece, '\0', end - start)) {
        error_cause(err, origin, "this is not plain text: it is binary, compressed or in UTF-16");
        error_cure(err, "check that it is the file you meant, and save it as ASCII or UTF-8");
        return BAD_INPUT;
    }
    const char *first_break = memchr(piece, '\n', end - start);
    if ((first_break ? (size_t)(first_break - text->bytes) : end) - *line_start <= MAX_LINE_BYTES) {
        if (first_break)
            *line_start = (size_t)((const char *)memrchr(piece, '\n', end - start) + 1 - text->bytes);
        return OK;
    }
    origin.line = 1;
    for (size_t i = 0; i < *line_start && origin.line < INT_MAX; i++)
        origin.line += text->bytes[i] == '\n';
    error_cause(err, origin, "this line is longer than %d characters", MAX_LINE_BYTES);
    error_cure(err, "check that it is the file you meant, and that its lines end in LF or CRLF");
    return BAD_INPUT;
}

/* Piece by piece, so that little is taken in of a file that is no text, or of a pipe without an end. */
static Status load(Text *text, FILE *file, int64_t most_bytes, Origin named_at, Error *err)
{
    struct stat about;
    if (fstat(fileno(file), &about) != 0)
        return unreadable(text->origin.file, named_at, err);
    TRY(limit_size(about.st_size, most_bytes, text->origin, err));
    size_t n = 0, capacity = 0, line_start = 0;
    while (!feof(file)) {
        RESERVE(text->bytes, capacity, n + PIECE_BYTES);
        const size_t start = n;
        n += fread(text->bytes + start, 1, PIECE_BYTES, file);
        if (ferror(file))
            return unreadable(text->origin.file, named_at, err);
        TRY(limit_size((int64_t)n, most_bytes, text->origin, err));
        TRY(check_piece(text, start, n, &line_start, err));
    }
    text->next = text->bytes = shrink(text->bytes, n + 1, 1);
    text->end = text->bytes + n;
    *text->end = '\0';
    text->identity = (FileIdentity){about.st_dev, about.st_ino};
    return OK;
}

Status text_read(Text *text, const char *path, Origin named_at, Error *err)
{
    return text_read_up_to(text, path, MAX_TEXT_BYTES, named_at, err);
}

Status text_read_up_to(Text *text, const char *path, int64_t most_bytes, Origin named_at, Error *err)
{
    *text = (Text){.origin = {path, 0}};
    FILE *file = fopen(path, "rb");
    if (!file)
        return unreadable(path, named_at, err);
    const Status status = load(text, file, most_bytes, named_at, err);
    fclose(file);
    TRY(status);
    if (strncmp(text->next, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        text->next += strlen(BYTE_ORDER_MARK);
    if (!strchr(text->next, '\n') && strchr(text->next, '\r') && strchr(text->next, '\r') + 1 < text->end) {
        error_cause(err, text->origin, "the lines end in a bare carriage return");
        error_cure(err, "save the file with Unix (LF) or Windows (CRLF) line ends");
        return BAD_INPUT;
    }
    return OK;
}

Text text_of_string(const char *lines, const char *path)
{
    char *bytes = copy_string(lines);
    return (Text){.bytes = bytes, .next = bytes, .end = bytes + strlen(bytes), .origin = {path, 0}};
}

void text_destroy(Text *text)
{
    free(text->bytes);
    *text = (Text){0};
}

char *text_next_line(Text *text)
{
    if (text->next == text->end)
        return NULL;
    char *line = text->next, *stop = strchrnul(line, '\n');
    text->next = stop == text->end ? stop : stop + 1;
    text->origin.line += text->origin.line < INT_MAX;
    while (stop > line && stop[-1] == '\r')
        stop--;
    *stop = '\0';
    return line;
}

char *trim(char *line)
{
    line += strspn(line, BLANKS);
    size_t length = strlen(line);
    while (length > 0 && strchr(BLANKS, line[length - 1]))
        length--;
    line[length] = '\0';
    return line;
}

char *without_comment(char *line)
{
    *strchrnul(line, ';') = '\0';
    return trim(line);
}

char *next_word(char **rest)
{
    return strtok_r(*rest, BLANKS, rest);
}

size_t split_words(char *line, char **words, size_t most)
{
    size_t n = 0;
    for (char *word; (word = next_word(&line)); n++)
        if (n < most)
            words[n] = word;
    return n;
}

bool parse_int(const char *word, int64_t *value)
{
    char *end;
    errno = 0;
    *value = strtoll(word, &end, 10);
    return end != word && *end == '\0' && errno == 0;
}

bool parse_double(const char *word, double *value)
{
    char *end;
    *value = strtod(word, &end);
    return end != word && *end == '\0' && isfinite(*value) && !strpbrk(word, "xX");
}

const char *file_list_add(FileList *files, const char *path)
{
    RESERVE(files->paths, files->capacity, files->n + 1);
    return files->paths[files->n++] = copy_string(path);
}

void file_list_destroy(FileList *files)
{
    for (size_t i = 0; i < files->n; i++)
        free(files->paths[i]);
    free(files->paths);
    *files = (FileList){0};
}
