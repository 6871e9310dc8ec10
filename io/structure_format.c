/* What the formats of structures share. */
#include "io/structure_format.h"
#include "base/memory.h"
#include "base/printable.h"
#include "io/input_limits.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

enum { AX, BY, CZ, AY, AZ, BX, BZ, CX, CY, N_BOX_VALUES }; /* the files' order */
enum { MAX_TITLE_BYTES = 4000 };                           /* GROMACS reads lines of up to 4,095 */

/* Digits around a point, few enough to be exact in a double, so that one division rounds as strtod does. With strtod
 * alone, a file takes four times as long. */
static bool read_plain_decimal(const char *at, const char *end, double *value)
{
    while (at < end && *at == ' ')
        at++;
    const bool negative = at < end && *at == '-';
    at += negative;
    if (end - at < 2 || end - at > DBL_DIG + 1)
        return false;
    int64_t digits = 0, scale = 0;
    for (; at < end; at++) {
        if (*at >= '0' && *at <= '9') {
            digits = 10 * digits + (*at - '0');
            scale *= 10;
        } else if (*at == '.' && scale == 0) {
            scale = 1;
        } else {
            return false;
        }
    }
    if (scale == 0)
        return false;
    *value = (negative ? -(double)digits : (double)digits) / (double)scale;
    return true;
}

static bool read_field(const char *at, size_t width, double *value)
{
    if (read_plain_decimal(at, at + width, value))
        return true;
    char field[MAX_FIELD_WIDTH + 1] = {0};
    memcpy(field, at, width);
    return parse_double(trim(field), value) && fabs(*value) <= FLT_MAX;
}

bool read_columns(const char *line, size_t length, size_t column, size_t width, double vector[3])
{
    for (int d = 0; d < 3; d++, column += width)
        if (column >= length || !read_field(line + column, MIN(width, length - column), &vector[d]))
            return false;
    return true;
}

int read_numbers(const char **text, double *values, int most)
{
    int n = 0;
    for (char *end; n < most; n++, *text = end) {
        values[n] = strtod(*text, &end);
        if (end == *text || !(fabs(values[n]) <= FLT_MAX))
            break;
    }
    *text += strspn(*text, BLANKS);
    return n;
}

Status structure_add_atom(Structure *structure, const char *name, const double x_nm[3], Origin origin, Error *err)
{
    TRY(limit_atoms(structure->n_atoms + 1, origin, err));
    const size_t n = (size_t)structure->n_atoms++;
    if (n == structure->capacity) {
        size_t capacities[] = {n, n};
        RESERVE(structure->atoms, capacities[0], n + 1);
        RESERVE(structure->x_nm, capacities[1], n + 1);
        RESERVE(structure->velocity, structure->capacity, n + 1);
    }
    char field[MAX_NAME_LENGTH + 1] = {0};
    if (name)
        memcpy(field, name, (size_t)structure->name_length);
    structure->atoms[n] = (StructureAtom){.line = origin.line};
    name = make_printable(trim(field));
    memcpy(structure->atoms[n].name, name, strlen(name));
    memcpy(structure->x_nm[n], x_nm, sizeof structure->x_nm[n]);
    structure->velocity[n] = vec3(0.0f, 0.0f, 0.0f);
    return OK;
}

bool structure_read_box(Structure *structure, const char *line, Origin origin)
{
    double v[N_BOX_VALUES] = {0};
    const int n = read_numbers(&line, v, N_BOX_VALUES);
    const double vectors[3][3] = {{v[AX], v[AY], v[AZ]}, {v[BX], v[BY], v[BZ]}, {v[CX], v[CY], v[CZ]}};
    memcpy(structure->box, vectors, sizeof vectors);
    structure->box_origin = origin;
    return *line == '\0' && (n == 3 || n == N_BOX_VALUES);
}

/* As "%*.*f". False for a value that is too wide, or so near a tie that the product's rounding could decide it. */
static bool format_plain_decimal(char *field, double value, int width, int decimals)
{
    double scaled = fabs(value);
    for (int k = 0; k < decimals; k++)
        scaled *= 10.0;
    const double most = 1e11, least_from_tie = 1e-3; /* far above what ten roundings of such a number lose */
    if (!(scaled < most))
        return false;
    int64_t digits = (int64_t)(scaled + 0.5);
    if (fabs(scaled - (double)digits) > 0.5 - least_from_tie)
        return false;
    const int point = width - 1 - decimals;
    int at = width - 1;
    for (; at >= 0 && (digits > 0 || at >= point - 1); at--) {
        field[at] = (char)(at == point ? '.' : '0' + digits % 10);
        digits /= at == point ? 1 : 10;
    }
    if (digits > 0 || (signbit(value) && at < 0))
        return false;
    if (signbit(value))
        field[at--] = '-';
    while (at >= 0)
        field[at--] = ' ';
    return true;
}

/* With fprintf alone, a file takes three times as long. */
void write_columns(FILE *file, const double vector[3], int width, int decimals)
{
    char field[MAX_FIELD_WIDTH];
    for (int d = 0; d < 3; d++)
        if (format_plain_decimal(field, vector[d], width, decimals))
            fwrite_unlocked(field, 1, (size_t)width, file);
        else
            fprintf(file, "%*.*f", width, decimals, vector[d]);
}

void write_title(FILE *file, const System *system)
{
    char title[MAX_TITLE_BYTES + 1];
    snprintf(title, sizeof title, "%s", system->title ? system->title : "");
    fprintf(file, "%s\n", make_printable(title));
}

void write_box(FILE *file, Box box, int width, int decimals)
{
    const double v[N_BOX_VALUES] = {
        [AX] = box.ax, [BY] = box.by, [CZ] = box.cz, [BX] = box.bx, [CX] = box.cx, [CY] = box.cy};
    const int n = box.bx != 0.0 || box.cx != 0.0 || box.cy != 0.0 ? N_BOX_VALUES : 3;
    for (int k = 0; k < n; k++)
        fprintf(file, " %*.*f", width, decimals, v[k]);
    fputc('\n', file);
}
