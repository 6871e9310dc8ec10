/* Host memory. */
#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *or_exit(void *memory, size_t count, size_t item_bytes)
{
    if (memory)
        return memory;
    fprintf(stderr, "error: out of host memory, when %.1f MB more were needed\n",
            1e-6 * (double)count * (double)item_bytes);
    quick_exit(EXIT_FAILURE); /* which lets ranks.c end the other ranks */
}

void *allocate(size_t count, size_t item_bytes)
{
    return or_exit(calloc(MAX(count, 1), item_bytes), count, item_bytes);
}

char *copy_string(const char *text)
{
    return or_exit(strdup(text), strlen(text), 1);
}

char *format_string(const char *format, ...)
{
    char *text;
    va_list args;
    va_start(args, format);
    const int length = vasprintf(&text, format, args);
    va_end(args);
    return or_exit(length < 0 ? NULL : text, strlen(format), 1);
}

void *reserve(void *items, size_t *capacity, size_t needed, size_t item_bytes)
{
    if (items && needed <= *capacity)
        return items;
    *capacity = MAX(needed, *capacity + *capacity / 2 + 8);
    return or_exit(reallocarray(items, *capacity, item_bytes), *capacity, item_bytes);
}

void *shrink(void *items, size_t count, size_t item_bytes)
{
    return or_exit(reallocarray(items, MAX(count, 1), item_bytes), count, item_bytes);
}
