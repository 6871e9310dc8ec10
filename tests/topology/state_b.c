/* State B is found, warned of and refused as by grompp. tpr/equals_text.c holds every form against grompp's own. */
#include "reading.h"

/* Seven lines, like MOLECULE. In CHANGING, atom 1 turns from type A into type D. */
#define ATOMS(first) \
    "[ moleculetype ]\nM 3\n[ atoms ]\n" first "\n2 B 1 RES H 1 0.2 1\n3 C 1 RES C1 1 0\n4 C 1 RES C2 1 -0.25\n"
#define CHANGING ATOMS("1 A 1 RES A1 1 0.5 12 D 0.25 12")

static const TopologyOptions ALCHEMICAL = {.free_energy = true};

static double value_b(const System *system, TermKind kind, size_t term, int k)
{
    const int32_t *values_b = system->terms[kind].values_b;
    return values_b ? system->term_values[values_b[term]].value[k] : NAN;
}

static void expect_columns(Reading *r)
{
    const System *s = read_with(r, ALCHEMICAL, FORCE_FIELD ATOMS("1 A 1 RES A1 1 0.5 13 D") ONE_COPY);
    const PerturbedAtom atom = s->perturbed[0];
    EXPECT(s->n_perturbed == 1 && atom.atom == 0, "%zu perturbed atoms", s->n_perturbed);
    EXPECT(atom.charge_e[0] == 0.5 && atom.charge_e[1] == 0.0 && atom.mass_u[0] == 13.0 && atom.mass_u[1] == 32.0,
           "the type of state B gives the columns that are missing");
    EXPECT_NEAR(s->c6[atom.lj_type[1] * (s->n_lj_types + 1)], 4 * 16 * pow(0.4, 6), 1e-12, "C6 of type D");
    EXPECT(s->charge_e[0] == 0.0 && s->c12[s->lj_type[0] * s->n_lj_types + s->lj_type[1]] == 0.0,
           "it is not set aside");

    s = read_with(r, ALCHEMICAL, FORCE_FIELD ATOMS("1 A 1 RES A1 1 0.1 13 A 0.10000000001 13") ONE_COPY);
    EXPECT(s->n_perturbed == 0, "more digits than a float has are a change");

    s = read_text(r, FORCE_FIELD CHANGING "[ bonds ]\n1 2 1 0.1 5 0.2 6\n[ constraints ]\n3 4 1 0.1 0.2\n" ONE_COPY);
    EXPECT(s->n_perturbed == 0 && s->charge_e[0] == 0.5 && s->n_lj_types == 3 && !s->terms[TERM_BOND].values_b &&
               s->constraints[0].change_nm == 0.0,
           "state B counts without free energy");
    expect_no_remark(r);
}

static void expect_pairs(Reading *r)
{
    const System *s = read_with(
        r, ALCHEMICAL,
        FORCE_FIELD ATOMS("1 A 1 RES A1 1 0.5 12 A 0.5 14") "[ pairs ]\n1 4\n2 4\n1 3 2 1 0.1 0.2 0.3 0.4\n" ONE_COPY);
    const TermList *pairs = &s->terms[TERM_PAIR];
    EXPECT(pairs->values_b[0] != pairs->values[0], "the soft core acts on a perturbed atom's pairs, changed or not");
    EXPECT(pairs->values_b[1] == pairs->values[1] && pairs->values_b[2] == pairs->values[2], "but on no others");

    s = read_with(r, ALCHEMICAL,
                  "[ defaults ]\n1 1 no\n" ATOM_TYPES "[ pairtypes ]\nA C 1 1 2\n" CHANGING
                  "[ pairs ]\n1 4\n" ONE_COPY);
    expect_one_remark(r, WARNING, "test.top:18", "types C D of state B, so this pair has no Lennard-Jones part");
    expect_values(s, TERM_PAIR, 1, "0");
    EXPECT(value_b(s, TERM_PAIR, 0, 2) == -0.0625, "the charges of state B");
}

static void expect_warnings(Reading *r)
{
    static const char only_a[] = FORCE_FIELD CHANGING "[ bonds ]\n3 4 1 0.1 5\n1 2 1 0.1 5\n1 3 1 0.1 5\n" ONE_COPY;
    EXPECT(!read_with(r, ALCHEMICAL, only_a)->terms[TERM_BOND].values_b, "a copied state is a change");
    expect_one_remark(r, WARNING, "test.top:17", "for state A only");
    read_text(r, only_a);
    expect_no_remark(r);

    const System *s =
        read_with(r, ALCHEMICAL, FORCE_FIELD "[ bondtypes ]\nA B 1 0.1 5 0.2 6\n" CHANGING "[ bonds ]\n1 2\n" ONE_COPY);
    expect_one_remark(r, WARNING, "test.top:18", "types B D of state B");
    EXPECT(value_b(s, TERM_BOND, 0, 1) == 6.0, "the line for the types of state A has a state B of its own");

    read_with(r, ALCHEMICAL, FORCE_FIELD MOLECULE "[ dihedrals ]\n1 2 3 4 3 1 2 3 4 5 6  0 0 0 0 0 21.5\n" ONE_COPY);
    expect_one_remark(r, WARNING, "test.top:16", "changes by 0.5 kJ/mol");

    read_with(r, ALCHEMICAL,
              FORCE_FIELD "[ cmaptypes ]\nA B C C A 1 4 4 1 2 3 4 5 6 7 8 9 8 7 6 5 4 3 2\n" CHANGING
                          "5 A 1 RES A2 1 0\n[ cmap ]\n1 2 3 4 5 1\n" ONE_COPY);
    expect_one_remark(r, NOTE, "test.top:19", "keeps the map of state A");
}

