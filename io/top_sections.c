/* Walks through a topology's sections. */
#include "io/top_sections.h"
#include "base/memory.h"
#include "io/input_limits.h"
#include "io/top_molecule_lines.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_MOLECULE_TYPES = 100000, AMBIGUOUS = -2 };
/* A section in the wrong place, or in a wrong format, fails in every line. */
enum { MAX_FAULTS_TOLD_A_SECTION = 3 };

typedef struct {
    Statement *statement;
    const TopologyOptions *options;
    const Preprocessor *preprocessor;
    const SectionName *section; /* NULL before the first */
    bool seen[SECTION_NONE];
    Molecule *molecule; /* the one that is open to more sections, or NULL */
    int n_faults;       /* in this section */
    Dictionary gaps;
    Dictionary caseless_names;   /* of molecule types */
    int32_t *caseless_molecules; /* for each of those, its molecule type, or AMBIGUOUS */
    size_t caseless_capacity;
    bool leap_order;
    LeapHistory leap;
    Line line;
} Reader;

static bool is_of_force_field(Section section)
{
    return section < SECTION_MOLECULETYPE;
}

static bool is_of_molecule(Section section)
{
    return section > SECTION_MOLECULETYPE && section < SECTION_SYSTEM;
}

/* The section that must have come earlier. */
static Section prerequisite(Section section)
{
    switch (section) {
    case SECTION_DEFAULTS:
        return SECTION_NONE;
    case SECTION_ATOMTYPES:
        return SECTION_DEFAULTS;
    case SECTION_ATOMS:
    case SECTION_SYSTEM:
        return SECTION_MOLECULETYPE;
    case SECTION_MOLECULES:
        return SECTION_SYSTEM;
    case SECTION_INTERMOLECULAR:
        return SECTION_MOLECULES;
    default:
        return is_of_molecule(section) ? SECTION_ATOMS : SECTION_ATOMTYPES;
    }
}

static Status begin_section(Reader *reader, char *heading, Error *err)
{
    const Origin origin = reader->line.origin;
    *strchrnul(heading, ']') = '\0';
    const char *name = trim(heading + 1);
    reader->section = section_named(name);
    if (!reader->section) {
        error_cause(err, origin, "there is no section [ %s ]", name);
        error_cure(err, "check its spelling");
        return BAD_INPUT;
    }
    const Section section = reader->section->section, needed = prerequisite(section);
    if (is_of_force_field(section) && reader->seen[SECTION_MOLECULETYPE]) {
        error_cause(err, origin, "[ %s ] belongs to the force field, but comes after a [ moleculetype ]", name);
        error_cure(err, "move it, or the #include that brings it, to between the force field and the first molecule");
        return BAD_INPUT;
    }
    if (needed != SECTION_NONE && !reader->seen[needed]) {
        error_cause(err, origin, "[ %s ] comes before any [ %s ]", name, section_name(needed));
        if (is_of_force_field(needed))
            error_cure(err, "#include the force field before this line");
        else
            error_cure(err, "put [ %s ] before it", section_name(needed));
        return BAD_INPUT;
    }
    reader->seen[section] = true;
    reader->n_faults = 0;
    if (section == SECTION_MOLECULETYPE || section == SECTION_MOLECULES)
        reader->molecule = NULL;
    if (section == SECTION_INTERMOLECULAR) {
        reader->molecule = &reader->statement->topology.intermolecular;
        reader->molecule->name = "the system";
    }
    reader->leap_order = preprocessor_defines(reader->preprocessor, "_FF_AMBER_LEAP_ATOM_REORDERING");
    return OK;
}

static const char *without_case(const char *name, char lowered[MAX_NAME_BYTES + 1])
{
    for (char *to = lowered; (*to = (char)tolower((unsigned char)*name)); to++)
        name++;
    return lowered;
}

