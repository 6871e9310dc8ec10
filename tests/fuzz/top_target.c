/* The target that reads a topology into a System, with its default groups.
 *
 * The second byte of an input chooses the mdp's options, and the third those of free energy. What follows a form feed
 * is the file part.itp. */
#include "base/memory.h"
#include "io/groups_default.h"
#include "io/top_forms.h"
#include "io/topology.h"
#include "promises.h"
#include "target.h"
#include "tests/formats/samples.h"

#include <string.h>

/* A few more digits under [ molecules ] would only spend the time on copying. */
enum { MOST_ATOMS = 500 };
enum { CONSTRAINTS = 7, MORSE = 8, DEFINES = 64, REPARTITION = 128 }; /* bits of the second byte */
/* And of the third. A space and a line's end leave free energy off. */
enum { FREE_ENERGY = 16, DECOUPLED = 32, INTRAMOLECULAR = 1, CHARGES_IN_B = 4, LENNARD_JONES_IN_A = 64 };

static const char SITES_FROM_GEOMETRY[] =
    ";0\n#define _FF_AMBER_LEAP_ATOM_REORDERING\n#define b' 1 0.15 2e5\n#include \"part.itp\"\n"
    "[ moleculetype ]\nM 3\n[ atoms ]\n1 C 1 DA C1 1\n2 C 1 DA C2 1\n3 C 2A GLY O 1\n4 C 3 GLY CA 1\n"
    "5 V 3 GLY H1 1\n6 V 3 GLY H2 1\n7 V 3 GLY H3 1\n8 V 3 GLY H4 1\n9 V 3 GLY H5 1\n"
    "10 MCH3 3 GLY MCB1 1\n11 MCH3 3 GLY MCB2 1\n12 V 3 GLY CB 1\n13 V 3 GLY HB 1\n14 V 3 GLY HC 1\n"
    "[ bonds ]\n1 2 b'\n1 3\n1 4\n1 5\n1 6\n1 7\n1 8\n1 9\n4 12\n12 13\n12 14\n"
    "[ constraints ]\n4 10 2 0.2\n4 11 2 0.2\n10 11 2 0.1\n"
    "[ angles ]\n2 1 3\n2 1 4\n3 1 4\n2 1 5\n3 1 5\n2 1 6\n2 1 7\n3 1 7\n2 1 8\n3 1 8\n4 1 8\n2 1 9\n3 1 9\n4 1 9\n"
    "4 12 13\n4 12 14\n[ dihedrals ]\n2 3 1 4 4\n4 2 1 3 4\n"
    "[ virtual_sites3 ]\n5 1 2 3 2\n6 1 2 3 -3\n7 1 2 3 -4\n12 4 10 11 1\n13 4 10 11 1\n14 4 10 11 4\n"
    "[ virtual_sites4 ]\n8 1 2 3 4 1\n9 1 2 3 4 2\n#undef b'\n[ system ]\nsites\n[ molecules ]\nm 2\n"
    "\f#ifndef OFF\n[ defaults ]\n1 1 yes\n#else\n#endif\n[ atomtypes ]\nC 12 0 A 1e-3 1e-6\nV C 0 0 V 0 0\n"
    "MCH3 7 0 A 0 0\n[ bondtypes ]\nC C 1 0.15 \\\n2e5\n[ angletypes ]\nC C C 1 109 400\n"
    "[ dihedraltypes ]\nX X C C 4 180 4 2\n";

static void sow_with_choices(Seeds *seeds, const char *path, int choices, int alchemy)
{
    size_t n;
    unsigned char *text = read_bytes(path, &n), *bytes = allocate(n + 4, 1);
    memcpy(mempcpy(bytes, (const unsigned char[]){';', (unsigned char)choices, (unsigned char)alchemy, '\n'}, 4), text,
           n);
    seeds->add_input(seeds, bytes, n + 4);
    free(bytes);
    free(text);
}

