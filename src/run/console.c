/* stderr for one of several simulations. */
#include "run/console.h"
#include "base/memory.h"
#include "base/printable.h"

#include <limits.h>
#include <stdlib.h>

typedef struct {
    char *label, *line;
    size_t length, capacity;
} Console;

static ssize_t write_lines(void *cookie, const char *text, size_t bytes)
{
    Console *console = cookie;
    for (size_t i = 0; i < bytes; i++) {
        RESERVE(console->line, console->capacity, console->length + 1);
        console->line[console->length++] = text[i];
        if (text[i] != '\n')
            continue;
        if (console->length > 1)
            fprintf(stderr, "[%s] %.*s", console->label, (int)MIN(console->length, INT_MAX), console->line);
        console->length = 0;
    }
    return (ssize_t)bytes;
}

static int close_console(void *cookie)
{
    Console *console = cookie;
    free(console->label);
    free(console->line);
    free(console);
    return 0;
}

FILE *console_open(const char *label)
{
    Console *console = NEW(Console, 1);
    console->label = make_printable(copy_string(label));
    FILE *stream = fopencookie(console, "w", (cookie_io_functions_t){.write = write_lines, .close = close_console});
    if (!stream)
        abort(); /* it fails only for want of some bytes of memory */
    setvbuf(stream, NULL, _IOLBF, 0);
    return stream;
}
