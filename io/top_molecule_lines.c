/* Reads the lines of a molecule's sections. */
#include "io/top_molecule_lines.h"
#include "base/memory.h"
#include "io/top_lennard_jones.h"
#include "io/top_site_geometry.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { N_FLAT_BOTTOM_GEOMETRIES = 8 };

static bool is_intermolecular(MoleculeReader reader)
{
    return reader.molecule == &reader.topology->intermolecular;
}

static int64_t count_atoms(MoleculeReader reader)
{
    return is_intermolecular(reader) ? reader.topology->n_atoms : (int64_t)reader.molecule->n_atoms;
}

/* Terms between molecules see the atoms as couple-moltype will leave them. */
static Atom atom_at(MoleculeReader reader, int32_t atom)
{
    const Atom stated = *atom_of_term(reader.topology, reader.molecule, atom);
    const Decoupling *decoupling = &reader.options->decoupling;
    return is_intermolecular(reader) && is_decoupled(topology_molecule(reader.topology, atom), decoupling)
               ? decoupled_atom(stated, decoupling)
               : stated;
}

static void report_once(MoleculeReader reader, Remarks *remarks, Severity severity, const Error *text)
{
    const size_t n_before = reader.reported->n;
    if ((size_t)dictionary_add_name(reader.reported, text->cause) == n_before)
        *remarks_add(remarks, severity) = *text;
}

/* One gap in the force field may be met in thousands of lines. */
static void report_gap(MoleculeReader reader, Remarks *remarks, const Error *gap)
{
    reader.molecule->lacks_lines = true;
    report_once(reader, remarks, PROBLEM, gap);
}

/* It may end in an insertion code, as in "52A". */
static Status read_residue_number(const Line *line, size_t column, int32_t *number, Error *err)
{
    char *word = line->words[column];
    const size_t length = strlen(word);
    if (length > 1 && !isdigit((unsigned char)word[length - 1]) && isdigit((unsigned char)word[length - 2]))
        word[length - 1] = '\0';
    return line_int(line, column, "the residue's number", number, err);
}

/* The columns of [ atoms ]. */
enum { NUMBER, TYPE, RESIDUE_NUMBER, RESIDUE, NAME, CHARGE_GROUP, CHARGE, MASS, TYPE_B, CHARGE_B, MASS_B, N_COLUMNS };

/* A charge or mass that is missing is that of the type of state B, if there is one, and else that of state A. */
static Status read_state_b(MoleculeReader reader, const Line *line, Atom *atom, Error *err)
{
    atom->type_b = atom->type;
    double charge_e = atom->charge_e, mass_u = atom->mass_u;
    if (line->n > TYPE_B && force_field_atom_type(reader.force_field, line, TYPE_B, &atom->type_b, err) != OK) {
        report_gap(reader, line->remarks, err);
    } else if (line->n > TYPE_B) {
        charge_e = reader.force_field->types[atom->type_b].charge_e;
        mass_u = reader.force_field->types[atom->type_b].mass_u;
    }
    if (line->n > CHARGE_B)
        TRY(line_double(line, CHARGE_B, "the charge of state B", &charge_e, err));
    if (line->n > MASS_B)
        TRY(line_double(line, MASS_B, "the mass of state B", &mass_u, err));
    atom->charge_b_e = (float)charge_e == (float)atom->charge_e ? atom->charge_e : charge_e; /* as grompp compares */
    atom->mass_b_u = (float)mass_u == (float)atom->mass_u ? atom->mass_u : mass_u;
    if (line->n <= N_COLUMNS)
        return OK;
    error_cause(err, line->origin, "`%s` follows the mass of state B, which is the last column",
                line->words[N_COLUMNS]);
    error_cure(err, "remove it, or start a comment with ';'");
    return BAD_INPUT;
}

