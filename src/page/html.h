/* Writes HTML so that text stays text. */
#pragma once
#include "base/error.h"

/* As fprintf, for %s, %d, %f, %g and %%. Markup can come only from the format, since every %s is escaped, for use as
 * text or within an attribute's quotes. */
void html(FILE *out, const char *format, ...) PRINTF_LIKE(2);
