/* Short texts that are passed by value. */
#pragma once
#include "base/error.h"

typedef struct {
    char text[256];
} Phrase;

Phrase phrase(const char *format, ...) PRINTF_LIKE(1);
