/* Gives each interaction of a molecule its parameters in both states. */
#include "io/top_parameters.h"
#include "base/memory.h"
#include "io/top_lennard_jones.h"
#include "io/top_site_geometry.h"
#include "model/end_state.h"

#include <stdio.h>
#include <string.h>

enum { N_FLAT_BOTTOM_GEOMETRIES = 8 };

static bool has_types(MoleculeReader reader, const Form *form, const Interaction *term)
{
    for (int k = 0; k < kind_arity(form->kind); k++) {
        const Atom atom = atom_at(reader, term->atoms[k]);
        if (atom.type == ABSENT || atom.type_b == ABSENT)
            return false;
    }
    return true;
}

static int32_t type_of(MoleculeReader reader, int32_t atom, int state)
{
    return state == STATE_A ? atom_at(reader, atom).type : atom_at(reader, atom).type_b;
}

static int32_t bonded_type_of(MoleculeReader reader, int32_t atom, int state)
{
    return reader.force_field->types[type_of(reader, atom, state)].bonded_type;
}

/* `outcome` ends the cause. */
static Error describe_gap(MoleculeReader reader, const Form *form, const Interaction *term, int state,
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

static int32_t map_by_types(MoleculeReader reader, const Interaction *term, int state)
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

static TypeMatch match_types(MoleculeReader reader, const Form *form, const Interaction *term, int state)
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

Status add_interaction(MoleculeReader reader, const Form *form, Interaction term, bool given, Remarks *remarks,
                       Error *err)
{
    if (!has_types(reader, form, &term)) /* which has been reported */
        return OK;
    if (is_site_kind(form->kind))
        add_site(reader.molecule, form, term, given);
    else if (form->kind == TERM_PAIR && form->has_state_b)
        add_pair_of_atoms(reader, form, term, given, remarks);
    else if (form->kind == TERM_PAIR || form->kind == TERM_PLAIN_PAIR)
        add_charged_pair(reader, form, term, given, remarks);
    else if (form->kind == TERM_CMAP)
        return add_cmap(reader, form, term, remarks, err);
    else
        return add_bonded(reader, form, term, given, remarks, err);
    return OK;
}
