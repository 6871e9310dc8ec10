/* The .g96 format of GROMOS: blocks of positions, velocities and the box, each closed by END. */
#include "io/structure_format.h"

#include <string.h>

enum { NAME_LENGTH = 5, NAME_COLUMN = 12, VECTOR_COLUMN = 24, ATOMS_WRAP_AT = 10000000, RESIDUES_WRAP_AT = 100000 };

/* The next line that is neither blank nor a comment, without the blanks at its end; or NULL. */
static const char *next_entry(Text *text)
{
    for (char *line; (line = text_next_line(text));) {
        const char *start = trim(line);
        if (*start != '\0' && *start != '#')
            return line;
    }
    return NULL;
}

static bool is_word(const char *line, const char *word)
{
    return strcmp(line + strspn(line, BLANKS), word) == 0;
}

/* Sets *line to NULL at the block's end. */
static Status next_in_block(Text *text, const char **line, Error *err)
{
    *line = next_entry(text);
    if (!*line) {
        error_cause(err, text->origin, "the file ends within a block");
        error_cure(err, "close each block with END, and check that the file is complete");
        return BAD_INPUT;
    }
    if (is_word(*line, "END"))
        *line = NULL;
    return OK;
}

static Status read_vector(const char *line, bool labelled, Origin origin, double vector[3], Error *err)
{
    const char *rest = line + (labelled ? strnlen(line, VECTOR_COLUMN) : 0);
    if (read_numbers(&rest, vector, 3) == 3 && (*rest == '\0' || *rest == '#'))
        return OK;
    error_cause(err, origin, "cannot read x, y and z from '%.120s'", line);
    error_cure(err,
               "in POSITION and VELOCITY, they follow %d columns of names and numbers; in POSITIONRED and "
               "VELOCITYRED, they stand alone",
               VECTOR_COLUMN);
    return BAD_INPUT;
}

static Status read_positions(Structure *g96, Text *text, bool labelled, Error *err)
{
    g96->count_origin = text->origin;
    g96->name_length = labelled ? NAME_LENGTH : 0;
    for (const char *line;;) {
        TRY(next_in_block(text, &line, err));
        if (!line)
            return OK;
        double x[3];
        TRY(read_vector(line, labelled, text->origin, x, err));
        TRY(structure_add_atom(g96, labelled ? line + NAME_COLUMN : NULL, x, text->origin, err));
    }
}

static Status read_velocities(Structure *g96, Text *text, bool labelled, Error *err)
{
    const Origin heading = text->origin;
    int32_t n = 0;
    for (const char *line;; n++) {
        TRY(next_in_block(text, &line, err));
        if (!line)
            break;
        double v[3];
        TRY(read_vector(line, labelled, text->origin, v, err));
        if (n < g96->n_atoms)
            g96->velocity[n] = vec3((float)v[0], (float)v[1], (float)v[2]);
    }
    g96->has_velocities = true;
    if (n == g96->n_atoms)
        return OK;
    error_cause(err, heading, "%d velocities follow %d positions", n, g96->n_atoms);
    error_cure(err, "give each atom a velocity, after the positions, or remove the block");
    return BAD_INPUT;
}

static Status read_box(Structure *g96, Text *text, Error *err)
{
    const char *line;
    TRY(next_in_block(text, &line, err));
    if (line && structure_read_box(g96, line, text->origin))
        return OK;
    error_cause(err, text->origin, "the box should be 3 or 9 numbers, not '%.120s'", line ? line : "END");
    error_cure(err, "correct the box");
    return BAD_INPUT;
}

static Status skip_block(Text *text, Error *err)
{
    for (const char *line = ""; line;)
        TRY(next_in_block(text, &line, err));
    return OK;
}

/* The first frame ends with its box, or else where the next positions begin. */
static Status read_blocks(Structure *g96, Text *text, Error *err)
{
    for (const char *line; (line = next_entry(text));) {
        const bool positions = is_word(line, "POSITION") || is_word(line, "POSITIONRED");
        if (is_word(line, "BOX"))
            return read_box(g96, text, err);
        if (positions && g96->n_atoms > 0)
            return OK;
        if (positions)
            TRY(read_positions(g96, text, is_word(line, "POSITION"), err));
        else if (is_word(line, "VELOCITY") || is_word(line, "VELOCITYRED"))
            TRY(read_velocities(g96, text, is_word(line, "VELOCITY"), err));
        else if (!is_word(line, "END")) /* which is left over after the title END */
            TRY(skip_block(text, err));
    }
    return OK;
}

static Status g96_read(Structure *g96, Text *text, Error *err)
{
    TRY(read_blocks(g96, text, err));
    if (g96->n_atoms > 0)
        return OK;
    error_cause(err, g96->count_origin, "no POSITION or POSITIONRED block with atoms comes before the box");
    error_cure(err, "check that it is the file you meant, and that its extension names its format");
    return BAD_INPUT;
}

static void write_entry(FILE *file, const System *system, int32_t i, double x, double y, double z)
{
    const AtomLabel label = system->labels[i];
    fprintf(file, "%5d %-5.5s %-5.5s%7d", label.residue_number % RESIDUES_WRAP_AT, system->names[label.residue_name],
            system->names[label.name], (i + 1) % ATOMS_WRAP_AT);
    write_columns(file, (const double[]){x, y, z}, 15, 9);
    fputc('\n', file);
}

static void g96_write(FILE *file, const System *system, Box box, const double *x_nm, const Vec3 *v)
{
    fputs("TITLE\n", file);
    write_title(file, system);
    fputs("END\nPOSITION\n", file);
    for (int32_t i = 0; i < system->n_atoms; i++, x_nm += 3)
        write_entry(file, system, i, x_nm[0], x_nm[1], x_nm[2]);
    fputs(v ? "END\nVELOCITY\n" : "", file);
    for (int32_t i = 0; v && i < system->n_atoms; i++)
        write_entry(file, system, i, v[i].x, v[i].y, v[i].z);
    fputs("END\nBOX\n", file);
    write_box(file, box, 14, 9);
    fputs("END\n", file);
}

const StructureFormat g96_format = {g96_read, g96_write};
