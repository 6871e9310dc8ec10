/* The .gro format: names, positions, velocities and the box, in fixed columns. */
#include "io/input_limits.h"
#include "io/structure_format.h"

#include <string.h>

enum { NAME_LENGTH = 5, NAME_COLUMN = 10, POSITION_COLUMN = 20, NUMBERS_WRAP_AT = 100000 };

/* The distance between the decimal points of a position, or 0 if it is not even. */
static size_t field_width(const char *line)
{
    const char *x = strlen(line) > POSITION_COLUMN ? strchr(line + POSITION_COLUMN, '.') : NULL;
    const char *y = x ? strchr(x + 1, '.') : NULL;
    const char *z = y ? strchr(y + 1, '.') : NULL;
    return z && z - y == y - x && y - x <= MAX_FIELD_WIDTH ? (size_t)(y - x) : 0;
}

static Status read_atoms(Structure *gro, Text *text, int32_t n_atoms, Error *err)
{
    size_t width = 0;
    for (int32_t i = 0; i < n_atoms; i++) {
        const char *line = text_next_line(text);
        const size_t length = strlen(line);
        if (i == 0)
            width = field_width(line);
        const size_t velocity_column = POSITION_COLUMN + 3 * width;
        const bool moves =
            length > velocity_column && velocity_column + strspn(line + velocity_column, BLANKS) < length;
        double x[3], v[3] = {0};
        const bool placed = width > 0 && read_columns(line, length, POSITION_COLUMN, width, x);
        if (!placed || (moves && !read_columns(line, length, velocity_column, width, v))) {
            error_cause(err, text->origin, "cannot read the %s of atom %d of %d from '%.120s'",
                        placed ? "velocity" : "position", i + 1, n_atoms, line);
            error_cure(err,
                       "the columns are fixed: %d for names and numbers, then three or six numbers of one width, "
                       "the same in every line; also check the number of atoms in line 2",
                       POSITION_COLUMN);
            return BAD_INPUT;
        }
        TRY(structure_add_atom(gro, line + NAME_COLUMN, x, text->origin, err));
        gro->velocity[i] = vec3((float)v[0], (float)v[1], (float)v[2]);
        gro->has_velocities = gro->has_velocities || moves;
    }
    return OK;
}

static Status read_box(Structure *gro, Text *text, Error *err)
{
    const char *line = trim(text_next_line(text));
    if (structure_read_box(gro, line, text->origin))
        return OK;
    error_cause(err, text->origin, "after %d atoms the box should follow as 3 or 9 numbers, not '%.120s'", gro->n_atoms,
                line);
    error_cure(err, "correct the box, or the number of atoms in line 2");
    return BAD_INPUT;
}

static int64_t lines_left(const Text *text, int64_t most)
{
    int64_t n = 0;
    for (const char *at = text->next; at < text->end && n < most; n++)
        at = strchrnul(at, '\n') + 1;
    return n;
}

static Status read_count(Text *text, int32_t *n_atoms, Error *err)
{
    char *line = text_next_line(text) ? text_next_line(text) : NULL;
    const char *word = line ? next_word(&line) : NULL;
    int64_t count;
    if (!word || !parse_int(word, &count) || count < 1) {
        error_cause(err, text->origin, "a .gro file starts with a line for the title and one for the number of atoms");
        error_cure(err, "correct these lines, or give the file the extension of its format");
        return BAD_INPUT;
    }
    TRY(limit_atoms(count, text->origin, err));
    *n_atoms = (int32_t)count;
    const int64_t n_lines = lines_left(text, count + 1);
    if (n_lines <= count) {
        error_cause(err, text->origin, "%d atoms and a box are announced, but only %d lines follow", *n_atoms,
                    (int)n_lines);
        error_cure(err, "correct the number, or check that the file is complete");
        return BAD_INPUT;
    }
    return OK;
}

static Status gro_read(Structure *gro, Text *text, Error *err)
{
    int32_t n_atoms;
    TRY(read_count(text, &n_atoms, err));
    gro->count_origin = text->origin;
    gro->name_length = NAME_LENGTH;
    TRY(read_atoms(gro, text, n_atoms, err));
    return read_box(gro, text, err);
}

static void gro_write(FILE *file, const System *system, Box box, const double *x_nm, const Vec3 *v)
{
    write_title(file, system);
    fprintf(file, "%5d\n", system->n_atoms);
    for (int32_t i = 0; i < system->n_atoms; i++) {
        const AtomLabel label = system->labels[i];
        fprintf(file, "%5d%-5.5s%5.5s%5d", label.residue_number % NUMBERS_WRAP_AT, system->names[label.residue_name],
                system->names[label.name], (i + 1) % NUMBERS_WRAP_AT);
        write_columns(file, &x_nm[3 * (size_t)i], 8, 3);
        if (v)
            write_columns(file, (const double[]){v[i].x, v[i].y, v[i].z}, 8, 4);
        fputc('\n', file);
    }
    write_box(file, box, 9, 5);
}

const StructureFormat gro_format = {gro_read, gro_write};
