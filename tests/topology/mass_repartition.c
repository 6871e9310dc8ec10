/* Light atoms rise to a multiple of the lightest mass, at the cost of their partners. */
#include "tests/topology/reading.h"

#define TEXT(bonds, molecules)                                                                                         \
    FORCE_FIELD "[ moleculetype ]\nM 3\n[ atoms ]\n1 A 1 R C 1\n2 A 1 R H 1 0 1.008\n3 A 1 R D 1 0 2\n4 B 1 R N 1\n"   \
                "[ bonds ]\n1 2 1 0.1 1\n1 4 1 0.1 1\n" bonds                                                          \
                "[ moleculetype ]\nSOL 2\n[ atoms ]\n1 C 1 W O 1 0 15.999\n2 A 1 W H 1 0 1.008\n3 A 1 W H 1 0 1.008\n" \
                "[ settles ]\n1 1 0.1 0.16\n[ moleculetype ]\nUNUSED 1\n[ atoms ]\n1 A 1 E E 1 0 0.1\n"                \
                "[ system ]\ntest\n[ molecules ]\n" molecules

static TopologyOptions with_factor(double factor)
{
    return (TopologyOptions){
        .constraints = CONSTRAIN_H_BONDS, .mass_repartition_factor = factor, .mass_repartition_origin = {"md.mdp", 7}};
}

int main(void)
{
    enter_folder("mass_repartition.files");
    Reading r = {0};
    const System *s = read_with(&r, with_factor(3), TEXT("3 1 5\n", "M 1\nSOL 1\n"));
    const double wanted_u[] = {12 - 2.016 - 1.024, 3.024, 3.024, 14, 11.967, 3.024, 3.024};
    for (size_t i = 0; i < COUNT(wanted_u); i++)
        EXPECT_NEAR(s->mass_u[i], wanted_u[i], 1e-12, "atom %zu", i);
    expect_no_remark(&r);

    EXPECT(read_with(&r, with_factor(3), TEXT("", "M 1\n"))->mass_u[2] == 2, "an unbound atom keeps its mass");
    expect_one_remark(&r, WARNING, "md.mdp:7", "no bond");
    expect_refusal(&r, with_factor(3), TEXT("3 1 5\n3 4 5\n", "M 1\n"), "md.mdp:7", "more than one bond");
    expect_refusal(&r, with_factor(7), TEXT("", "SOL 1\n"), "md.mdp:7", "its partner would fall below");
    forget(&r);
    return test_result();
}
