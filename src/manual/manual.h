/* The formats in which the tables of commands, flags and variables are written into a template. */
#pragma once
#include "run/commands.h"

typedef struct {
    const char *name, *meaning, *page;
} Variable;

extern const Variable variables[];
extern const size_t n_variables;

/* A line of a template that holds only the marker is replaced by what `write` writes. */
typedef struct {
    const char *marker;
    void (*write)(FILE *stream);
} Section;

/* Each list ends with an empty section. */
extern const Section roff_sections[], markdown_sections[], completion_sections[];
