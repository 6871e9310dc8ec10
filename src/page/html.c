/* Writes HTML so that text stays text. */
#include "page/html.h"
#include "base/memory.h"
#include "base/printable.h"

#include <assert.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static void put_escaped(FILE *out, const char *text)
{
    char *printable = make_printable(copy_string(text));
    for (const char *at = printable; *at; at++)
        if (strchr("<>&\"'", *at))
            fprintf(out, "&#%d;", *at);
        else
            fputc(*at, out);
    free(printable);
}

void html(FILE *out, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    for (const char *mark; (mark = strchr(format, '%'));) {
        fwrite(format, 1, (size_t)(mark - format), out);
        const size_t length = 2 + strspn(mark + 1, ".0123456789");
        char conversion[8] = "";
        assert(length < sizeof conversion && strchr("sdfg%", mark[length - 1]));
        memcpy(conversion, mark, length);
        format = mark + length;
        if (format[-1] == 's')
            put_escaped(out, va_arg(args, const char *));
        else if (format[-1] == 'd')
            fprintf(out, "%d", va_arg(args, int));
        else if (format[-1] == '%')
            fputc('%', out);
        else
            fprintf(out, conversion, va_arg(args, double));
    }
    fputs(format, out);
    va_end(args);
}
