/* Reads the lines of a molecule's sections. */
#include "io/top_molecule_lines.h"
#include "io/top_atom_line.h"
#include "io/top_parameters.h"

static int64_t count_atoms(MoleculeReader reader)
{
    return is_intermolecular(reader) ? reader.topology->n_atoms : (int64_t)reader.molecule->n_atoms;
}

static Status check_atom(MoleculeReader reader, int64_t number, Origin origin, Error *err)
{
    if (number >= 1 && number <= count_atoms(reader))
        return OK;
    error_cause(err, origin, "there is no atom %lld in %s, which has %lld", (long long)number, reader.molecule->name,
                (long long)count_atoms(reader));
    error_cure(err,
               is_intermolecular(reader)
                   ? "count atoms from 1 through all the molecules, as the structure file does"
                   : "count atoms from 1 within the molecule, and check that the section follows the right molecule");
    return BAD_INPUT;
}

static Status read_atom_index(MoleculeReader reader, const Line *line, size_t column, int32_t *atom, Error *err)
{
    TRY(line_int(line, column, "the atom", atom, err));
    TRY(check_atom(reader, *atom, line->origin, err));
    --*atom;
    return OK;
}

static Status read_exclusions(MoleculeReader reader, const Line *line, Error *err)
{
    int32_t first;
    TRY(line_int(line, 0, "the atom", &first, err));
    if (first < 1 || first > count_atoms(reader)) {
        error_cause(remarks_add(line->remarks, NOTE), line->origin, "this line is skipped, since %s has no atom %d",
                    reader.molecule->name, first);
        return OK;
    }
    for (size_t column = 1; column < line->n; column++) {
        int32_t other;
        TRY(read_atom_index(reader, line, column, &other, err));
        atom_pairs_add(&reader.molecule->stated_exclusions, first - 1, other);
    }
    return OK;
}

