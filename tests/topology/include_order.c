/* An included file is sought beside its includer, in the mdp's folders, then where GROMACS keeps its data. */
#include "tests/topology/reading.h"

static const char *const FOLDERS[] = {"run", "mine", "library1", "library2", "data/top", "prefix/share/gromacs/top"};
static const char TOPOLOGY[] = FORCE_FIELD MOLECULE "#include \"tarn-test.itp\"\n" ONE_COPY;

static void install_gromacs(void)
{
    static const char *const parents[] = {"data", "prefix", "prefix/bin", "prefix/share", "prefix/share/gromacs",
                                          "links"};
    for (size_t i = 0; i < COUNT(parents); i++)
        mkdir(parents[i], 0777);
    write_file("prefix/bin/gmx_mpi", "");
    remove("links/gmx_mpi");
    EXPECT(symlink("../prefix/bin/gmx_mpi", "links/gmx_mpi") == 0, "cannot link");
    setenv("GMXLIB", "absent:library1:library2", 1);
    setenv("GMXDATA", "data", 1);
    setenv("PATH", "absent:links", 1);
}

int main(void)
{
    enter_folder("include_order.files");
    Reading r = {0};
    install_gromacs();
    char paths[COUNT(FOLDERS)][64], text[64];
    for (size_t i = 0; i < COUNT(FOLDERS); i++) {
        mkdir(FOLDERS[i], 0777);
        snprintf(paths[i], sizeof paths[i], "%s/tarn-test.itp", FOLDERS[i]);
        snprintf(text, sizeof text, "[ bonds ]\n1 2 1 0.1 %zu\n", i);
        write_file(paths[i], text);
    }
    const TopologyOptions options = {.path = "run/test.top", .includes = "-I../mine"};
    for (size_t i = 0; i < COUNT(FOLDERS); i++) {
        EXPECT(term_value(read_with(&r, options, TOPOLOGY), TERM_BOND, 0, 1) == (double)i, "%s", FOLDERS[i]);
        EXPECT(r.files.n == 2 && strstr(r.files.paths[1], paths[i]), "the list of files lacks %s", paths[i]);
        remove(paths[i]);
    }
    expect_refusal(&r, options, TOPOLOGY, "run/test.top:15", "\"tarn-test.itp\" in run/, run/../mine, library1");

    write_file("library2/outer.itp", "#include \"inner.itp\"\n");
    write_file("library1/inner.itp", "");
    write_file("library2/inner.itp", "[ bonds ]\n1 5\n");
    expect_refusal(&r, options, FORCE_FIELD MOLECULE "#include <outer.itp>\n", "library2/inner.itp:2", "no atom 5");
    forget(&r);
    return test_result();
}
