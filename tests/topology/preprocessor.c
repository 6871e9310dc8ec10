/* Conditions, macros and continued lines act as in grompp. */
#include "tests/topology/reading.h"

#define WITH_BONDS(before, bonds) before FORCE_FIELD MOLECULE "[ bonds ]\n" bonds ONE_COPY

static void expect_constants(Reading *r, const char *defines, const char *text, const char *wanted)
{
    const TopologyOptions options = {.defines = defines, .defines_origin = {"md.mdp", 3}};
    expect_values(read_with(r, options, text), TERM_BOND, 1, wanted);
}

static void check_conditions(Reading *r)
{
    const char *nested = WITH_BONDS("", "#ifdef P\n#ifndef Q\n1 2 1 0.1 1\n#else\n1 2 1 0.1 2\n#endif\n"
                                        "#else\n  # ifdef Q\n1 2 1 0.1 3\n#else\n1 2 1 0.1 4\n#endif\n#endif\n");
    expect_constants(r, "-DP", nested, "1");
    expect_constants(r, "-DP -DQ", nested, "2");
    expect_constants(r, "-DQ", nested, "3");
    expect_constants(r, "", nested, "4");
    expect_no_remark(r);
    expect_constants(r, "-DP -DTYPO", nested, "1");
    expect_one_remark(r, WARNING, "md.mdp:3", "never uses -DTYPO");
    expect_constants(r, "P", nested, "4");
    expect_one_remark(r, WARNING, "md.mdp:3", "`P` is ignored");

    expect_constants(r, "", WITH_BONDS("#define P\n#undef P\n", "#ifndef P\n1 2 1 0.1 5\n#endif\n"), "5");
    expect_constants(r, "", WITH_BONDS("#ifdef P\n#elif Q\n#include \"absent\"\n#endif\n", "1 2 1 0.1 6\n"), "6");
    expect_constants(r, "", WITH_BONDS("#define P\n", "#ifdef P ; why\n1 2 1 0.1 7\n#endif\n"), "");
    expect_one_remark(r, WARNING, "test.top:17", "counts as part of the name");
}

static void check_macros(Reading *r)
{
    expect_constants(r, "-DK=8", WITH_BONDS("", "1 2 1 0.1 K\n"), "8");
    expect_no_remark(r);
    expect_constants(r, "", WITH_BONDS("#define k 1\n#define k_2 2\n#define k' 3\n", "1 2 1 0.1 k_2\n2 3 1 k k\n"),
                     "2 1");
    expect_constants(r, "", WITH_BONDS("#define chi' 0.1 3\n", "1 2 1 chi'\n"), "3");
    expect_constants(r, "", WITH_BONDS("#define K 1\n#define K 9 ; again\n", "1 2 1 0.1 K\n"), "9");
    expect_constants(r, "", WITH_BONDS("#define BOND 0.1 K\n#define K 10\n", "1 2 1 BOND\n"), "10");
    expect_refusal(r, (TopologyOptions){0}, WITH_BONDS("#define K 10\n#define BOND 0.1 K\n", "1 2 1 BOND\n"),
                   "test.top:18", "`K` in column 5 is neither a number nor a defined macro");
    expect_constants(r, "", FORCE_FIELD "[ bondtypes ]\nA B 1 0.1 11\n" MOLECULE "[ bonds ]\n1 2 1 gb_1\n" ONE_COPY,
                     "11");
    expect_one_remark(r, WARNING, "test.top:18", "`gb_1` is neither");
}

int main(void)
{
    enter_folder("preprocessor.files");
    Reading r = {0};
    check_conditions(&r);
    check_macros(&r);
    expect_constants(&r, "", WITH_BONDS("* a banner\n", "1 2\\\n1 0.1 \\ \r\n12\n"), "12");
    expect_constants(&r, "", WITH_BONDS("\xEF\xBB\xBF#define K 13\r\n", "\t1\t2 1 0.1 K;comment\r\n"), "13");
    expect_constants(&r, "", FORCE_FIELD MOLECULE "[Bonds];x\n1 2 1 0.1 14\n[ system ]\nx\n[ molecules ]\nM 1", "14");
    expect_no_remark(&r);
    forget(&r);
    return test_result();
}
