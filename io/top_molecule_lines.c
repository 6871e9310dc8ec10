/* Reads the lines of a molecule's sections. */
#include "io/top_molecule_lines.h"
#include "base/memory.h"
#include "io/top_lennard_jones.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* It may end in an insertion code, as in "52A". */
static Status read_residue_number(const Line *line, size_t column, int32_t *number, Error *err)
{
    char *word = line->words[column];
    const size_t length = strlen(word);
    if (length > 1 && !isdigit((unsigned char)word[length - 1]) && isdigit((unsigned char)word[length - 2]))
        word[length - 1] = '\0';
    return line_int(line, column, "the residue's number", number, err);
}

static Status read_atom(MoleculeReader reader, const Line *line, Error *err)
{
    enum { NUMBER, TYPE, RESIDUE_NUMBER, RESIDUE, NAME, CHARGE_GROUP, CHARGE, MASS, TYPE_B };
    Molecule *molecule = reader.molecule;
    TRY(line_require(line, CHARGE,
                     "number, type, residue number, residue, name and charge group, then perhaps charge and mass",
                     err));
    int32_t number, unused;
    TRY(line_int(line, NUMBER, "the atom's number", &number, err));
    if (number < 1 || (size_t)number != molecule->n_atoms + 1) {
        error_cause(err, line->origin, "atom %zu of %s has the number %d", molecule->n_atoms + 1, molecule->name,
                    number);
        error_cure(err, "number the atoms of each molecule type 1, 2, 3 and so on");
        return BAD_INPUT;
    }
    Atom atom = {.origin = line->origin};
    TRY(force_field_atom_type(reader.force_field, line, TYPE, &atom.type, err));
    TRY(read_residue_number(line, RESIDUE_NUMBER, &atom.label.residue_number, err));
    TRY(line_int(line, CHARGE_GROUP, "the charge group", &unused, err));
    const AtomType *type = &reader.force_field->types[atom.type];
    atom.charge_e = type->charge_e;
    atom.mass_u = type->mass_u;
    if (line->n > CHARGE)
        TRY(line_double(line, CHARGE, "the charge", &atom.charge_e, err));
    if (line->n > MASS)
        TRY(line_double(line, MASS, "the mass", &atom.mass_u, err));
    if (line->n > TYPE_B)
        TRY(force_field_atom_type(reader.force_field, line, TYPE_B, &unused, err));
    if (type->particle == PARTICLE_SHELL)
        molecule_mark_unsupported(molecule, "shell particle", false, line->origin);
    atom.label.name = dictionary_add_name(reader.labels, line->words[NAME]);
    atom.label.residue_name = dictionary_add_name(reader.labels, line->words[RESIDUE]);
    RESERVE(molecule->atoms, molecule->atom_capacity, molecule->n_atoms + 1);
    molecule->atoms[molecule->n_atoms++] = atom;
    return OK;
}

static bool has_atom(const Molecule *molecule, int64_t number)
{
    return number >= 1 && number <= (int64_t)molecule->n_atoms;
}

static Status check_atom(const Molecule *molecule, int64_t number, Origin origin, Error *err)
{
    if (has_atom(molecule, number))
        return OK;
    error_cause(err, origin, "there is no atom %lld in %s, which has %zu", (long long)number, molecule->name,
                molecule->n_atoms);
    error_cure(err, "count atoms from 1 within the molecule, and check that the section follows the right molecule");
    return BAD_INPUT;
}

static Status read_atom_index(const Molecule *molecule, const Line *line, size_t column, int32_t *atom, Error *err)
{
    TRY(line_int(line, column, "the atom", atom, err));
    TRY(check_atom(molecule, *atom, line->origin, err));
    --*atom;
    return OK;
}

static Status read_exclusions(Molecule *molecule, const Line *line, Error *err)
{
    int32_t first;
    TRY(line_int(line, 0, "the atom", &first, err));
    if (!has_atom(molecule, first)) {
        error_cause(remarks_add(line->remarks, NOTE), line->origin, "this line is skipped, since %s has no atom %d",
                    molecule->name, first);
        return OK;
    }
    for (size_t column = 1; column < line->n; column++) {
        int32_t other;
        TRY(read_atom_index(molecule, line, column, &other, err));
        atom_pairs_add(&molecule->stated_exclusions, first - 1, other);
    }
    return OK;
}

