/* Reads the force field's sections. */
#include "io/top_force_field.h"
#include "base/memory.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* The place, from 1, of a word among choices that may also be given by that number; or 0. */
static int choice_of(const char *word, const char *const *choices, size_t n_choices)
{
    int64_t number;
    if (parse_int(word, &number))
        return number >= 1 && number <= (int64_t)n_choices ? (int)number : 0;
    for (size_t i = 0; i < n_choices; i++)
        if (strcasecmp(word, choices[i]) == 0)
            return (int)i + 1;
    return 0;
}

static Status read_defaults(ForceField *force_field, const Line *line, Error *err)
{
    static const char *const potentials[] = {"LJ", "Buckingham"};
    static const char *const rules[] = {"Geometric", "Arithmetic", "GeomSigEps"};
    if (force_field->rule != RULE_UNSET) {
        error_cause(err, line->origin, "this is a second line of [ defaults ]");
        error_cure(err, "include only one force field, and remove [ defaults ] from the files of single molecules");
        return BAD_INPUT;
    }
    TRY(line_require(line, 2, "nbfunc and comb-rule, then perhaps gen-pairs, fudgeLJ and fudgeQQ", err));
    const int potential = choice_of(line->words[0], potentials, COUNT(potentials));
    if (potential != 1) {
        error_cause(err, line->origin, "nbfunc %s%s is not supported", line->words[0],
                    potential ? " (Buckingham)" : "");
        error_cure(err, "use a force field with nbfunc 1, Lennard-Jones");
        return BAD_INPUT;
    }
    force_field->rule = (CombinationRule)choice_of(line->words[1], rules, COUNT(rules));
    if (force_field->rule == RULE_UNSET) {
        error_cause(err, line->origin, "there is no combination rule `%s`", line->words[1]);
        error_cure(err, "use 1 (geometric in C6 and C12), 2 (arithmetic in sigma) or 3 (geometric in sigma)");
        return BAD_INPUT;
    }
    const int gen_pairs = line->n > 2 ? toupper((unsigned char)line->words[2][0]) : 'N';
    force_field->generates_pairs = gen_pairs == 'Y';
    if (gen_pairs != 'Y' && gen_pairs != 'N')
        error_cause(remarks_add(line->remarks, NOTE), line->origin, "gen-pairs is `%s`, which counts as no",
                    line->words[2]);
    double repulsion_power = 12;
    double *const numbers[] = {&force_field->fudge_lj, &force_field->fudge_qq, &repulsion_power};
    const char *const names[] = {"fudgeLJ", "fudgeQQ", "the repulsion's power"};
    force_field->fudge_lj = force_field->fudge_qq = 1;
    for (size_t i = 0; i < COUNT(numbers) && 3 + i < line->n; i++)
        TRY(line_double(line, 3 + i, names[i], numbers[i], err));
    if (repulsion_power == 12)
        return OK;
    error_cause(err, line->origin, "a repulsion of power %g is not supported", repulsion_power);
    error_cure(err, "use a force field with the usual power of 12");
    return BAD_INPUT;
}

static bool is_one_letter(const char *word)
{
    return isalpha((unsigned char)word[0]) && word[1] == '\0';
}

static bool is_one_digit(const char *word)
{
    return isdigit((unsigned char)word[0]) && word[1] == '\0';
}

static Status read_particle(const Line *line, size_t column, Particle *particle, Error *err)
{
    const char *word = line->words[column];
    const int letter = toupper((unsigned char)word[0]);
    *particle = strchr("AN", letter) ? PARTICLE_ATOM : strchr("VD", letter) ? PARTICLE_SITE : PARTICLE_SHELL;
    if (is_one_letter(word) && strchr("ANVDSB", letter))
        return OK;
    error_cause(err, line->origin, "the particle type in column %zu is `%s`", column + 1, word);
    error_cure(err, "write A for an atom or V for a virtual site, after the mass and the charge");
    return BAD_INPUT;
}

