/* Bonds to atoms named H become constraints, and the bonds that remain must suit the time step. */
#include "tests/topology/reading.h"

/* Bond 1-2 has a period of 2 pi sqrt((12 / 13) / 364000) = 0.0100 ps, and 1-3 one of 0.0314 ps. */
#define TEXT(more)                                                                                              \
    FORCE_FIELD "[ moleculetype ]\nM 3\n[ atoms ]\n1 A 1 R C 1\n2 A 1 R H1 1 0 1\n3 A 1 R 1H 1\n4 A 1 R hg 1\n" \
                "[ bonds ]\n1 2 1 0.11 364000\n1 3 1 0.15 240000\n4 3 1 0.12 10\n2 4 5\n" more ONE_COPY

static const System *read_at(Reading *r, ConstraintChoice constraints, double dt_ps, const char *text)
{
    return read_with(r, (TopologyOptions){.constraints = constraints, .dt_ps = dt_ps, .dt_origin = {"md.mdp", 2}},
                     text);
}

int main(void)
{
    enter_folder("hydrogen_bonds.files");
    Reading r = {0};
    const System *s = read_at(&r, CONSTRAIN_H_BONDS, 0.003, TEXT(""));
    expect_atoms(s, TERM_BOND, "1-3");
    EXPECT(s->n_constraints == 2 && s->constraints[0].length_nm == 0.11 && s->constraints[1].length_nm == 0.12,
           "lengths");
    EXPECT(s->exclusion_start[s->n_atoms] == 12, "constrained bonds still exclude");
    expect_no_remark(&r);
    read_at(&r, CONSTRAIN_H_BONDS, 0.0032, TEXT(""));
    expect_one_remark(&r, NOTE, "md.mdp:2", "atoms 1 (C) and 3 (1H) of M, at test.top:17");

    s = read_at(&r, CONSTRAIN_NONE, 0.00099, TEXT(""));
    expect_atoms(s, TERM_BOND, "1-2 1-3 4-3");
    expect_no_remark(&r);
    read_at(&r, CONSTRAIN_NONE, 0.00199, TEXT(""));
    expect_one_remark(&r, NOTE, "md.mdp:2", "less than 10 time steps");
    read_at(&r, CONSTRAIN_NONE, 0.00201, TEXT(""));
    expect_one_remark(&r, WARNING, "md.mdp:2", "period of 0.01 ps, which is less than 5 time steps");
    read_at(&r, CONSTRAIN_NONE, 0.003, TEXT("[ constraints ]\n2 1 2 0.11\n"));
    expect_no_remark(&r);

    read_at(&r, CONSTRAIN_H_BONDS, 0.002, TEXT("[ settles ]\n1 1 0.1 0.16\n[ constraints ]\n1 4 1 0.1\n2 4 1 0.1\n"));
    expect_one_remark(&r, WARNING, "test.top:9", "7 constraints, but only 6");
    forget(&r);
    return test_result();
}