static Status read_atom(MoleculeReader reader, const Line *line, Error *err)
{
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
    if (force_field_atom_type(reader.force_field, line, TYPE, &atom.type, err) != OK)
        report_gap(reader, line->remarks, err);
    TRY(read_residue_number(line, RESIDUE_NUMBER, &atom.label.residue_number, err));
    TRY(line_int(line, CHARGE_GROUP, "the charge group", &unused, err));
    const AtomType type = atom.type == ABSENT ? (AtomType){.mass_u = 1} : reader.force_field->types[atom.type];
    atom.particle = type.particle;
    atom.charge_e = type.charge_e;
    atom.mass_u = type.mass_u;
    if (line->n > CHARGE)
        TRY(line_double(line, CHARGE, "the charge", &atom.charge_e, err));
    if (line->n > MASS)
        TRY(line_double(line, MASS, "the mass", &atom.mass_u, err));
    TRY(read_state_b(reader, line, &atom, err));
    if (atom.particle == PARTICLE_SHELL)
        molecule_mark_unsupported(molecule, "shell particle", false, line->origin);
    atom.label.name = dictionary_add_name(&reader.topology->labels, line->words[NAME]);
    atom.label.residue_name = dictionary_add_name(&reader.topology->labels, line->words[RESIDUE]);
    RESERVE(molecule->atoms, molecule->atom_capacity, molecule->n_atoms + 1);
    molecule->atoms[molecule->n_atoms++] = atom;
    return OK;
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

static bool has_types(MoleculeReader reader, const Form *form, const Interaction *term)
{
    for (int k = 0; k < kind_arity(form->kind); k++) {
        const Atom atom = atom_at(reader, term->atoms[k]);
        if (atom.type == ABSENT || atom.type_b == ABSENT)
            return false;
    }
    return true;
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

typedef enum { STATE_A, STATE_B } EndState;

static int32_t type_of(MoleculeReader reader, int32_t atom, EndState state)
{
    return state == STATE_A ? atom_at(reader, atom).type : atom_at(reader, atom).type_b;
}

static int32_t bonded_type_of(MoleculeReader reader, int32_t atom, EndState state)
{
    return reader.force_field->types[type_of(reader, atom, state)].bonded_type;
}

/* `outcome` ends the cause. */
static Error describe_gap(MoleculeReader reader, const Form *form, const Interaction *term, EndState state,
                          const char *outcome)
{
    const ForceField *force_field = reader.force_field;
    const int arity = kind_arity(form->kind);
    char types[2][512] = {"", ""}; /* forwards and backwards, so that both directions make one message */
    for (int way = 0; way < 2; way++)
        for (int k = 0; k < arity; k++) {
            const int32_t atom = term->atoms[way ? arity - 1 - k : k];
            const char *name =
                form->kind == TERM_PAIR
                    ? dictionary_name(&force_field->type_names, type_of(reader, atom, state))
                    : dictionary_name(&force_field->bonded_type_names, bonded_type_of(reader, atom, state));
            snprintf(strchr(types[way], '\0'), sizeof types[way] - strlen(types[way]), " %s", name);
        }
    Error gap;
    error_cause(&gap, term->origin, "the force field has no %s (function %d) for the atom types%s%s", form->name,
                form->function, types[form->kind != TERM_CMAP && strcmp(types[0], types[1]) > 0], outcome);
    error_cure(&gap, "check the atoms and the function, or give the parameters in this line or in the force field");
    return gap;
}

static void report_no_parameters(MoleculeReader reader, const Form *form, const Interaction *term, Remarks *remarks)
{
    const Error gap = describe_gap(reader, form, term, STATE_A, "");
    report_gap(reader, remarks, &gap);
}

static int32_t map_by_types(MoleculeReader reader, const Interaction *term, EndState state)
{
    int32_t types[CMAP_ATOMS];
    const char *residues[CMAP_ATOMS];
    for (int k = 0; k < CMAP_ATOMS; k++) {
        types[k] = bonded_type_of(reader, term->atoms[k], state);
        residues[k] = dictionary_name(&reader.topology->labels, atom_at(reader, term->atoms[k]).label.residue_name);
    }
    return cmap_find(&reader.force_field->cmaps, types, residues);
}

/* Its one parameter, if given, is the number of a map, from 1. */
static Status add_cmap(MoleculeReader reader, const Form *form, Interaction term, Remarks *remarks, Error *err)
{
    const CmapTable *maps = &reader.force_field->cmaps;
    double *map = &term.values.value[0];
    if (*map > (double)maps->n || *map != round(*map)) {
        error_cause(err, term.origin, "there is no map %g among the force field's %zu", *map, maps->n);
        error_cure(err, "leave the number out, to find the map by the atom types");
        return BAD_INPUT;
    }
    const double map_b = term.values_b.value[0];
    *map = *map > 0 ? *map - 1 : map_by_types(reader, &term, STATE_A);
    if (reader.options->free_energy && *map != (map_b > 0 ? map_b - 1 : map_by_types(reader, &term, STATE_B)))
        error_cause(remarks_add(remarks, NOTE), term.origin,
                    "this CMAP term keeps the map of state A in state B, as in grompp");
    term.values_b = term.values;
    if (*map == ABSENT)
        report_no_parameters(reader, form, &term, remarks);
    else
        interactions_add(&reader.molecule->lists[TERM_CMAP], term);
    return OK;
}

/* Its values are those of Lennard-Jones, in the rule's units. The types of state B give their values of state A. */
static void add_pair_of_atoms(MoleculeReader reader, const Form *form, Interaction term, bool given, Remarks *remarks)
{
    const ForceField *force_field = reader.force_field;
    const Atom i = atom_at(reader, term.atoms[0]), j = atom_at(reader, term.atoms[1]);
    if (!given && !lj_of_14_pair(force_field, i.type, j.type, &term.values)) {
        report_no_parameters(reader, form, &term, remarks);
        return;
    }
    if (!given && !lj_of_14_pair(force_field, i.type_b, j.type_b, &term.values_b)) {
        *remarks_add(remarks, WARNING) =
            describe_gap(reader, form, &term, STATE_B,
                         " of state B, so this pair has no Lennard-Jones part in either state, as in grompp");
        term.values = term.values_b = (TermValues){0};
    }
    term.values = lj_coefficients(force_field->rule, term.values);
    term.values_b = lj_coefficients(force_field->rule, term.values_b);
    term.values.value[2] = force_field->fudge_qq * i.charge_e * j.charge_e;
    term.values_b.value[2] = force_field->fudge_qq * i.charge_b_e * j.charge_b_e;
    term.follows_atoms = true;
    interactions_add(&reader.molecule->lists[TERM_PAIR], term);
}

/* Its line has the factors of the product of the charges, then two Lennard-Jones values. It has no state B. */
static void add_charged_pair(MoleculeReader reader, const Form *form, Interaction term, bool given, Remarks *remarks)
{
    const Atom i = atom_at(reader, term.atoms[0]), j = atom_at(reader, term.atoms[1]);
    const int n_factors = form->n_values - 2;
    TermValues unused;
    if (!given && !lj_of_14_pair(reader.force_field, i.type, j.type, &unused)) {
        report_no_parameters(reader, form, &term, remarks);
        return;
    }
    if (!given)
        error_cause(remarks_add(remarks, NOTE), term.origin,
                    "without parameters in its line, this pair has no Lennard-Jones part, as in grompp");
    double charges = given ? 1 : reader.force_field->fudge_qq * i.charge_e * j.charge_e;
    for (int k = 0; k < n_factors && given; k++)
        charges *= term.values.value[k];
    const TermValues lj = {{term.values.value[n_factors], term.values.value[n_factors + 1]}};
    term.values = lj_coefficients(reader.force_field->rule, lj);
    term.values.value[2] = charges;
    term.values_b = term.values;
    interactions_add(&reader.molecule->lists[form->kind], term);
}

static void add_site(Molecule *molecule, const Form *form, Interaction site, bool given)
{
    site.is_open = !given && form->n_values > 0;
    site.is_mirrored = site.is_open && form->function < 0;
    if (form->kind == KIND_SITE + SITE_3FAD)
        site.values = site_at_angle(site.values.value[0], site.values.value[1]);
    interactions_add(&molecule->lists[form->kind], site);
}

static bool is_periodic(int kind)
{
    return kind == TERM_PROPER || kind == TERM_PERIODIC_IMPROPER || kind == TERM_ANGLE_RESTRAINT ||
           kind == TERM_Z_ANGLE_RESTRAINT;
}

/* grompp drops the restraints, the angles and the usual dihedrals that have no energy. */
static bool is_void(int kind, const double *value)
{
    if (is_periodic(kind))
        return value[1] == 0;
    bool is_droppable = kind == TERM_IMPROPER || kind == TERM_RYCKAERT_BELLEMANS || kind == KIND_FOURIER_SERIES ||
                        kind == TERM_BOND_RESTRAINT || kind == TERM_POSITION_RESTRAINT || kind == TERM_FLAT_BOTTOMED ||
                        kind == TERM_DIHEDRAL_RESTRAINT;
    for (size_t k = 0; k < COUNT(SIZED_ANGLES); k++)
        is_droppable |= kind == SIZED_ANGLES[k];
    for (int k = 0; k < MAX_TERM_VALUES; k++)
        is_droppable &= value[k] == 0;
    return is_droppable;
}

static bool round_into(double *value, double least, double most)
{
    if (fabs(*value - round(*value)) > 0.01 || round(*value) < least || round(*value) > most)
        return false;
    *value = round(*value);
    return true;
}

/* The sum of c_n (1 -+ cos n phi) / 2, with a minus for even n, in powers of cos(phi - 180 degrees). */
static TermValues powers_of_fourier(const double *c)
{
    return (TermValues){{c[1] + (c[0] + c[2]) / 2, (3 * c[2] - c[0]) / 2, 4 * c[3] - c[1], -2 * c[2], -4 * c[3]}};
}

static Status add_term(Molecule *molecule, int kind, Interaction term, Error *err)
{
    double *value = term.values.value;
    molecule->lists_position_restraints |= kind_arity(kind) == 1;
    if (is_periodic(kind) && kind != TERM_PERIODIC_IMPROPER && (float)value[2] != (float)term.values_b.value[2]) {
        error_cause(err, term.origin, "the multiplicity is %g in state A and %g in state B, but it cannot change",
                    value[2], term.values_b.value[2]);
        error_cure(err, "give one line for each multiplicity, with a force constant of 0 in the state that lacks it");
        return BAD_INPUT;
    }
    if (is_void(kind, value) && is_void(kind, term.values_b.value))
        return OK;
    if (is_periodic(kind) && !round_into(&value[2], -99, 99)) {
        error_cause(err, term.origin, "the multiplicity is %g, not a whole number up to 99", value[2]);
        error_cure(err, "give the phase, the force constant and the multiplicity, in that order");
        return BAD_INPUT;
    }
    if (kind == TERM_FLAT_BOTTOMED && !round_into(&value[0], 1, N_FLAT_BOTTOM_GEOMETRIES)) {
        error_cause(err, term.origin, "there is no flat-bottomed geometry %g", value[0]);
        error_cure(err, "give the geometry (1 to %d), the radius and the force constant", N_FLAT_BOTTOM_GEOMETRIES);
        return BAD_INPUT;
    }
    if (is_periodic(kind))
        term.values_b.value[2] = value[2];
    if (kind == TERM_FLAT_BOTTOMED)
        term.values_b = term.values;
    if (kind == KIND_FOURIER_SERIES) {
        term.values = powers_of_fourier(value);
        term.values_b = powers_of_fourier(term.values_b.value);
        kind = TERM_FOURIER;
    }
    interactions_add(&molecule->lists[kind], term);
    return OK;
}

static TypeMatch match_types(MoleculeReader reader, const Form *form, const Interaction *term, EndState state)
{
    TypeTuple tuple = {.n = kind_arity(form->kind)};
    for (int k = 0; k < tuple.n; k++)
        tuple.types[k] = bonded_type_of(reader, term->atoms[k], state);
    return types_find(&reader.force_field->tables[form->kind], tuple);
}

/* State B takes the values of state B from the force field's line for its own types. */
static Status add_by_types(MoleculeReader reader, const Form *form, Interaction term, TypeMatch match, Remarks *remarks,
                           Error *err)
{
    TypeMatch match_b = form->has_state_b ? match_types(reader, form, &term, STATE_B) : match;
    if (form->kind == TERM_PROPER && match_b.values != match.values && (match.n != 1 || match_b.n != 1)) {
        error_cause(err, term.origin,
                    "the force field gives this dihedral %zu terms in state A and %zu others in state B, which cannot "
                    "be paired",
                    match.n, match_b.n);
        error_cure(err, "give one line for each multiplicity, with the parameters of both states");
        return BAD_INPUT;
    }
    if (match_b.n == 0) {
        *remarks_add(remarks, WARNING) =
            describe_gap(reader, form, &term, STATE_B, " of state B, so those of state A stand in");
        match_b = match;
    }
    for (size_t i = 0; i < match.n; i++) {
        term.values = match.values[i].a;
        term.values_b = match_b.values[i].b;
        TRY(add_term(reader.molecule, form->kind, term, err));
    }
    return OK;
}

/* Like grompp, it looks the types up even for a line with its own parameters, since LEaP's order rests on them. */
static Status add_bonded(MoleculeReader reader, const Form *form, Interaction term, bool given, Remarks *remarks,
                         Error *err)
{
    const TypeMatch match = match_types(reader, form, &term, STATE_A);
    if (reader.leap && form->section == SECTION_DIHEDRALS && match.n > 0)
        leap_reorder(reader.leap, reader.force_field, (TermKind)form->kind, match, term.atoms);
    if (given || form->n_values == 0)
        return add_term(reader.molecule, form->kind, term, err);
    if (match.n > 0)
        return add_by_types(reader, form, term, match, remarks, err);
    report_no_parameters(reader, form, &term, remarks);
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
    if (!has_types(reader, form, &term)) /* which has been reported */
        return OK;
    if (is_site_kind(form->kind))
        add_site(reader.molecule, form, term, given);
    else if (form->kind == TERM_PAIR && form->has_state_b)
        add_pair_of_atoms(reader, form, term, given, line->remarks);
    else if (form->kind == TERM_PAIR || form->kind == TERM_PLAIN_PAIR)
        add_charged_pair(reader, form, term, given, line->remarks);
    else if (form->kind == TERM_CMAP)
        return add_cmap(reader, form, term, line->remarks, err);
    else
        return add_bonded(reader, form, term, given, line->remarks, err);
    return OK;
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
        return read_atom(reader, line, err);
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