/* grompp takes a Morse bond's steepness for its length in state B, and gives a converted spring no state B. */
static void expect_conversions(Reading *r)
{
    TopologyOptions options = {.free_energy = true, .constraints = CONSTRAIN_H_BONDS, .morse = true};
    write_file("edissoc.dat", "C C 200\n");
    const System *s =
        read_with(r, options,
                  FORCE_FIELD CHANGING "[ bonds ]\n1 2 3 0.125 300 20 0.25 300 20\n3 4 1 0.1 400 0.2 1600\n" ONE_COPY);
    EXPECT(s->constraints[0].length_nm == 0.125 && s->constraints[0].change_nm == 0.125, "a constrained Morse bond");
    EXPECT(value_b(s, TERM_MORSE, 0, 0) == 0.2 && value_b(s, TERM_MORSE, 0, 2) == 2.0, "a spring made a Morse bond");
}

static void expect_refusals(Reading *r)
{
    static const struct {
        const char *text, *place, *words;
    } cases[] = {
        {FORCE_FIELD ATOMS("1 A 1 RES A1 1 0.5 12 Z") ONE_COPY, "test.top:11", "no atom type `Z`"},
        {FORCE_FIELD ATOMS("1 A 1 RES A1 1 0.5 12 D 0,5") ONE_COPY, "test.top:11", "charge of state B"},
        {FORCE_FIELD ATOMS("1 A 1 RES A1 1 0.5 12 D 0 12 7") ONE_COPY, "test.top:11", "`7` follows the mass"},
        {FORCE_FIELD ATOMS("1 A 1 RES A1 1 0.5 12 D 0 0") ONE_COPY, "test.top:11", "a mass of 0 in state B"},
        {FORCE_FIELD ATOMS("1 A 1 RES V 1 0 0 D") "[ virtual_sites2 ]\n1 2 3 1 0.5\n" ONE_COPY, "test.top:11",
         "a mass of 32 in state B"},
        {FORCE_FIELD ATOMS("1 A 1 RES O 1 0 16 A 0 18") "[ settles ]\n1 1 0.1 0.16\n" ONE_COPY, "test.top:11",
         "SETTLE"},
        {FORCE_FIELD MOLECULE "[ dihedrals ]\n1 2 3 4 9 0 5 2 0 5 3\n" ONE_COPY, "test.top:16", "2 in state A and 3"},
        {FORCE_FIELD "[ dihedraltypes ]\nA B C C 9 0 1 1\nA B C C 9 0 1 2\nD B C C 9 0 1 1\nD B C C 9 0 1 2\n" CHANGING
                     "[ dihedrals ]\n1 2 3 4 9\n" ONE_COPY,
         "test.top:21", "cannot be paired"},
        {FORCE_FIELD MOLECULE "[ angles ]\n1 2 3 10 120 5 130 5\n" ONE_COPY, "test.top:16", "restricted bending"},
        {FORCE_FIELD MOLECULE "[ constraints ]\n1 2 1 0.1 0\n" ONE_COPY, "test.top:16", "length 0"},
        {FORCE_FIELD MOLECULE "[ pairs ]\n1 4 1 0.3 1 1e30 1\n" ONE_COPY, "test.top:16", "out of range"},
    };
    for (size_t c = 0; c < COUNT(cases); c++)
        expect_refusal(r, ALCHEMICAL, cases[c].text, cases[c].place, cases[c].words);

    static const char heavier[] = FORCE_FIELD ATOMS("1 A 1 RES A1 1 0 12 A 0 14") "[ bonds ]\n1 2 5\n" ONE_COPY;
    TopologyOptions options = {.mass_repartition_factor = 3, .mass_repartition_origin = {"md.mdp", 4}};
    EXPECT(read_with(r, options, heavier)->mass_u[0] == 10.0, "without free energy, the masses move");
    options.free_energy = true;
    expect_refusal(r, options, heavier, "md.mdp:4", "differs between states A and B");
}

int main(void)
{
    enter_folder("state_b");
    Reading r = {0};
    expect_columns(&r);
    expect_pairs(&r);
    expect_warnings(&r);
    expect_conversions(&r);
    expect_refusals(&r);
    forget(&r);
    return test_result();
}
