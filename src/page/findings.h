/* What the page has to say of a run, in plain words. */
#pragma once
#include "base/error.h"

#include <stddef.h>

/* From the gravest. A remark is no sign of a fault, and a passed check shows what was looked at. */
typedef enum { LEVEL_FAULT, LEVEL_DOUBT, LEVEL_REMARK, LEVEL_PASSED, N_LEVELS } Level;

typedef struct {
    Level level;
    const char *heading; /* a literal */
    char *text;
} Finding;

typedef struct {
    Finding *of;
    size_t n, capacity;
} Findings;

void findings_add(Findings *findings, Level level, const char *heading, const char *format, ...) PRINTF_LIKE(4);
int findings_count(const Findings *findings, Level level);
void findings_destroy(Findings *findings);
