#include "base/phrase.h"

#include <stdarg.h>

Phrase phrase(const char *format, ...)
{
    Phrase made;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(made.text, sizeof made.text, format, arguments);
    va_end(arguments);
    return made;
}