static void note_caseless_name(Reader *reader, const char *name, int32_t molecule)
{
    char lowered[MAX_NAME_BYTES + 1];
    const size_t n_before = reader->caseless_names.n;
    const size_t number = (size_t)dictionary_add_name(&reader->caseless_names, without_case(name, lowered));
    RESERVE(reader->caseless_molecules, reader->caseless_capacity, number + 1);
    reader->caseless_molecules[number] = number == n_before ? molecule : AMBIGUOUS;
}

static Status begin_molecule(Reader *reader, const Line *line, Error *err)
{
    Topology *topology = &reader->statement->topology;
    Molecule molecule = {.labels = &topology->labels, .origin = line->origin};
    TRY(line_require(line, 2, "the molecule's name and nrexcl", err));
    TRY(line_int(line, 1, "nrexcl", &molecule.nrexcl, err));
    if (molecule.nrexcl < 0) {
        error_cause(err, line->origin, "nrexcl is %d", molecule.nrexcl);
        error_cure(err, "give the number of bonds within which atoms do not see each other, 3 in most force fields");
        return BAD_INPUT;
    }
    if (topology->n_molecules == MAX_MOLECULE_TYPES) {
        error_cause(err, line->origin, "the topology has more than %d molecule types", MAX_MOLECULE_TYPES);
        error_cure(err, "let equal molecules be copies of one type");
        return BAD_INPUT;
    }
    const int32_t number = dictionary_add_name(&topology->molecule_names, line->words[0]);
    molecule.name = dictionary_name(&topology->molecule_names, number);
    if ((size_t)number < topology->n_molecules) {
        const Origin before = topology->molecules[number].origin;
        error_cause(err, line->origin, "molecule type %s is already defined at %s:%d", molecule.name, before.file,
                    before.line);
        error_cure(err, "include its file only once, or rename one of the two");
        return BAD_INPUT;
    }
    note_caseless_name(reader, molecule.name, number);
    RESERVE(topology->molecules, topology->molecule_capacity, topology->n_molecules + 1);
    reader->molecule = &topology->molecules[topology->n_molecules++];
    *reader->molecule = molecule;
    return OK;
}

/* The case of the name matters only where two would match without it. */
static Status find_molecule(const Reader *reader, const Line *line, size_t *molecule, Error *err)
{
    const char *name = line->words[0];
    int32_t found = dictionary_find_name(&reader->statement->topology.molecule_names, name);
    if (found == ABSENT) {
        char lowered[MAX_NAME_BYTES + 1];
        const int32_t number = dictionary_find_name(&reader->caseless_names, without_case(name, lowered));
        found = number == ABSENT ? ABSENT : reader->caseless_molecules[number];
    }
    *molecule = (size_t)found;
    if (found >= 0)
        return OK;
    error_cause(err, line->origin, "there is no molecule type `%s`%s", name,
                found == AMBIGUOUS ? ", and several differ from it only in case" : "");
    error_cure(err, "use the name in its [ moleculetype ], and #include its file before [ system ]");
    return BAD_INPUT;
}

static Status add_block(Reader *reader, const Line *line, Error *err)
{
    MoleculeBlock block = {0};
    TRY(line_require(line, 2, "the molecule type and the number of its copies", err));
    TRY(find_molecule(reader, line, &block.molecule, err));
    TRY(line_int(line, 1, "the number of copies", &block.n_copies, err));
    return topology_add_block(&reader->statement->topology, block, line->origin, err);
}