static Status read_atoms_of(const Molecule *molecule, Section section, const Line *line, int32_t *atoms, Error *err)
{
    const size_t n = section_arity(section);
    TRY(line_require(line, n, "the atoms, then the function and perhaps the parameters", err));
    for (size_t k = 0; k < n; k++) {
        TRY(read_atom_index(molecule, line, k, &atoms[k], err));
        for (size_t before = 0; before < k; before++)
            if (atoms[before] == atoms[k]) {
                error_cause(err, line->origin, "atom %d stands twice in this line", atoms[k] + 1);
                error_cure(err, "name %zu different atoms before the function", n);
                return BAD_INPUT;
            }
    }
    if (section != SECTION_SETTLES)
        return OK;
    atoms[1] = atoms[0] + 1;
    atoms[2] = atoms[0] + 2;
    return check_atom(molecule, atoms[2] + 1, line->origin, err);
}

static int32_t bonded_type_of(MoleculeReader reader, int32_t atom)
{
    return reader.force_field->types[reader.molecule->atoms[atom].type].bonded_type;
}

static Status report_no_parameters(MoleculeReader reader, const Form *form, const Interaction *term, Error *err)
{
    const ForceField *force_field = reader.force_field;
    char types[512] = "";
    for (int k = 0; k < kind_arity(form->kind); k++) {
        const int32_t atom = term->atoms[k];
        const char *name = form->kind == TERM_PAIR
                               ? dictionary_name(&force_field->type_names, reader.molecule->atoms[atom].type)
                               : dictionary_name(&force_field->bonded_type_names, bonded_type_of(reader, atom));
        snprintf(strchr(types, '\0'), sizeof types - strlen(types), " %s", name);
    }
    error_cause(err, term->origin, "the force field has no %s (function %d) for the atom types%s", form->name,
                form->function, types);
    error_cure(err, "check the atoms and the function, or give the parameters in this line or in the force field");
    return BAD_INPUT;
}

/* Its one parameter, if given, is the number of a map, from 1. */
static Status add_cmap(MoleculeReader reader, const Form *form, Interaction term, Error *err)
{
    const CmapTable *maps = &reader.force_field->cmaps;
    double *map = &term.values.value[0];
    if (*map > (double)maps->n || *map != round(*map)) {
        error_cause(err, term.origin, "there is no map %g among the force field's %zu", *map, maps->n);
        error_cure(err, "leave the number out, to find the map by the atom types");
        return BAD_INPUT;
    }
    int32_t types[CMAP_ATOMS];
    const char *residues[CMAP_ATOMS];
    for (int k = 0; k < CMAP_ATOMS; k++) {
        types[k] = bonded_type_of(reader, term.atoms[k]);
        residues[k] = dictionary_name(reader.labels, reader.molecule->atoms[term.atoms[k]].label.residue_name);
    }
    *map = *map > 0 ? *map - 1 : cmap_find(maps, types, residues);
    if (*map == ABSENT)
        return report_no_parameters(reader, form, &term, err);
    interactions_add(&reader.molecule->lists[TERM_CMAP], term);
    return OK;
}

static Status add_pair(MoleculeReader reader, const Form *form, Interaction term, bool given, Error *err)
{
    const Atom *i = &reader.molecule->atoms[term.atoms[0]], *j = &reader.molecule->atoms[term.atoms[1]];
    if (!given && !lj_of_14_pair(reader.force_field, i->type, j->type, &term.values))
        return report_no_parameters(reader, form, &term, err);
    term.values = lj_coefficients(reader.force_field->rule, term.values);
    term.values.value[2] = reader.force_field->fudge_qq * i->charge_e * j->charge_e;
    interactions_add(&reader.molecule->lists[TERM_PAIR], term);
    return OK;
}

static bool is_periodic(int kind)
{
    return kind == TERM_PROPER || kind == TERM_PERIODIC_IMPROPER;
}