static Status read_atoms_of(MoleculeReader reader, Section section, const Line *line, int32_t *atoms, Error *err)
{
    const size_t n = section_arity(section);
    TRY(line_require(line, n, "the atoms, then the function and perhaps the parameters", err));
    for (size_t k = 0; k < n; k++) {
        TRY(read_atom_index(reader, line, k, &atoms[k], err));
        /* The two vectors of an angle restraint may share an atom. */
        for (size_t before = section == SECTION_ANGLE_RESTRAINTS ? k - k % 2 : 0; before < k; before++)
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
    return check_atom(reader, atoms[2] + 1, line->origin, err);
}

/* Its entries take the weights as they stand, which are then scaled to add up to 1. */
static Status read_centre(MoleculeReader reader, const Form *form, const Line *line, Interaction site, Error *err)
{
    enum { FIRST_PARENT = 2, OF_MASS = 2, OF_WEIGHTS = 3 };
    const size_t stride = form->function == OF_WEIGHTS ? 2 : 1;
    Interactions *entries = &reader.molecule->lists[form->kind];
    const size_t first = entries->n;
    double total = 0, least = 0, *weight = &site.values.value[0];
    for (size_t column = FIRST_PARENT; column < line->n; column += stride) {
        TRY(line_require(line, column + stride, "the site, the function, and a weight after each atom", err));
        TRY(read_atom_index(reader, line, column, &site.atoms[1], err));
        *weight = form->function == OF_MASS ? atom_at(reader, site.atoms[1]).mass_u : 1;
        if (form->function == OF_WEIGHTS)
            TRY(line_double(line, column + 1, "the weight", weight, err));
        total += *weight;
        least = fmin(least, *weight);
        interactions_add(entries, site);
    }
    if (total <= 0 || least < 0) {
        error_cause(err, line->origin, "this %s has %s", form->name,
                    least < 0 ? "a negative weight" : "no atom with a weight");
        error_cure(err, "give the site, the function, and then the atoms; with function 3, each with its weight");
        return BAD_INPUT;
    }
    for (size_t i = first; i < entries->n; i++)
        entries->items[i].values.value[0] /= total;
    return OK;
}

/* Whether something other than its own line can give an interaction its parameters. */
static bool has_defaults(const Form *form)
{
    switch (form->section) {
    case SECTION_BONDS:
    case SECTION_PAIRS:
    case SECTION_ANGLES:
    case SECTION_DIHEDRALS:
    case SECTION_CMAP:
    case SECTION_CONSTRAINTS:
    case SECTION_SITES3:
    case SECTION_SITES4:
        return true;
    default:
        return false;
    }
}

static Status check_between_molecules(const Form *form, Origin origin, Error *err)
{
    const bool is_term = form->kind < N_TERM_KINDS || form->kind == KIND_FOURIER_SERIES;
    if (form->kind == KIND_UNSUPPORTED || (is_term && !is_chemical_bond(form->kind) && kind_arity(form->kind) > 1))
        return OK;
    error_cause(err, origin, "the %s (function %d) cannot act between molecules", form->name, form->function);
    error_cure(err, "move it into a [ moleculetype ]%s",
               form->section == SECTION_BONDS ? ", or use function 6 or 10, which make no exclusions" : "");
    return BAD_INPUT;
}

static bool has_perturbed_atom(MoleculeReader reader, const Form *form, const Interaction *term)
{
    for (int k = 0; k < kind_arity(form->kind); k++) {
        const Atom atom = atom_at(reader, term->atoms[k]);
        if (is_perturbed(&atom))
            return true;
    }
    return false;
}

static void warn_of_copied_state(MoleculeReader reader, const Line *line)
{
    Error warning;
    error_cause(&warning, line->origin,
                "this term of a perturbed atom, and perhaps later ones, has parameters for state A only, so state B "
                "gets the same");
    error_cure(&warning, "add those of state B to the line, even if they are the same");
    report_once(reader, line->remarks, WARNING, &warning);
}

static Status read_values(MoleculeReader reader, const Line *line, const Form *form, Interaction *term, bool *given,
                          Error *err)
{
    const size_t column = section_arity(form->section) + 1;
    TwoStates values;
    int n_states;
    TRY(form_values(line, form, column, has_defaults(form), &values, &n_states, err));
    term->values = values.a;
    term->values_b = values.b;
    *given = n_states > 0 || !has_defaults(form);
    if (n_states == 1 && form->has_state_b && form->kind != TERM_CMAP && reader.options->free_energy &&
        has_perturbed_atom(reader, form, term))
        warn_of_copied_state(reader, line);
    if (!*given && line->n > column && form->n_values > 0) {
        Error *warning = remarks_add(line->remarks, WARNING);
        error_cause(warning, line->origin,
                    "`%s` is neither a number nor a defined macro, so the force field's parameters stand in for it",
                    line->words[column]);
        error_cure(warning, "define the macro or correct its name; a comment starts with ';'");
    }
    return OK;
}

static Status read_interaction(MoleculeReader reader, Section section, const Line *line, Error *err)
{
    Interaction term = {.origin = line->origin};
    const Form *form;
    TRY(read_atoms_of(reader, section, line, term.atoms, err));
    TRY(form_of_line(line, section, section_arity(section), &form, err));
    if (is_intermolecular(reader))
        TRY(check_between_molecules(form, line->origin, err));
    if (form->kind == KIND_UNSUPPORTED) {
        molecule_mark_unsupported(reader.molecule, form->name, false, line->origin);
        return OK;
    }
    if (section == SECTION_SITES_N)
        return read_centre(reader, form, line, term, err);
    bool given;
    TRY(read_values(reader, line, form, &term, &given, err));
    return add_interaction(reader, form, term, given, line->remarks, err);
}

Status molecule_read_line(MoleculeReader reader, const SectionName *section, const Line *line, Error *err)
{
    if (is_intermolecular(reader) && (section->section == SECTION_ATOMS || section->section == SECTION_EXCLUSIONS)) {
        error_cause(err, line->origin, "[ %s ] cannot stand in [ intermolecular_interactions ]", section->name);
        error_cure(err, "move it into a [ moleculetype ]");
        return BAD_INPUT;
    }
    switch (section->section) {
    case SECTION_ATOMS:
        return read_atom_line(reader, line, err);
    case SECTION_EXCLUSIONS:
        return read_exclusions(reader, line, err);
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
