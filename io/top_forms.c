/* The sections of a topology, and the forms of interaction that their function numbers stand for. */
#include "io/top_forms.h"
#include "base/memory.h"
#include "io/spelling.h"

#include <string.h>

static const SectionName SECTIONS[] = {
    {"defaults", SECTION_DEFAULTS, "combination rule and 1-4 scaling; Buckingham and other powers than 12 are refused"},
    {"atomtypes", SECTION_ATOMTYPES, "atom types; a shell in use is refused"},
    {"nonbond_params", SECTION_NONBOND_PARAMS, NULL},
    {"pairtypes", SECTION_PAIRTYPES, "parameters of 1-4 pairs"},
    {"bondtypes", SECTION_BONDTYPES, "parameters of bonds"},
    {"constrainttypes", SECTION_CONSTRAINTTYPES, "lengths of constraints"},
    {"angletypes", SECTION_ANGLETYPES, "parameters of angles"},
    {"dihedraltypes", SECTION_DIHEDRALTYPES, "parameters of dihedrals"},
    {"cmaptypes", SECTION_CMAPTYPES, "correction maps"},
    {"implicit_genborn_params", SECTION_IMPLICIT_SOLVENT, "obsolete"},
    {"implicit_surface_params", SECTION_IMPLICIT_SOLVENT, "obsolete"},
    {"moleculetype", SECTION_MOLECULETYPE, "name and nrexcl"},
    {"atoms", SECTION_ATOMS, "atoms, perhaps with a type, charge and mass for state B"},
    {"bonds", SECTION_BONDS, NULL},
    {"pairs", SECTION_PAIRS, NULL},
    {"pairs_nb", SECTION_PLAIN_PAIRS, NULL},
    {"angles", SECTION_ANGLES, NULL},
    {"dihedrals", SECTION_DIHEDRALS, NULL},
    {"cmap", SECTION_CMAP, NULL},
    {"constraints", SECTION_CONSTRAINTS, NULL},
    {"settles", SECTION_SETTLES, NULL},
    {"exclusions", SECTION_EXCLUSIONS, "more exclusions"},
    {"virtual_sites1", SECTION_SITES1, NULL},
    {"virtual_sites2", SECTION_SITES2, NULL},
    {"virtual_sites3", SECTION_SITES3, NULL},
    {"virtual_sites4", SECTION_SITES4, NULL},
    {"virtual_sitesn", SECTION_SITES_N, NULL},
    {"dummies1", SECTION_SITES1, "old name of virtual_sites1"},
    {"dummies2", SECTION_SITES2, "old name of virtual_sites2"},
    {"dummies3", SECTION_SITES3, "old name of virtual_sites3"},
    {"dummies4", SECTION_SITES4, "old name of virtual_sites4"},
    {"dummiesn", SECTION_SITES_N, "old name of virtual_sitesn"},
    {"position_restraints", SECTION_POSITION_RESTRAINTS, NULL},
    {"angle_restraints", SECTION_ANGLE_RESTRAINTS, NULL},
    {"angle_restraints_z", SECTION_Z_ANGLE_RESTRAINTS, NULL},
    {"dihedral_restraints", SECTION_DIHEDRAL_RESTRAINTS, NULL},
    {"distance_restraints", SECTION_NMR_RESTRAINTS, "off without disre, which is refused"},
    {"orientation_restraints", SECTION_NMR_RESTRAINTS, "off without orire, which is refused"},
    {"polarization", SECTION_UNSUPPORTED, "springs of shells"},
    {"water_polarization", SECTION_UNSUPPORTED, "anisotropic shell of water"},
    {"thole_polarization", SECTION_UNSUPPORTED, "screening between shells"},
    {"system", SECTION_SYSTEM, "title"},
    {"molecules", SECTION_MOLECULES, "copies of each molecule type"},
    {"intermolecular_interactions", SECTION_INTERMOLECULAR, "terms between atoms of different molecules"},
};

