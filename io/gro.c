/* The .gro format: names, positions, velocities and the box, in fixed columns. */
#include "io/gro.h"
#include "base/memory.h"
#include "io/text.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

enum { ATOM_NAME_COLUMN = 10, POSITION_COLUMN = 20, MAX_FIELD_WIDTH = 40, NUMBERS_WRAP_AT = 100000, N_BOX_VALUES = 9 };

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

/* Three fields from `column` on. The last may end early. */
static bool read_vector(const char *line, size_t length, size_t column, size_t width, double vector[3])
{
    for (int d = 0; d < 3; d++, column += width)
        if (column >= length || !read_field(line + column, MIN(width, length - column), &vector[d]))
            return false;
    return true;
}

/* The distance between the decimal points of a position, or 0 if it is not even. */
static size_t field_width(const char *line)
{
    const char *x = strlen(line) > POSITION_COLUMN ? strchr(line + POSITION_COLUMN, '.') : NULL;
    const char *y = x ? strchr(x + 1, '.') : NULL;
    const char *z = y ? strchr(y + 1, '.') : NULL;
    return z && z - y == y - x && y - x <= MAX_FIELD_WIDTH ? (size_t)(y - x) : 0;
}

static void read_name(const char *field, char name[GRO_NAME_LENGTH + 1])
{
    const char *end = field + GRO_NAME_LENGTH;
    while (field < end && *field == ' ')
        field++;
    while (end > field && end[-1] == ' ')
        end--;
    memcpy(name, field, (size_t)(end - field));
}

static Status read_atoms(Gro *gro, Text *text, double *x_nm, Error *err)
{
    size_t width = 0;
    for (int32_t i = 0; i < gro->n_atoms; i++) {
        const char *line = text_next_line(text);
        const size_t length = strlen(line);
        if (i == 0)
            width = field_width(line);
        const size_t velocity_column = POSITION_COLUMN + 3 * width;
        const bool moves =
            length > velocity_column && velocity_column + strspn(line + velocity_column, BLANKS) < length;
        double v[3] = {0};
        const bool placed = width > 0 && read_vector(line, length, POSITION_COLUMN, width, &x_nm[3 * (size_t)i]);
        if (!placed || (moves && !read_vector(line, length, velocity_column, width, v))) {
            error_cause(err, text->origin, "cannot read the %s of atom %d of %d from '%.120s'",
                        placed ? "velocity" : "position", i + 1, gro->n_atoms, line);
            error_cure(err,
                       "the columns are fixed: %d for names and numbers, then three or six numbers of one width, "
                       "the same in every line; also check the number of atoms in line 2",
                       POSITION_COLUMN);
            return BAD_INPUT;
        }
        read_name(line + ATOM_NAME_COLUMN, gro->atom_names[i]);
        gro->velocity[i] = vec3((float)v[0], (float)v[1], (float)v[2]);
        gro->has_velocities = gro->has_velocities || moves;
    }
    return OK;
}

static Status read_box(Gro *gro, Text *text, Error *err)
{
    enum { AX, BY, CZ, AY, AZ, BX, BZ, CX, CY }; /* the file's order */
    char *line = trim(text_next_line(text)), *rest = line;
    double v[N_BOX_VALUES] = {0};
    int n = 0;
    for (char *end; n < N_BOX_VALUES && *rest; n++, rest = end) { /* not by words: a minus sign may touch */
        v[n] = strtod(rest, &end);
        if (end == rest || !isfinite(v[n]))
            break;
    }
    gro->box_origin = text->origin;
    if (*rest || (n != 3 && n != N_BOX_VALUES)) {
        error_cause(err, text->origin, "after %d atoms the box should follow as 3 or 9 numbers, not '%.120s'",
                    gro->n_atoms, line);
        error_cure(err, "correct the box, or the number of atoms in line 2");
        return BAD_INPUT;
    }
    if (v[AX] <= 0.0 || v[BY] <= 0.0 || v[CZ] <= 0.0) {
        error_cause(err, text->origin, "the box, %g by %g by %g nm, has no volume", v[AX], v[BY], v[CZ]);
        error_cure(err, "give the system a box, for instance with gmx editconf -d 1.0");
        return BAD_INPUT;
    }
    if (v[AY] != 0.0 || v[AZ] != 0.0 || v[BZ] != 0.0) {
        error_cause(err, text->origin, "the first box vector must lie along x, and the second in the xy plane");
        error_cure(err, "rotate the system so that the 4th, 5th and 7th numbers are 0");
        return BAD_INPUT;
    }
    gro->box = (Box){.ax = v[AX], .bx = v[BX], .by = v[BY], .cx = v[CX], .cy = v[CY], .cz = v[CZ]};
    return OK;
}

