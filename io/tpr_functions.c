/* The function types of a .tpr file: their numbers, their parameters, and what tarn makes of each. */
#include "io/tpr_functions.h"
#include "base/memory.h"
#include "physics/units.h"

#include <string.h>

enum {
    FUNCTION_GROMOS_BOND = 1,
    FUNCTION_GROMOS_ANGLE = 11,
    FUNCTION_PAIR = 33,
    FUNCTION_CHARGED_PAIR = 35,
    FUNCTION_PLAIN_PAIR = 36,
    FUNCTION_LENNARD_JONES = 37,
    FUNCTION_BUCKINGHAM = 38,
    FUNCTION_ONE_PARENT_SITE = 65,
    FUNCTION_NEURAL_NETWORK = 78,
    N_FUNCTIONS = 95
};

typedef struct {
    /* A letter for each stored value. It is a real if a to f, which go to values 0 to 5 of both states, and an integer
     * if A to F; 0 to 5 are reals of state B alone. '.' is a real to pass over, and '#' an integer. NULL for a mere
     * name of an energy. */
    const char *layout;
    int kind;
    const char *lacking; /* the topology's name for what tarn cannot do */
    int version;         /* if not 0, files before it have the `older` layout */
    const char *older;
} Function;

/* clang-format off */
#define LACKING(stored, name) {(stored), KIND_UNSUPPORTED, .lacking = (name)}
static const Function FUNCTIONS[N_FUNCTIONS] = {
    {"ab01", .kind = TERM_BOND},
    [FUNCTION_GROMOS_BOND] = {"ab01", .kind = TERM_GROMOS_BOND},
    {"abc012", .kind = TERM_MORSE},
    {"abc", .kind = TERM_CUBIC_BOND},
    {"", .kind = KIND_CONNECTION},
    {"ab01", .kind = TERM_HARMONIC},
    {"ab", .kind = TERM_FENE},
    LACKING(".#.", "tabulated bond ([ bonds ] function 8)"),
    LACKING(".#.", "tabulated bond ([ bonds ] function 9)"),
    {"abcd0123", .kind = TERM_BOND_RESTRAINT},
    {"ab01", .kind = TERM_ANGLE},
    [FUNCTION_GROMOS_ANGLE] = {"ab01", .kind = TERM_GROMOS_ANGLE},
    {"ab01", TERM_RESTRICTED_ANGLE, .version = TPR_RESTRICTED_B_STATES, .older = "ab"},
    {"ba10", .kind = TERM_LINEAR_ANGLE},
    {"abc", .kind = TERM_BOND_BOND},
    {"abcd", .kind = TERM_BOND_ANGLE},
    {"abcd0123", .kind = TERM_UREY_BRADLEY},
    {"abcdef", .kind = TERM_QUARTIC_ANGLE},
    LACKING(".#.", "tabulated angle ([ angles ] function 8)"),
    {"ab01C", .kind = TERM_PROPER},
    {"abcdef012345", .kind = TERM_RYCKAERT_BELLEMANS},
    {"ab01", TERM_RESTRICTED_DIHEDRAL, .version = TPR_RESTRICTED_B_STATES, .older = "ab"},
    {"abcdef012345", TERM_BENDING_TORSION, .version = TPR_RESTRICTED_B_STATES, .older = "abcdef"},
    {"abcdef012345", .kind = TERM_FOURIER}, /* converted by grompp */
    {"ab01", .kind = TERM_IMPROPER},
    {"ab01C", .kind = TERM_PERIODIC_IMPROPER},
    LACKING(".#.", "tabulated dihedral ([ dihedrals ] function 8)"),
    {"A#", .kind = TERM_CMAP},
    [FUNCTION_PAIR] = {"ab01", .kind = TERM_PAIR},
    [FUNCTION_CHARGED_PAIR] = {"cdeab", .kind = TERM_PAIR},
    [FUNCTION_PLAIN_PAIR] = {"cdab", .kind = TERM_PLAIN_PAIR},
    [FUNCTION_LENNARD_JONES] = {"ab", .kind = KIND_NONBONDED},
    [FUNCTION_BUCKINGHAM] = {"...", .kind = KIND_NONBONDED},
    [48] = LACKING(".", "[ polarization ]"),
    LACKING("......", "[ water_polarization ]"),
    {"...", KIND_UNSUPPORTED, "[ thole_polarization ]", TPR_SHORTER_THOLE, "...."},
    LACKING("...", "[ polarization ]"),
    {"...abc...012", .kind = TERM_POSITION_RESTRAINT},
    {"A...bc", .kind = TERM_FLAT_BOTTOMED},
    LACKING("##....", "[ distance_restraints ] (disre)"),
    [56] = LACKING("###...", "[ orientation_restraints ] (orire)"),
    [58] = {"ab01C", .kind = TERM_ANGLE_RESTRAINT},
    {"ab01C", .kind = TERM_Z_ANGLE_RESTRAINT},
    {"abc012", .kind = TERM_DIHEDRAL_RESTRAINT},
    [62] = {"a0", .kind = KIND_CONSTRAINT},
    {"a0", .kind = KIND_DISTANCE_CONSTRAINT},
    {"ab", .kind = KIND_SETTLE},
    [FUNCTION_ONE_PARENT_SITE] = {"", .kind = KIND_SITE + SITE_1},
    {"a", .kind = KIND_SITE + SITE_2},
    {"a", .kind = KIND_SITE + SITE_2FD},
    {"ab", .kind = KIND_SITE + SITE_3},
    {"ab", .kind = KIND_SITE + SITE_3FD},
    {"ab", .kind = KIND_SITE + SITE_3FAD},
    {"abc", .kind = KIND_SITE + SITE_3OUT},
    {"abc", .kind = KIND_SITE + SITE_4FD},
    {"abc", .kind = KIND_SITE + SITE_4FDN},
    {"#a", .kind = KIND_SITE + SITE_N},
};
/* clang-format on */

