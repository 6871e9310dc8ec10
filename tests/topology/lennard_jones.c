/* Lennard-Jones parameters follow the combination rule, [ nonbond_params ], [ pairtypes ] and gen-pairs. */
#include "tests/topology/reading.h"

#define PAIR(defaults, types, line) \
    "[ defaults ]\n" defaults "\n" ATOM_TYPES types MOLECULE "[ pairs ]\n" line "\n" ONE_COPY
#define SIGMA_EPSILON(sigma6, epsilon)                                \
    {                                                                 \
        4 * (epsilon) * (sigma6), 4 * (epsilon) * (sigma6) * (sigma6) \
    }

/* Between types A and D. 0.25^6 = 2.44140625e-4, 0.2^6 = 6.4e-5 and 0.5^6 = 0.015625. */
static const struct {
    const char *text;
    double nonbonded[2], pair[2];
} CASES[] = {
    {PAIR("1 1 yes 0.5 0.8", "", "1 4"), {0.2, 4}, {0.1, 2}},
    {PAIR("1 2 yes 0.5 0.8", "", "1 4"), SIGMA_EPSILON(2.44140625e-4, 4), SIGMA_EPSILON(2.44140625e-4, 2)},
    {PAIR("1 3 yes 0.5 0.8", "", "1 4"), SIGMA_EPSILON(6.4e-5, 4), SIGMA_EPSILON(6.4e-5, 2)},
    {PAIR("1 3 yes 0.5 0.8", "[ nonbond_params ]\nD A 1 0.5 6\n", "1 4 1"), SIGMA_EPSILON(0.015625, 6),
     SIGMA_EPSILON(0.015625, 3)},
    {PAIR("1 3 yes 0.5 0.8", "[ pairtypes ]\nD A 1 0.5 6\n", "1 4 1"), SIGMA_EPSILON(6.4e-5, 4),
     SIGMA_EPSILON(0.015625, 6)},
    {PAIR("1 1 no 0.5 0.8", "[ pairtypes ]\nA D 1 0.5 6\n", "1 4 1"), {0.2, 4}, {0.5, 6}},
    {PAIR("1 3 no 0.5 0.8", "", "1 4 1 0.5 7"), SIGMA_EPSILON(6.4e-5, 4), SIGMA_EPSILON(0.015625, 7)},
    {PAIR("1 2 yes 0.5 0.8", "D 32 0 A -0.9 16\n", "1 4"), {0, 16 * 0.015625 * 0.015625}, {0, 8 * 0.015625 * 0.015625}},
};

static void check_merging(Reading *r)
{
#define TWINS \
    "[ defaults ]\n1 2\n[ atomtypes ]\nU 1 0 A 0.9 9\nA 1 0 A 0.3 1\nB 1 0 A 0.3 1\nC 1 0 A 0.1 0\nD 1 0 A 0.2 0\n"
    const System *s = read_text(r, TWINS MOLECULE ONE_COPY);
    EXPECT(s->n_lj_types == 2 && s->lj_type[0] == s->lj_type[1] && s->lj_type[2] == s->lj_type[3], "%d", s->n_lj_types);
    s = read_text(r, TWINS "[ nonbond_params ]\nB D 1 0.3 1\n" MOLECULE ONE_COPY);
    EXPECT(s->n_lj_types == 4, "%d", s->n_lj_types);
}

int main(void)
{
    enter_folder("lennard_jones.files");
    Reading r = {0};
    for (size_t c = 0; c < COUNT(CASES); c++) {
        const System *s = read_text(&r, CASES[c].text);
        const int ad = s->lj_type[0] * s->n_lj_types + s->lj_type[3],
                  da = s->lj_type[3] * s->n_lj_types + s->lj_type[0];
        const double *matrices[] = {s->c6, s->c12};
        for (int k = 0; k < 2; k++) {
            EXPECT_NEAR(matrices[k][ad], CASES[c].nonbonded[k], 1e-12 * CASES[c].nonbonded[k], "case %zu", c);
            EXPECT(matrices[k][ad] == matrices[k][da], "case %zu", c);
            EXPECT_NEAR(term_value(s, TERM_PAIR, 0, k), CASES[c].pair[k], 1e-12 * CASES[c].pair[k], "case %zu", c);
        }
        EXPECT_NEAR(term_value(s, TERM_PAIR, 0, 2), 0.8 * 0.5 * -0.25, 1e-15, "case %zu", c);
    }
    expect_refusal(&r, (TopologyOptions){0}, PAIR("1 2 no", "", "1 4"), "test.top:16",
                   "no 1-4 pair (function 1) for the atom types A D");
    check_merging(&r);
    forget(&r);
    return test_result();
}