static int64_t lines_left(const Text *text)
{
    int64_t n = 0;
    for (const char *at = text->next; at < text->end; n++)
        at = strchrnul(at, '\n') + 1;
    return n;
}

static Status read_count(Gro *gro, Text *text, Error *err)
{
    char *line = text_next_line(text) ? text_next_line(text) : NULL;
    const char *word = line ? next_word(&line) : NULL;
    int64_t count;
    if (!word || !parse_int(word, &count) || count < 1 || count > INT32_MAX - GRO_FIRST_ATOM_LINE) {
        error_cause(err, text->origin, "a .gro file starts with a line for the title and one for the number of atoms");
        error_cure(err, "correct these lines; gmx editconf converts other formats to .gro");
        return BAD_INPUT;
    }
    gro->n_atoms = (int32_t)count;
    if (lines_left(text) <= count) {
        error_cause(err, text->origin, "%d atoms and a box are announced, but only %d lines follow", gro->n_atoms,
                    (int)lines_left(text));
        error_cure(err, "correct the number, or check that the file is complete");
        return BAD_INPUT;
    }
    return OK;
}

static Status read_frame(Gro *gro, Text *text, Error *err)
{
    TRY(read_count(gro, text, err));
    const size_t n = (size_t)gro->n_atoms;
    gro->atom_names = allocate(n, sizeof *gro->atom_names);
    gro->position = NEW(Position, n);
    gro->velocity = NEW(Vec3, n);
    double *x_nm = NEW(double, 3 * n);
    Status status = read_atoms(gro, text, x_nm, err);
    if (status == OK)
        status = read_box(gro, text, err);
    for (size_t i = 0; status == OK && i < n; i++)
        gro->position[i] = position_from_nm(gro->box, &x_nm[3 * i]);
    free(x_nm);
    return status;
}

Status gro_read(Gro *gro, const char *path, Error *err)
{
    *gro = (Gro){0};
    Text text;
    Status status = text_read(&text, path, NO_ORIGIN, err);
    if (status == OK)
        status = read_frame(gro, &text, err);
    text_destroy(&text);
    return status;
}

void gro_destroy(Gro *gro)
{
    free(gro->atom_names);
    free(gro->position);
    free(gro->velocity);
    *gro = (Gro){0};
}

void gro_write(FILE *file, const System *system, Box box, const double *x_nm, const Vec3 *v)
{
    const char *title = system->title ? system->title : "";
    fprintf(file, "%.*s\n%5d\n", (int)strcspn(title, "\n"), title, system->n_atoms);
    for (int32_t i = 0; i < system->n_atoms; i++) {
        const AtomLabel label = system->labels[i];
        const double *x = &x_nm[3 * (size_t)i];
        fprintf(file, "%5d%-5.5s%5.5s%5d%8.3f%8.3f%8.3f", label.residue_number % NUMBERS_WRAP_AT,
                system->names[label.residue_name], system->names[label.name], (i + 1) % NUMBERS_WRAP_AT, x[0], x[1],
                x[2]);
        if (v)
            fprintf(file, "%8.4f%8.4f%8.4f", v[i].x, v[i].y, v[i].z);
        fputc('\n', file);
    }
    fprintf(file, " %9.5f %9.5f %9.5f", box.ax, box.by, box.cz);
    if (box.bx != 0.0 || box.cx != 0.0 || box.cy != 0.0)
        fprintf(file, " %9.5f %9.5f %9.5f %9.5f %9.5f %9.5f", 0.0, 0.0, box.bx, 0.0, box.cx, box.cy);
    fputc('\n', file);
}