/* A file numbers only the functions that its version knows. Returns their count. */
static size_t list_functions(int version, uint8_t known[N_FUNCTIONS])
{
    size_t n = 0;
    for (int function = 0; function < N_FUNCTIONS; function++)
        if ((function != FUNCTION_ONE_PARENT_SITE || version >= TPR_ONE_PARENT_SITES) &&
            (function != FUNCTION_NEURAL_NETWORK || version >= TPR_NEURAL_NETWORK))
            known[n++] = (uint8_t)function;
    return n;
}

static void read_values(TprCursor *in, const Function *function, TwoStates *values)
{
    if (!tpr_expect(in, function->layout, "an energy is given parameters"))
        return;
    for (const char *letter = in->version < function->version ? function->older : function->layout; *letter; letter++)
        if (*letter >= 'a')
            values->a.value[*letter - 'a'] = values->b.value[*letter - 'a'] = tpr_real(in);
        else if (*letter >= 'A')
            values->a.value[*letter - 'A'] = values->b.value[*letter - 'A'] = tpr_int(in);
        else if (*letter >= '0')
            values->b.value[*letter - '0'] = tpr_real(in);
        else
            tpr_skip(in, *letter == '#', *letter == '.');
}

/* From the form in which grompp stores values to that of the topology. */
static void convert(TprCursor *in, int function, double *value)
{
    if (function == FUNCTION_GROMOS_BOND) {
        tpr_expect(in, value[0] >= 0.0, "the square of a length is negative");
        value[0] = sqrt(value[0]);
    } else if (function == FUNCTION_GROMOS_ANGLE) {
        tpr_expect(in, fabs(value[0]) <= 1.0, "a cosine is above 1");
        value[0] = acos(value[0]) * 180.0 / PI;
    } else if (function == FUNCTION_CHARGED_PAIR || function == FUNCTION_PLAIN_PAIR) {
        value[2] *= function == FUNCTION_CHARGED_PAIR ? value[3] * value[4] : value[3];
        value[3] = value[4] = 0.0;
    }
}

/* The table starts with the matrix. */
static void copy_lennard_jones(TprCursor *in, const TprParameterTable *table, size_t n_types, Topology *topology)
{
    if (!tpr_expect(in, n_types * n_types <= table->n, "atom types lack parameters"))
        return;
    topology->n_lj_types = n_types;
    topology->c6 = NEW(double, n_types *n_types);
    topology->c12 = NEW(double, n_types *n_types);
    for (size_t i = 0; i < n_types * n_types; i++) {
        const TprParameters *pair = &table->items[i], *mirrored = &table->items[i % n_types * n_types + i / n_types];
        tpr_expect(in, FUNCTIONS[pair->function].kind == KIND_NONBONDED, "atom types lack parameters");
        topology->c6[i] = pair->values.a.value[0];
        topology->c12[i] = pair->values.a.value[1];
        tpr_expect(in,
                   topology->c6[i] == mirrored->values.a.value[0] && topology->c12[i] == mirrored->values.a.value[1],
                   "the Lennard-Jones parameters are not symmetric");
    }
}

