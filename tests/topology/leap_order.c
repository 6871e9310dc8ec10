/* A force field can ask for the atoms of its dihedrals in the order of Amber's LEaP. */
#include "tests/topology/reading.h"

#define LEAP "#define _FF_AMBER_LEAP_ATOM_REORDERING\n"
#define TYPES FORCE_FIELD "[ dihedraltypes ]\nA B C D 9 0 1 1\nX X C D 4 180 1 2\n"
#define ATOMS MOLECULE "5 A 1 RES A2 1\n6 B 1 RES B2 1\n[ dihedrals ]\n"
#define DIHEDRALS "4 3 2 1 9\n4 3 2 5 9 0 2 1\n4 2 3 1 9 0 2 1\n2 1 3 4 4\n6 5 3 4 4\n"

int main(void)
{
    enter_folder("leap_order.files");
    Reading r = {0};
    const System *s = read_text(&r, TYPES ATOMS DIHEDRALS ONE_COPY);
    expect_atoms(s, TERM_PROPER, "4-3-2-1 4-3-2-5 4-2-3-1");
    expect_atoms(s, TERM_PERIODIC_IMPROPER, "2-1-3-4 6-5-3-4");

    /* Those that match a type are turned by its names. The first improper stays, and the next is sorted. */
    s = read_text(&r, LEAP TYPES ATOMS DIHEDRALS ONE_COPY);
    expect_atoms(s, TERM_PROPER, "1-2-3-4 5-2-3-4 4-2-3-1");
    expect_atoms(s, TERM_PERIODIC_IMPROPER, "2-1-3-4 5-6-3-4");

    /* The first may stand in a molecule type that the system does not use. */
    s = read_text(&r, LEAP TYPES "[ moleculetype ]\nUNUSED 3\n[ atoms ]\n1 A 1 R A 1\n2 A 1 R A 1\n3 C 1 R C 1\n"
                                 "4 D 1 R D 1\n[ dihedrals ]\n1 2 3 4 4\n" ATOMS DIHEDRALS ONE_COPY);
    expect_atoms(s, TERM_PERIODIC_IMPROPER, "1-2-3-4 5-6-3-4");
    forget(&r);
    return test_result();
}