static void sow_top(Seeds *seeds)
{
    sow_text(seeds, SITES_FROM_GEOMETRY);
    sow_file(seeds, "run.top");
    sow_matching_files(seeds, TARN_SOURCE "/tests/tpr/files/*.top");
    sow_with_choices(seeds, "run.top", DEFINES | REPARTITION | CONSTRAIN_H_ANGLES, ' ');
    sow_with_choices(seeds, TARN_SOURCE "/tests/tpr/files/zoo.top", DEFINES | MORSE | CONSTRAIN_H_BONDS, ' ');
    sow_with_choices(seeds, TARN_SOURCE "/tests/tpr/files/zoo.top", REPARTITION,
                     FREE_ENERGY | DECOUPLED | LENNARD_JONES_IN_A);
    sow_with_choices(seeds, TARN_SOURCE "/tests/tpr/files/two-states.top", MORSE | CONSTRAIN_H_BONDS, FREE_ENERGY);
    Directive directive;
    for (size_t row = 0; topology_directive(row, &directive); row++) {
        char heading[128];
        snprintf(heading, sizeof heading, "\n[ %s ]\n", directive.section);
        if (directive.function <= 1)
            seeds->add_word(seeds, heading);
    }
    sow_words(
        seeds,
        "\n#include \"part.itp\"\n|\n#include \"input.top\"\n|\n#define |\n#undef |\n#ifdef |\n#ifndef |\n#else\n|"
        "\n#endif\n|\\\n|_FF_GROMOS96| X |-*|MNH| 3e38| 1e-320| 0 | 180 | 2147483647|\n1 2 |\n1 2 3 |\n1 2 3 4 ",
        "|");
}

static void add_default_groups(const System *system)
{
    ResidueTypes types;
    Groups groups = {0};
    Error err;
    require(residue_types_read(&types, "residuetypes.dat", &err), &err);
    groups_add_defaults(&groups, system, &types);
    PROMISE(groups.items[0].n == (size_t)system->n_atoms);
    groups_destroy(&groups);
    residue_types_destroy(&types);
}

static bool read_top(const unsigned char *bytes, size_t n)
{
    const unsigned char *feed = memchr(bytes, '\f', n);
    const size_t n_first = feed ? (size_t)(feed - bytes) : n;
    write_bytes("input.top", bytes, n_first);
    write_bytes("part.itp", bytes + n_first, n - n_first);
    const int choices = n > 1 ? bytes[1] : 0, alchemy = n > 2 ? bytes[2] : 0;
    const TopologyOptions options = {.path = "input.top",
                                     .defines = choices & DEFINES ? "-DHELD -DONE_PARENT_SITE" : "",
                                     .constraints = (ConstraintChoice)MIN(choices & CONSTRAINTS, CONSTRAIN_ALL_ANGLES),
                                     .morse = choices & MORSE,
                                     .dt_ps = 0.002,
                                     .mass_repartition_factor = choices & REPARTITION ? 3 : 1,
                                     .free_energy = alchemy & FREE_ENERGY,
                                     .decoupling = {.molecule_type = alchemy & DECOUPLED ? "system" : NULL,
                                                    .has_charges = {true, alchemy & CHARGES_IN_B},
                                                    .has_lennard_jones = {alchemy & LENNARD_JONES_IN_A, false},
                                                    .is_intramolecular = alchemy & INTRAMOLECULAR},
                                     .most_atoms = MOST_ATOMS};
    System system;
    FileList files = {0};
    Remarks remarks = {0};
    Error err = {0};
    const bool accepted = judge_reading(topology_read(&system, options, &files, &remarks, &err), &err, &remarks);
    if (accepted && system.n_atoms > 0) {
        judge_system(&system);
        add_default_groups(&system);
    }
    system_destroy(&system);
    file_list_destroy(&files);
    return accepted;
}

const Target top_target = {"top", sow_top, read_top};