static const Form FORMS[] = {
    {SECTION_NONBOND_PARAMS, 1, "Lennard-Jones pair", KIND_NONBONDED, 2, false},
    {SECTION_BONDS, 1, "bond", TERM_BOND, 2, true},
    {SECTION_BONDS, 2, "GROMOS-96 bond", TERM_GROMOS_BOND, 2, true},
    {SECTION_BONDS, 3, "Morse bond", TERM_MORSE, 3, true},
    {SECTION_BONDS, 4, "cubic bond", TERM_CUBIC_BOND, 3, false},
    {SECTION_BONDS, 5, "connection", KIND_CONNECTION, 0, false},
    {SECTION_BONDS, 6, "harmonic potential", TERM_HARMONIC, 2, true},
    {SECTION_BONDS, 7, "FENE bond", TERM_FENE, 2, false},
    {SECTION_BONDS, 8, "tabulated bond", KIND_UNSUPPORTED, 0, false},
    {SECTION_BONDS, 9, "tabulated bond without exclusions", KIND_UNSUPPORTED, 0, false},
    {SECTION_BONDS, 10, "restraint potential", TERM_BOND_RESTRAINT, 4, true},
    {SECTION_PAIRS, 1, "1-4 pair", TERM_PAIR, 2, true},
    {SECTION_PAIRS, 2, "1-4 pair with its own charges", TERM_PAIR, 5, false},
    {SECTION_PLAIN_PAIRS, 1, "plain non-bonded pair", TERM_PLAIN_PAIR, 4, false},
    {SECTION_ANGLES, 1, "angle", TERM_ANGLE, 2, true},
    {SECTION_ANGLES, 2, "GROMOS-96 angle", TERM_GROMOS_ANGLE, 2, true},
    {SECTION_ANGLES, 3, "bond-bond cross term", TERM_BOND_BOND, 3, false},
    {SECTION_ANGLES, 4, "bond-angle cross term", TERM_BOND_ANGLE, 4, false},
    {SECTION_ANGLES, 5, "Urey-Bradley angle", TERM_UREY_BRADLEY, 4, true},
    {SECTION_ANGLES, 6, "quartic angle", TERM_QUARTIC_ANGLE, 6, false},
    {SECTION_ANGLES, 8, "tabulated angle", KIND_UNSUPPORTED, 0, false},
    {SECTION_ANGLES, 9, "linear angle", TERM_LINEAR_ANGLE, 2, true},
    {SECTION_ANGLES, 10, "restricted bending", TERM_RESTRICTED_ANGLE, 2, true},
    {SECTION_DIHEDRALS, 1, "proper dihedral", TERM_PROPER, 3, true},
    {SECTION_DIHEDRALS, 2, "improper dihedral", TERM_IMPROPER, 2, true},
    {SECTION_DIHEDRALS, 3, "Ryckaert-Bellemans dihedral", TERM_RYCKAERT_BELLEMANS, 6, true},
    {SECTION_DIHEDRALS, 4, "periodic improper dihedral", TERM_PERIODIC_IMPROPER, 3, true},
    {SECTION_DIHEDRALS, 5, "Fourier dihedral", KIND_FOURIER_SERIES, 4, true},
    {SECTION_DIHEDRALS, 8, "tabulated dihedral", KIND_UNSUPPORTED, 0, false},
    {SECTION_DIHEDRALS, 9, "proper dihedral", TERM_PROPER, 3, true},
    {SECTION_DIHEDRALS, 10, "restricted dihedral", TERM_RESTRICTED_DIHEDRAL, 2, true},
    {SECTION_DIHEDRALS, 11, "combined bending and torsion", TERM_BENDING_TORSION, 6, true},
    {SECTION_CMAP, 1, "CMAP term", TERM_CMAP, 1, true},
    {SECTION_CONSTRAINTS, 1, "constraint", KIND_CONSTRAINT, 1, true},
    {SECTION_CONSTRAINTS, 2, "constraint without exclusions", KIND_DISTANCE_CONSTRAINT, 1, true},
    {SECTION_SETTLES, 1, "SETTLE", KIND_SETTLE, 2, false},
    {SECTION_SITES1, 1, "virtual site 1", KIND_SITE + SITE_1, 0, false},
    {SECTION_SITES2, 1, "virtual site 2", KIND_SITE + SITE_2, 1, false},
    {SECTION_SITES2, 2, "virtual site 2fd", KIND_SITE + SITE_2FD, 1, false},
    {SECTION_SITES3, 1, "virtual site 3", KIND_SITE + SITE_3, 2, false},
    {SECTION_SITES3, 2, "virtual site 3fd", KIND_SITE + SITE_3FD, 2, false},
    {SECTION_SITES3, 3, "virtual site 3fad", KIND_SITE + SITE_3FAD, 2, false},
    {SECTION_SITES3, -3, "mirrored virtual site 3fad", KIND_SITE + SITE_3FAD, 2, false},
    {SECTION_SITES3, 4, "virtual site 3out", KIND_SITE + SITE_3OUT, 3, false},
    {SECTION_SITES3, -4, "mirrored virtual site 3out", KIND_SITE + SITE_3OUT, 3, false},
    {SECTION_SITES4, 1, "virtual site 4fd", KIND_SITE + SITE_4FD, 3, false},
    {SECTION_SITES4, 2, "virtual site 4fdn", KIND_SITE + SITE_4FDN, 3, false},
    {SECTION_SITES_N, 1, "virtual site at a centre of geometry", KIND_SITE + SITE_N, 0, false},
    {SECTION_SITES_N, 2, "virtual site at a centre of mass", KIND_SITE + SITE_N, 0, false},
    {SECTION_SITES_N, 3, "virtual site at a centre of weights", KIND_SITE + SITE_N, 0, false},
    {SECTION_POSITION_RESTRAINTS, 1, "position restraint", TERM_POSITION_RESTRAINT, 3, true},
    {SECTION_POSITION_RESTRAINTS, 2, "flat-bottomed position restraint", TERM_FLAT_BOTTOMED, 3, false},
    {SECTION_ANGLE_RESTRAINTS, 1, "angle restraint", TERM_ANGLE_RESTRAINT, 3, true},
    {SECTION_Z_ANGLE_RESTRAINTS, 1, "restraint of the angle with z", TERM_Z_ANGLE_RESTRAINT, 3, true},
    {SECTION_DIHEDRAL_RESTRAINTS, 1, "dihedral restraint", TERM_DIHEDRAL_RESTRAINT, 3, true},
};

