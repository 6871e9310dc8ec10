/* The sections of a topology, and the forms of interaction that their function numbers stand for. */
#include "io/top_forms.h"
#include "base/memory.h"

#include <ctype.h>
#include <string.h>

static const SectionName SECTIONS[] = {
    {"defaults", SECTION_DEFAULTS},
    {"atomtypes", SECTION_ATOMTYPES},
    {"nonbond_params", SECTION_NONBOND_PARAMS},
    {"pairtypes", SECTION_PAIRTYPES},
    {"bondtypes", SECTION_BONDTYPES},
    {"constrainttypes", SECTION_CONSTRAINTTYPES},
    {"angletypes", SECTION_ANGLETYPES},
    {"dihedraltypes", SECTION_DIHEDRALTYPES},
    {"cmaptypes", SECTION_CMAPTYPES},
    {"implicit_genborn_params", SECTION_IMPLICIT_SOLVENT},
    {"implicit_surface_params", SECTION_IMPLICIT_SOLVENT},
    {"moleculetype", SECTION_MOLECULETYPE},
    {"atoms", SECTION_ATOMS},
    {"bonds", SECTION_BONDS},
    {"pairs", SECTION_PAIRS},
    {"angles", SECTION_ANGLES},
    {"dihedrals", SECTION_DIHEDRALS},
    {"cmap", SECTION_CMAP},
    {"constraints", SECTION_CONSTRAINTS},
    {"settles", SECTION_SETTLES},
    {"virtual_sites3", SECTION_SITES3},
    {"dummies3", SECTION_SITES3},
    {"exclusions", SECTION_EXCLUSIONS},
    {"distance_restraints", SECTION_NMR_RESTRAINTS},
    {"orientation_restraints", SECTION_NMR_RESTRAINTS},
    {"virtual_sites1", SECTION_UNSUPPORTED},
    {"virtual_sites2", SECTION_UNSUPPORTED},
    {"virtual_sites4", SECTION_UNSUPPORTED},
    {"virtual_sitesn", SECTION_UNSUPPORTED},
    {"dummies1", SECTION_UNSUPPORTED},
    {"dummies2", SECTION_UNSUPPORTED},
    {"dummies4", SECTION_UNSUPPORTED},
    {"dummiesn", SECTION_UNSUPPORTED},
    {"pairs_nb", SECTION_UNSUPPORTED},
    {"polarization", SECTION_UNSUPPORTED},
    {"water_polarization", SECTION_UNSUPPORTED},
    {"thole_polarization", SECTION_UNSUPPORTED},
    {"position_restraints", SECTION_UNSUPPORTED},
    {"angle_restraints", SECTION_UNSUPPORTED},
    {"angle_restraints_z", SECTION_UNSUPPORTED},
    {"dihedral_restraints", SECTION_UNSUPPORTED},
    {"system", SECTION_SYSTEM},
    {"molecules", SECTION_MOLECULES},
    {"intermolecular_interactions", SECTION_INTERMOLECULAR},
};