/* grompp drops the angles and dihedrals that have no energy, but keeps such bonds for their exclusions. */
static bool is_void(int kind, const double *value)
{
    if (is_periodic(kind))
        return value[1] == 0;
    bool all_zero = kind < N_TERM_KINDS && kind != TERM_BOND;
    for (int k = 0; k < MAX_TERM_VALUES; k++)
        all_zero &= value[k] == 0;
    return all_zero;
}

static Status add_term(Molecule *molecule, int kind, Interaction term, Error *err)
{
    double *value = term.values.value;
    if (is_void(kind, value))
        return OK;
    if (is_periodic(kind)) {
        if (fabs(value[2] - round(value[2])) > 0.01 || fabs(value[2]) > 99) {
            error_cause(err, term.origin, "the dihedral's multiplicity is %g, not a whole number up to 99", value[2]);
            error_cure(err, "give the phase, the force constant and the multiplicity, in that order");
            return BAD_INPUT;
        }
        value[2] = round(value[2]);
    }
    interactions_add(&molecule->lists[kind], term);
    return OK;
}

/* Like grompp, it looks the types up even for a line with its own parameters, since LEaP's order rests on them. */
static Status add_bonded(MoleculeReader reader, const Form *form, Interaction term, bool given, Error *err)
{
    TypeTuple tuple = {.n = kind_arity(form->kind)};
    for (int k = 0; k < tuple.n; k++)
        tuple.types[k] = bonded_type_of(reader, term.atoms[k]);
    const TypeMatch match = types_find(&reader.force_field->tables[form->kind], tuple);
    if (reader.leap && form->section == SECTION_DIHEDRALS && match.n > 0)
        leap_reorder(reader.leap, reader.force_field, (TermKind)form->kind, match, term.atoms);
    if (given || form->n_values == 0)
        return add_term(reader.molecule, form->kind, term, err);
    if (form->kind == KIND_SITE)
        molecule_mark_unsupported(reader.molecule, "virtual site without its parameters a and b", false, term.origin);
    else if (match.n == 0)
        return report_no_parameters(reader, form, &term, err);
    for (size_t i = 0; i < match.n; i++) {
        term.values = match.values[i];
        TRY(add_term(reader.molecule, form->kind, term, err));
    }
    return OK;
}

static Status read_interaction(MoleculeReader reader, Section section, const Line *line, Error *err)
{
    Interaction term = {.origin = line->origin};
    const size_t first_value = section_arity(section) + 1;
    const Form *form;
    TRY(read_atoms_of(reader.molecule, section, line, term.atoms, err));
    TRY(form_of_line(line, section, first_value - 1, &form, err));
    if (form->kind == KIND_UNSUPPORTED) {
        molecule_mark_unsupported(reader.molecule, form->name, false, line->origin);
        return OK;
    }
    bool given = true;
    TRY(form_values(line, form, first_value, &term.values, form->kind == KIND_SETTLE ? NULL : &given, err));
    if (!given && line->n > first_value && form->n_values > 0) {
        Error *warning = remarks_add(line->remarks, WARNING);
        error_cause(warning, line->origin,
                    "`%s` is neither a number nor a defined macro, so the force field's "
                    "parameters stand in for it",
                    line->words[first_value]);
        error_cure(warning, "define the macro or correct its name; a comment starts with ';'");
    }
    if (form->kind == TERM_CMAP)
        return add_cmap(reader, form, term, err);
    if (form->kind == TERM_PAIR)
        return add_pair(reader, form, term, given, err);
    return add_bonded(reader, form, term, given, err);
}

Status molecule_read_line(MoleculeReader reader, const SectionName *section, const Line *line, Error *err)
{
    switch (section->section) {
    case SECTION_ATOMS:
        return read_atom(reader, line, err);
    case SECTION_EXCLUSIONS:
        return read_exclusions(reader.molecule, line, err);
    case SECTION_NMR_RESTRAINTS:
        if (!reader.molecule->nmr_restraints.file)
            reader.molecule->nmr_restraints = line->origin;
        return OK;
    case SECTION_UNSUPPORTED:
        molecule_mark_unsupported(reader.molecule, section->name, true, line->origin);
        return OK;
    default:
        return read_interaction(reader, section->section, line, err);
    }
}