const SectionName *section_named(const char *name)
{
    for (size_t i = 0; i < COUNT(SECTIONS); i++)
        if (same_word(name, SECTIONS[i].name))
            return &SECTIONS[i];
    return NULL;
}

const char *section_name(Section section)
{
    for (size_t i = 0; i < COUNT(SECTIONS); i++)
        if (SECTIONS[i].section == section)
            return SECTIONS[i].name;
    return "";
}

bool is_site_kind(int kind)
{
    return kind >= KIND_SITE && kind < N_KINDS;
}

int kind_arity(int kind)
{
    if (kind < N_TERM_KINDS)
        return term_arity((TermKind)kind);
    if (is_site_kind(kind))
        return 1 + count_parents((SiteKind)(kind - KIND_SITE));
    return kind == KIND_FOURIER_SERIES ? 4 : kind == KIND_SETTLE ? 3 : 2;
}

bool is_chemical_bond(int kind)
{
    for (size_t k = 0; k < COUNT(SIZED_BONDS); k++)
        if (kind == SIZED_BONDS[k])
            return true;
    return kind == TERM_FENE || kind == KIND_CONNECTION || kind == KIND_CONSTRAINT;
}

/* A section of types has the forms of the section that it serves. */
static Section served_by(Section section)
{
    switch (section) {
    case SECTION_PAIRTYPES:
        return SECTION_PAIRS;
    case SECTION_BONDTYPES:
        return SECTION_BONDS;
    case SECTION_CONSTRAINTTYPES:
        return SECTION_CONSTRAINTS;
    case SECTION_ANGLETYPES:
        return SECTION_ANGLES;
    case SECTION_DIHEDRALTYPES:
        return SECTION_DIHEDRALS;
    case SECTION_CMAPTYPES:
        return SECTION_CMAP;
    default:
        return section;
    }
}