static const Form FORMS[] = {
    {SECTION_NONBOND_PARAMS, 1, "Lennard-Jones pair", KIND_NONBONDED, 2, false},
    {SECTION_BONDS, 1, "bond", TERM_BOND, 2, true},
    {SECTION_BONDS, 2, "GROMOS-96 bond", KIND_UNSUPPORTED, 0, false},
    {SECTION_BONDS, 3, "Morse bond", KIND_UNSUPPORTED, 0, false},
    {SECTION_BONDS, 4, "cubic bond", KIND_UNSUPPORTED, 0, false},
    {SECTION_BONDS, 5, "connection", KIND_CONNECTION, 0, false},
    {SECTION_BONDS, 6, "harmonic potential", KIND_UNSUPPORTED, 0, false},
    {SECTION_BONDS, 7, "FENE bond", KIND_UNSUPPORTED, 0, false},
    {SECTION_BONDS, 8, "tabulated bond", KIND_UNSUPPORTED, 0, false},
    {SECTION_BONDS, 9, "tabulated bond without exclusions", KIND_UNSUPPORTED, 0, false},
    {SECTION_BONDS, 10, "restraint potential", KIND_UNSUPPORTED, 0, false},
    {SECTION_PAIRS, 1, "1-4 pair", TERM_PAIR, 2, true},
    {SECTION_PAIRS, 2, "1-4 pair with its own charges", KIND_UNSUPPORTED, 0, false},
    {SECTION_ANGLES, 1, "angle", TERM_ANGLE, 2, true},
    {SECTION_ANGLES, 2, "GROMOS-96 angle", KIND_UNSUPPORTED, 0, false},
    {SECTION_ANGLES, 3, "bond-bond cross term", KIND_UNSUPPORTED, 0, false},
    {SECTION_ANGLES, 4, "bond-angle cross term", KIND_UNSUPPORTED, 0, false},
    {SECTION_ANGLES, 5, "Urey-Bradley angle", TERM_UREY_BRADLEY, 4, true},
    {SECTION_ANGLES, 6, "quartic angle", KIND_UNSUPPORTED, 0, false},
    {SECTION_ANGLES, 8, "tabulated angle", KIND_UNSUPPORTED, 0, false},
    {SECTION_ANGLES, 9, "linear angle", KIND_UNSUPPORTED, 0, false},
    {SECTION_ANGLES, 10, "restricted bending", KIND_UNSUPPORTED, 0, false},
    {SECTION_DIHEDRALS, 1, "proper dihedral", TERM_PROPER, 3, true},
    {SECTION_DIHEDRALS, 2, "improper dihedral", TERM_IMPROPER, 2, true},
    {SECTION_DIHEDRALS, 3, "Ryckaert-Bellemans dihedral", TERM_RYCKAERT_BELLEMANS, 6, true},
    {SECTION_DIHEDRALS, 4, "periodic improper dihedral", TERM_PERIODIC_IMPROPER, 3, true},
    {SECTION_DIHEDRALS, 5, "Fourier dihedral", KIND_UNSUPPORTED, 0, false},
    {SECTION_DIHEDRALS, 8, "tabulated dihedral", KIND_UNSUPPORTED, 0, false},
    {SECTION_DIHEDRALS, 9, "proper dihedral", TERM_PROPER, 3, true},
    {SECTION_DIHEDRALS, 10, "restricted dihedral", KIND_UNSUPPORTED, 0, false},
    {SECTION_DIHEDRALS, 11, "combined bending and torsion", KIND_UNSUPPORTED, 0, false},
    {SECTION_CMAP, 1, "CMAP term", TERM_CMAP, 1, true},
    {SECTION_CONSTRAINTS, 1, "constraint", KIND_CONSTRAINT, 1, true},
    {SECTION_CONSTRAINTS, 2, "constraint without exclusions", KIND_DISTANCE_CONSTRAINT, 1, true},
    {SECTION_SETTLES, 1, "SETTLE", KIND_SETTLE, 2, false},
    {SECTION_SITES3, 1, "virtual site", KIND_SITE, 2, false},
    {SECTION_SITES3, 2, "virtual site 3fd", KIND_UNSUPPORTED, 0, false},
    {SECTION_SITES3, 3, "virtual site 3fad", KIND_UNSUPPORTED, 0, false},
    {SECTION_SITES3, -3, "virtual site 3fad", KIND_UNSUPPORTED, 0, false},
    {SECTION_SITES3, 4, "virtual site 3out", KIND_UNSUPPORTED, 0, false},
    {SECTION_SITES3, -4, "virtual site 3out", KIND_UNSUPPORTED, 0, false},
};

static bool same_letters(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, "-_");
        b += strspn(b, "-_");
        if (tolower((unsigned char)*a) != tolower((unsigned char)*b))
            return false;
        if (*a == '\0')
            return true;
    }
}

const SectionName *section_named(const char *name)
{
    for (size_t i = 0; i < COUNT(SECTIONS); i++)
        if (same_letters(name, SECTIONS[i].name))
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

int kind_arity(int kind)
{
    return kind < N_TERM_KINDS ? term_arity((TermKind)kind) : kind == KIND_SETTLE ? 3 : kind == KIND_SITE ? 4 : 2;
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
    for (size_t i = 0; i < COUNT(FORMS); i++)
        if (FORMS[i].section == served_by(section) && FORMS[i].function == function)
            return &FORMS[i];
    return NULL;
}

size_t section_arity(Section section)
{
    return section == SECTION_SETTLES ? 1 : (size_t)kind_arity(find_form(section, 1)->kind);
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

Status form_values(const Line *line, const Form *form, size_t column, TermValues *values, bool *given, Error *err)
{
    const size_t wanted = (size_t)form->n_values;
    size_t n;
    *values = (TermValues){0};
    TRY(line_numbers(line, column, values->value, wanted, &n, err));
    if (given)
        *given = n > 0;
    if (n == wanted || (form->has_state_b && n == 2 * wanted) || (given && n == 0))
        return OK;
    if (n < wanted && column + n < line->n)
        error_cause(err, line->origin, "`%s` in column %zu is neither a number nor a defined macro",
                    line->words[column + n], column + n + 1);
    else
        error_cause(err, line->origin, "the %s (function %d) takes %zu parameters, but this line has %zu", form->name,
                    form->function, wanted, n);
    error_cure(err, "give %zu numbers after the function%s%s", wanted,
               form->has_state_b ? " (twice that with state B)" : "",
               given ? ", or none to use the force field's" : "");
    return BAD_INPUT;
}