static Status read_molecule_line(Reader *reader, Error *err)
{
    if (!reader->molecule) {
        error_cause(err, reader->line.origin, "this line of [ %s ] belongs to no molecule type", reader->section->name);
        error_cure(err, "put the section, or its #include, right after its molecule's other sections, and give that "
                        "molecule's name and nrexcl in [ moleculetype ]");
        return BAD_INPUT;
    }
    if (reader->statement->lacks_molecules) /* the system's atoms have no numbers */
        return OK;
    const MoleculeReader molecule_reader = {.topology = &reader->statement->topology,
                                            .molecule = reader->molecule,
                                            .force_field = &reader->statement->force_field,
                                            .options = reader->options,
                                            .reported = &reader->gaps,
                                            .leap = reader->leap_order ? &reader->leap : NULL};
    const Status status = molecule_read_line(molecule_reader, reader->section, &reader->line, err);
    reader->molecule->lacks_lines |= status != OK;
    return status;
}

static Status read_line(Reader *reader, char *text, Error *err)
{
    if (text[0] == '[')
        return begin_section(reader, text, err);
    if (!reader->section) /* force fields put their banners here */
        return OK;
    Statement *statement = reader->statement;
    const Section section = reader->section->section;
    if (section == SECTION_INTERMOLECULAR) {
        error_cause(err, reader->line.origin, "this line of [ intermolecular_interactions ] has no section");
        error_cure(err, "put a heading such as [ bonds ] before it");
        return BAD_INPUT;
    }
    if (section == SECTION_SYSTEM) {
        free(statement->title);
        statement->title = copy_string(text);
        return OK;
    }
    TRY(line_split(&reader->line, text, err));
    if (is_of_force_field(section))
        return force_field_read_line(&statement->force_field, section, &reader->line, err);
    if (is_of_molecule(section))
        return read_molecule_line(reader, err);
    if (section == SECTION_MOLECULETYPE)
        return begin_molecule(reader, &reader->line, err);
    const Status status = add_block(reader, &reader->line, err);
    statement->lacks_molecules |= status != OK;
    return status;
}

/* Whether later lines still make sense if one line of the section is lost. */
static bool can_lose_a_line(Section section)
{
    return section != SECTION_DEFAULTS && section != SECTION_ATOMTYPES && section != SECTION_CMAPTYPES &&
           section != SECTION_MOLECULETYPE && section != SECTION_ATOMS;
}

static bool is_plain_ascii(const char *text)
{
    while ((*text >= ' ' && *text <= '~') || *text == '\t')
        text++;
    return *text == '\0';
}

/* Names may hold any character, so an odd one is only a suspect, once the line has failed. It may well be invisible. */
static Status read_line_or_explain(Reader *reader, char *text, Error *err)
{
    const bool is_plain = is_plain_ascii(text);
    const Status status = read_line(reader, text, err);
    if (status != OK && !is_plain)
        snprintf(strchr(err->cause, '\0'), sizeof err->cause - strlen(err->cause),
                 "; the line holds a character outside plain ASCII, such as a no-break space or a long dash");
    return status;
}

static Status read_lines(Reader *reader, Preprocessor *preprocessor, Error *err)
{
    while (!remarks_overflow(reader->line.remarks)) {
        char *text;
        TRY(preprocessor_next(preprocessor, &text, &reader->line.origin, err));
        if (!text)
            return OK;
        const bool is_vital = text[0] == '[' || !reader->section || !can_lose_a_line(reader->section->section);
        const Status status = read_line_or_explain(reader, text, err);
        if (status != OK && is_vital)
            return status;
        if (status != OK && reader->n_faults++ < MAX_FAULTS_TOLD_A_SECTION)
            remarks_survive(reader->line.remarks, status, err);
    }
    return remarks_verdict(reader->line.remarks, err);
}

Status read_sections(Statement *statement, const TopologyOptions *options, Preprocessor *preprocessor, Remarks *remarks,
                     Error *err)
{
    Reader reader = {.statement = statement, .options = options, .preprocessor = preprocessor, .line.remarks = remarks};
    const Status status = read_lines(&reader, preprocessor, err);
    leap_history_destroy(&reader.leap);
    dictionary_destroy(&reader.gaps);
    dictionary_destroy(&reader.caseless_names);
    free(reader.caseless_molecules);
    free(reader.line.words);
    return status;
}