static const Form *find_form(Section section, int function)
{
    if (section == SECTION_PAIRTYPES && function == 2) /* both kinds of pair share one table */
        function = 1;
    const bool has_one_form = section == SECTION_PLAIN_PAIRS || section == SECTION_SETTLES ||
                              (section >= SECTION_ANGLE_RESTRAINTS && section <= SECTION_DIHEDRAL_RESTRAINTS);
    if (has_one_form && function >= 0) /* grompp takes any number for it */
        function = 1;
    for (size_t i = 0; i < COUNT(FORMS); i++)
        if (FORMS[i].section == served_by(section) && FORMS[i].function == function)
            return &FORMS[i];
    return NULL;
}

size_t section_arity(Section section)
{
    if (section == SECTION_SETTLES || section == SECTION_SITES_N)
        return 1;
    return (size_t)kind_arity(find_form(section, 1)->kind);
}

Status form_of_line(const Line *line, Section section, size_t column, const Form **form, Error *err)
{
    int32_t function = 1;
    if (column < line->n)
        TRY(line_int(line, column, "the function", &function, err));
    *form = find_form(section, function);
    if (*form)
        return OK;
    error_cause(err, line->origin, "[ %s ] has no function %d", section_name(section), function);
    error_cure(err, "check column %zu, and that the line stands under the right heading", column + 1);
    return BAD_INPUT;
}

bool same_values(TermValues first, TermValues second)
{
    for (int k = 0; k < MAX_TERM_VALUES; k++)
        if ((float)first.value[k] != (float)second.value[k])
            return false;
    return true;
}

Status form_values(const Line *line, const Form *form, size_t column, bool may_be_bare, TwoStates *values,
                   int *n_states, Error *err)
{
    const size_t wanted = (size_t)form->n_values;
    size_t n;
    double numbers[2 * MAX_TERM_VALUES] = {0};
    TRY(line_numbers(line, column, numbers, 2 * wanted, &n, err));
    const bool has_both = form->has_state_b && n == 2 * wanted;
    *values = (TwoStates){0};
    memcpy(values->a.value, numbers, wanted * sizeof *numbers);
    memcpy(values->b.value, numbers + (has_both ? wanted : 0), wanted * sizeof *numbers);
    *n_states = (n > 0) + has_both;
    if (n == wanted || has_both || (may_be_bare && n == 0))
        return OK;
    if (n < wanted && column + n < line->n)
        error_cause(err, line->origin, "`%s` in column %zu is neither a number nor a defined macro",
                    line->words[column + n], column + n + 1);
    else
        error_cause(err, line->origin, "the %s (function %d) takes %zu parameters, but this line has %zu", form->name,
                    form->function, wanted, n);
    error_cure(err, "give %zu numbers after the function%s%s", wanted,
               form->has_state_b ? " (twice that with state B)" : "",
               may_be_bare ? ", or none to use the force field's" : "");
    return BAD_INPUT;
}

bool topology_directive(size_t row, Directive *directive)
{
    for (const SectionName *s = SECTIONS; s < SECTIONS + COUNT(SECTIONS); s++) {
        if (s->meaning && row-- == 0) {
            const bool is_idle = s->section == SECTION_IMPLICIT_SOLVENT || s->section == SECTION_NMR_RESTRAINTS;
            *directive = (Directive){s->name, 0, s->meaning,
                                     s->section == SECTION_UNSUPPORTED ? DIRECTIVE_REFUSED
                                     : is_idle                         ? DIRECTIVE_WITHOUT_EFFECT
                                                                       : DIRECTIVE_HONOURED};
            return true;
        }
        for (const Form *form = FORMS; form < FORMS + COUNT(FORMS) && !s->meaning; form++)
            if (form->section == s->section && row-- == 0) {
                *directive = (Directive){s->name, form->function, form->name,
                                         form->kind == KIND_UNSUPPORTED ? DIRECTIVE_REFUSED : DIRECTIVE_HONOURED};
                return true;
            }
    }
    return false;
}