/* The bonded type and the atomic number are optional, and the place of the particle's letter tells how many stand. */
static Status read_atom_type(ForceField *force_field, const Line *line, Error *err)
{
    static const char columns[] = "name, perhaps bonded type and atomic number, then mass, charge, particle type and "
                                  "two Lennard-Jones values";
    TRY(line_require(line, 6, columns, err));
    const size_t letter = is_one_letter(line->words[5]) ? 5 : is_one_letter(line->words[3]) ? 3 : 4;
    TRY(line_require(line, letter + 3, columns, err));
    int64_t atomic_number;
    const bool has_number = letter > 3 && parse_int(line->words[letter - 3], &atomic_number);
    const bool has_bonded_type = letter == 5 || (letter == 4 && !has_number);
    const char *name = line->words[0], *bonded_name = line->words[has_bonded_type ? 1 : 0];
    if (is_one_digit(name) || is_one_digit(bonded_name)) {
        error_cause(err, line->origin, "an atom type named by one digit could not be told from a function number");
        error_cure(err, "give it a longer name");
        return BAD_INPUT;
    }
    AtomType type = {.atomic_number = has_number ? (int32_t)atomic_number : ABSENT, .origin = line->origin};
    TRY(read_particle(line, letter, &type.particle, err));
    TRY(line_double(line, letter - 2, "the mass", &type.mass_u, err));
    TRY(line_double(line, letter - 1, "the charge", &type.charge_e, err));
    for (size_t k = 0; k < 2; k++)
        TRY(line_double(line, letter + 1 + k, "the Lennard-Jones value", &type.lj[k], err));
    type.bonded_type = dictionary_add_name(&force_field->bonded_type_names, bonded_name);

    const size_t n_before = force_field->type_names.n;
    const size_t number = (size_t)dictionary_add_name(&force_field->type_names, name);
    RESERVE(force_field->types, force_field->type_capacity, force_field->type_names.n);
    if (number < n_before) {
        const Origin before = force_field->types[number].origin;
        Error *warning = remarks_add(line->remarks, WARNING);
        error_cause(warning, line->origin, "this line replaces atom type %s of %s:%d", name, before.file, before.line);
        error_cure(warning, "remove one of the two, or rename this one");
    }
    force_field->types[number] = type;
    return OK;
}

static Status find_type(const Dictionary *names, const char *adjective, const Line *line, size_t column, int32_t *type,
                        Error *err)
{
    *type = dictionary_find_name(names, line->words[column]);
    if (*type != ABSENT)
        return OK;
    error_cause(err, line->origin, "there is no %satom type `%s`", adjective, line->words[column]);
    error_cure(err, "check its spelling and case, or define it in [ atomtypes ] before this line");
    return BAD_INPUT;
}

Status force_field_atom_type(const ForceField *force_field, const Line *line, size_t column, int32_t *type, Error *err)
{
    return find_type(&force_field->type_names, "", line, column, type, err);
}

static Status read_tuple(const ForceField *force_field, Section section, const Line *line, TypeTuple *tuple, Error *err)
{
    for (size_t k = 0; k < (size_t)tuple->n; k++) {
        if (section == SECTION_NONBOND_PARAMS || section == SECTION_PAIRTYPES)
            TRY(force_field_atom_type(force_field, line, k, &tuple->types[k], err));
        else if (section == SECTION_DIHEDRALTYPES && strcmp(line->words[k], "X") == 0)
            tuple->types[k] = ANY_TYPE;
        else
            TRY(find_type(&force_field->bonded_type_names, "bonded ", line, k, &tuple->types[k], err));
    }
    return OK;
}

static Status read_parameters(ForceField *force_field, Section section, const Line *line, Error *err)
{
    const bool names_a_pair = section == SECTION_DIHEDRALTYPES && line->n > 2 && is_one_digit(line->words[2]);
    const size_t n_names = names_a_pair ? 2 : section_arity(section);
    TRY(line_require(line, n_names + 1, "the atom types, the function and the parameters", err));
    const Form *form;
    TRY(form_of_line(line, section, n_names, &form, err));
    TypeTuple tuple = {.n = (int32_t)n_names};
    TRY(read_tuple(force_field, section, line, &tuple, err));
    if (form->kind == KIND_UNSUPPORTED) /* a molecule that needs it is refused */
        return OK;
    if (names_a_pair && form->kind == TERM_IMPROPER)
        tuple = (TypeTuple){4, {tuple.types[0], ANY_TYPE, ANY_TYPE, tuple.types[1]}};
    else if (names_a_pair)
        tuple = (TypeTuple){4, {ANY_TYPE, tuple.types[0], tuple.types[1], ANY_TYPE}};
    TwoStates values;
    int n_states;
    TRY(form_values(line, form, n_names + 1, false, &values, &n_states, err));
    return types_add(&force_field->tables[form->kind], tuple, form, values, line, err);
}

Status force_field_read_line(ForceField *force_field, Section section, Line *line, Error *err)
{
    if (section == SECTION_DEFAULTS)
        return read_defaults(force_field, line, err);
    if (force_field->rule == RULE_UNSET) {
        error_cause(err, line->origin, "[ defaults ] is empty, so these parameters have no combination rule");
        error_cure(err, "add a line such as `1 2 yes 0.5 0.8333` to [ defaults ], as the force field prescribes");
        return BAD_INPUT;
    }
    switch (section) {
    case SECTION_ATOMTYPES:
        return read_atom_type(force_field, line, err);
    case SECTION_CMAPTYPES:
        return cmap_read_type(&force_field->cmaps, &force_field->bonded_type_names, line, err);
    case SECTION_IMPLICIT_SOLVENT:
        return OK;
    default:
        return read_parameters(force_field, section, line, err);
    }
}

void force_field_destroy(ForceField *force_field)
{
    dictionary_destroy(&force_field->type_names);
    dictionary_destroy(&force_field->bonded_type_names);
    free(force_field->types);
    for (size_t kind = 0; kind < COUNT(force_field->tables); kind++)
        types_destroy(&force_field->tables[kind]);
    cmap_table_destroy(&force_field->cmaps);
    *force_field = (ForceField){0};
}
