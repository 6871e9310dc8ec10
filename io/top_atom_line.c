/* Reads a line of [ atoms ]. */
#include "io/top_atom_line.h"
#include "base/memory.h"

#include <ctype.h>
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

Status read_atom_line(MoleculeReader reader, const Line *line, Error *err)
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
