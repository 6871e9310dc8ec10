/* couple-moltype switches a molecule's atoms, and leaves the energy within it as it was. */
#include "reading.h"
#include "repeated.h"

#define CHAIN                                                                                                         \
    "[ moleculetype ]\nM 1\n[ atoms ]\n1 A 1 R A 1 0.5\n2 B 1 R B 1 0.25\n3 C 1 R C 1 -1\n[ bonds ]\n1 2 5\n[ pairs " \
    "]\n1 2\n"
#define OTHER "[ moleculetype ]\nN 1\n[ atoms ]\n1 D 1 R D 1 2\n[ system ]\ntest\n[ molecules ]\n"

static TopologyOptions coupling(const char *name)
{
    return (TopologyOptions){.free_energy = true,
                             .decoupling = {name, {"md.mdp", 3}, .has_charges = {true}, .has_lennard_jones = {true}}};
}

int main(void)
{
    enter_folder("decoupling");
    Reading r = {0};
    const System *s = read_with(&r, coupling("M"), FORCE_FIELD CHAIN OTHER "N 1\nM 2\n");
    expect_no_remark(&r);
    EXPECT(s->n_perturbed == 6 && s->perturbed[0].atom == 1 && s->perturbed[5].atom == 6, "each copy is switched");
    const PerturbedAtom last = s->perturbed[5];
    EXPECT(last.charge_e[0] == -1.0 && last.charge_e[1] == 0.0 && last.mass_u[1] == 16.0,
           "its charge goes, its mass stays");
    EXPECT(s->c12[last.lj_type[0] * s->n_lj_types + s->lj_type[0]] > 0.0 &&
               s->c12[last.lj_type[1] * s->n_lj_types + s->lj_type[0]] == 0.0,
           "its repulsion goes");
    expect_atoms(s, TERM_PLAIN_PAIR, "2-4 3-4 5-7 6-7");
    expect_values(s, TERM_PLAIN_PAIR, 2, "-0.5 -0.25 -0.5 -0.25");
    expect_values(s, TERM_PAIR, 2, "0.1 0.1");
    EXPECT(!s->terms[TERM_PAIR].values_b && !s->terms[TERM_PLAIN_PAIR].values_b, "pairs within it are perturbed");
    EXPECT(s->exclusion_start[s->n_atoms] == 12, "each atom excludes the others of its molecule");

    TopologyOptions options = coupling("System");
    options.decoupling.is_intramolecular = true;
    s = read_with(&r, options, FORCE_FIELD CHAIN OTHER "N 1\nM 2\n");
    EXPECT(s->n_perturbed == 7 && s->terms[TERM_PLAIN_PAIR].n == 0 && s->exclusion_start[s->n_atoms] == 4 &&
               !s->terms[TERM_PAIR].values_b,
           "couple-intramol switches all but the 1-4 pairs");
    options.free_energy = false;
    EXPECT(read_with(&r, options, FORCE_FIELD CHAIN OTHER "M 1\n")->n_perturbed == 0, "it acts without free energy");

    expect_refusal(&r, coupling("m"), FORCE_FIELD CHAIN OTHER "M 1\n", "md.mdp:3", "no molecule of type `m`");
    expect_refusal(&r, coupling("M"), FORCE_FIELD CHAIN OTHER "N 1\nM 0\n", "md.mdp:3", "no molecule of type `M`");
    expect_refusal(&r, coupling("M"), FORCE_FIELD MOLECULE "5 A 1 R A 1 0 12 A 1\n" ONE_COPY, "test.top:15",
                   "couple-moltype sets too");
    char *large = repeated(FORCE_FIELD "[ moleculetype ]\nM 1\n[ atoms ]\n", "%d A 1 R A 1\n", 2002, ONE_COPY);
    expect_refusal(&r, coupling("M"), large, "md.mdp:3", "the limit for couple-intramol = no is 2001");
    free(large);
    forget(&r);
    return test_result();
}
