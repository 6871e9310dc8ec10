/* Text files as lines, words and numbers. */
#include "io/text.h"
#include "base/memory.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

Status text_read(Text *text, const char *path, Origin named_at, Error *err)
{
    *text = (Text){.origin = {path, 0}};
    FILE *file = fopen(path, "rb");
    size_t capacity = 0;
    /* Reading up to the first NUL takes in all of a text file and little of any other. */
    const ssize_t n_read = file ? getdelim(&text->bytes, &capacity, '\0', file) : -1;
    const bool failed = !file || (n_read < 0 && !feof(file)) || ferror(file);
    const int reason = errno;
    if (file)
        fclose(file);
    if (failed) {
        error_cause(err, named_at, "cannot read %s: %s", path, strerror(reason));
        error_cure(err, "check the name and the permissions of the file");
        return IO_FAILED;
    }
    if (n_read <= 0)
        return OK;
    if (text->bytes[n_read - 1] == '\0') {
        error_cause(err, text->origin, "this is not plain text: it is binary, compressed or in UTF-16");
        error_cure(err, "check that it is the file you meant, and save it as ASCII or UTF-8");
        return BAD_INPUT;
    }
    text->next = text->bytes;
    text->end = text->bytes + n_read;
    if (strncmp(text->next, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        text->next += strlen(BYTE_ORDER_MARK);
    if (!strchr(text->next, '\n') && strchr(text->next, '\r') && strchr(text->next, '\r') + 1 < text->end) {
        error_cause(err, text->origin, "the lines end in a bare carriage return");
        error_cure(err, "save the file with Unix (LF) or Windows (CRLF) line ends");
        return BAD_INPUT;
    }
    return OK;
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
    text->origin.line++;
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