static void refuse_other_potentials(const TprParameterTable *table, double repulsion_power, Origin origin,
                                    Remarks *remarks)
{
    const bool buckingham = table->n > 0 && table->items[0].function == FUNCTION_BUCKINGHAM;
    if (!buckingham && repulsion_power == 12.0)
        return;
    Error *problem = remarks_add(remarks, PROBLEM);
    if (buckingham)
        error_cause(problem, origin, "the Buckingham potential (nbfunc 2 in [ defaults ]) is not supported");
    else
        error_cause(problem, origin, "a repulsion of power %g in [ defaults ] is not supported", repulsion_power);
    error_cure(problem, "run this system with gmx mdrun, or use a 12-6 Lennard-Jones potential");
}

void tpr_read_parameters(TprCursor *in, TprParameterTable *table, Topology *topology, Remarks *remarks)
{
    uint8_t known[N_FUNCTIONS];
    const size_t n_known = list_functions(in->version, known), n_types = tpr_count(in, TPR_INT_BYTES);
    table->n = tpr_count(in, TPR_INT_BYTES);
    table->items = NEW(TprParameters, table->n);
    for (size_t i = 0; i < table->n; i++)
        table->items[i].function = known[tpr_index(in, n_known)];
    const double repulsion_power = tpr_floating(in, sizeof(double));
    table->fudge_qq = tpr_real(in);
    for (TprParameters *item = table->items; item < table->items + table->n && !in->fault; item++) {
        read_values(in, &FUNCTIONS[item->function], &item->values);
        convert(in, item->function, item->values.a.value);
        convert(in, item->function, item->values.b.value);
    }
    copy_lennard_jones(in, table, n_types, topology);
    if (!in->fault)
        refuse_other_potentials(table, repulsion_power, in->origin, remarks);
}

static void read_interaction(TprCursor *in, int function, const TprParameterTable *table, const Topology *topology,
                             Molecule *molecule)
{
    const int kind = FUNCTIONS[function].kind;
    const bool between = molecule == &topology->intermolecular;
    /* A connection needs no parameters, and those that a module adds have none. */
    const TprParameters none = {.function = (uint8_t)function}, *parameters = &none;
    if (kind == KIND_CONNECTION)
        tpr_int(in);
    else
        parameters = &table->items[tpr_index(in, table->n)];
    Interaction interaction = {.origin = in->origin};
    int32_t *atoms = interaction.atoms;
    for (int k = 0; k < kind_arity(kind); k++)
        atoms[k] = tpr_index(in, between ? (size_t)topology->n_atoms : molecule->n_atoms);
    if (in->fault || !tpr_expect(in, parameters->function == function, "a term has the parameters of another kind"))
        return;
    if (kind == KIND_CONSTRAINT || kind == KIND_DISTANCE_CONSTRAINT)
        tpr_expect(in, atoms[0] != atoms[1], "an atom is constrained to itself");
    if (kind == KIND_SETTLE)
        tpr_expect(in, atoms[1] == atoms[0] + 1 && atoms[2] == atoms[0] + 2, "a rigid water is scattered");
    interaction.values = parameters->values.a;
    interaction.values_b = parameters->values.b;
    if (function == FUNCTION_PAIR) {
        const Atom *i = atom_of_term(topology, molecule, atoms[0]), *j = atom_of_term(topology, molecule, atoms[1]);
        interaction.values.value[2] = table->fudge_qq * i->charge_e * j->charge_e;
        interaction.values_b.value[2] = table->fudge_qq * i->charge_b_e * j->charge_b_e;
        interaction.follows_atoms = true;
    }
    interactions_add(&molecule->lists[kind], interaction);
}

void tpr_read_interactions(TprCursor *in, const TprParameterTable *table, const Topology *topology, Molecule *molecule)
{
    uint8_t known[N_FUNCTIONS];
    const size_t n_known = list_functions(in->version, known);
    for (size_t k = 0; k < n_known; k++) {
        const Function *function = &FUNCTIONS[known[k]];
        const size_t n_ints = tpr_count(in, TPR_INT_BYTES);
        if (n_ints == 0)
            continue;
        if (function->lacking) {
            molecule_mark_unsupported(molecule, function->lacking, false, in->origin);
            tpr_skip(in, n_ints, 0);
        } else if (tpr_expect(in, function->layout && function->kind != KIND_NONBONDED, "an energy is given atoms")) {
            const size_t ints_a_term = 1 + (size_t)kind_arity(function->kind);
            tpr_expect(in, n_ints % ints_a_term == 0, "a term lacks atoms");
            for (size_t i = 0; i < n_ints / ints_a_term && !in->fault; i++)
                read_interaction(in, known[k], table, topology, molecule);
        }
    }
}
