/* What the formats of structures share. */
#pragma once
#include "io/structure.h"
#include "io/text.h"

enum { MAX_FIELD_WIDTH = 40 };

typedef struct {
    /* Reads one frame, and leaves `text` after it. */
    Status (*read)(Structure *structure, Text *text, Error *err);
    void (*write)(FILE *file, const System *system, Box box, const double *x_nm, const Vec3 *v);
} StructureFormat;

extern const StructureFormat gro_format, pdb_format, g96_format;
/* By the extension; NULL if it names none. */
const StructureFormat *structure_format_of(const char *path);

/* Three fields of one width from `column` on. The last may end early. */
bool read_columns(const char *line, size_t length, size_t column, size_t width, double vector[3]);
/* Returns how many it read, and moves past them and any blanks. A minus sign may touch the number before it. */
int read_numbers(const char **text, double *values, int most);

/* `name` is a field of name_length letters, or NULL. The atom is at rest. */
Status structure_add_atom(Structure *structure, const char *name, const double x_nm[3], Origin origin, Error *err);
/* From a line of 3 or 9 numbers, as .gro and .g96 have it. */
bool structure_read_box(Structure *structure, const char *line, Origin origin);

/* Each number as by "%*.*f". There are 1 to 9 decimals, and the width is from decimals + 2 to MAX_FIELD_WIDTH. */
void write_columns(FILE *file, const double vector[3], int width, int decimals);
void write_title(FILE *file, const System *system);
void write_box(FILE *file, Box box, int width, int decimals);
