/* The list of findings. */
#include "page/findings.h"
#include "base/memory.h"
#include "io/log_reader.h"

#include <stdarg.h>
#include <stdlib.h>

void findings_add(Findings *findings, Level level, const char *heading, const char *format, ...)
{
    char text[2 * MAX_LOG_LINE_BYTES];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    RESERVE(findings->of, findings->capacity, findings->n + 1);
    findings->of[findings->n++] = (Finding){level, heading, copy_string(text)};
}

int findings_count(const Findings *findings, Level level)
{
    int n = 0;
    for (size_t f = 0; f < findings->n; f++)
        n += findings->of[f].level == level;
    return n;
}

void findings_destroy(Findings *findings)
{
    for (size_t f = 0; f < findings->n; f++)
        free(findings->of[f].text);
    free(findings->of);
}
