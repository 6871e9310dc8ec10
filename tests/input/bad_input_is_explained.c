/* Bad or unsupported input is refused once, with its file and line, a cause that names it, and a cure. */
#include "base/memory.h"
#include "io/text.h"
#include "sample.h"
#include "tests/support/expect.h"

#include <string.h>

#define BATH "tc-grps = System\ntau-t = 1\nref-t = 300\n"
#define ANNEALED THERMOSTAT "tau-t = 1\nannealing = single\n"
#define PDB_ATOM "ATOM      1  NA   NA     1       5.000  15.000   5.000\n"
#define ONE_ION(name, text)                                            \
    {                                                                  \
        .structure_name = (name), .gro = (text), .molecules = "NA 1\n" \
    }

static const struct {
    const char *place, *cause;
    Sample sample;
} cases[] = {
    {"md.mdp:2", "key = value", {.mdp = "\n# a comment of another language\n"}},
    {"md.mdp:1", "key = value", {.mdp = " = 3\n"}},
    {"md.mdp:3", "line 1 has nst_list", {.mdp = "nst_list = 10\n\nNSTLIST = 10\n"}},
    {"md.mdp:2", "line 1 has nstxtcout", {.mdp = "nstxtcout = 5\nnstxout-compressed = 5\n"}},
    {"md.mdp:1", "whole number, not '1e3'", {.mdp = "nsteps = 1e3"}},
    {"md.mdp:1", "whole number", {.mdp = "nsteps = 99999999999999999999"}},
    {"md.mdp:1", "not '0,002'", {.mdp = "dt = 0,002"}},
    {"md.mdp:1", "not '2 fs'", {.mdp = "dt = 2 fs"}},
    {"md.mdp:1", "not 'nan'", {.mdp = "emtol = nan"}},
    {"md.mdp:1", "outside ASCII", {.mdp = "dt\u00A0= 0.002"}},
    {"md.mdp:1", "outside ASCII", {.mdp = "tcoupl = V\u2013rescale"}},
    {"md.mdp:1", "dt = 0 is outside", {.mdp = "dt = 0"}},
    {"md.mdp:1", "nsteps = -2 is outside", {.mdp = "nsteps = -2"}},
    {"md.mdp:2", "pme-order = 13 is outside", {.mdp = "coulombtype = PME\npme-order = 13"}},
    {"md.mdp", "carriage return", {.mdp = "dt = 0.002\rnsteps = 5\r"}},

    {"md.mdp:1", "integrator = md-vv is not supported", {.mdp = "integrator = md-vv"}},
    {"md.mdp:1", "rotation = yes", {.mdp = "rotation = yes\nrot-ngroups = 1"}},
    {"md.mdp:1", "cutoff-scheme = group", {.mdp = "cutoff-scheme = group"}},
    {"md.mdp:1", "electric-field-z", {.mdp = "electric-field-z = 0.1 0 0 0"}},
    {"md.mdp:1", "colvars-active", {.mdp = "colvars-active = true"}},
    {"md.mdp:1", "tcoupl = andersen", {.mdp = "tcoupl = andersen"}},
    {"md.mdp:1", "pcoupl = MTTK", {.mdp = "pcoupl = MTTK"}},
    {"md.mdp:1", "coulombtype = Ewald", {.mdp = "coulombtype = Ewald\nrvdw = 0.9"}},
    {"md.mdp:8",
     "pcoupltype = anisotropic",
     {.mdp = THERMOSTAT
      "tau-t = 1\npcoupl = C-rescale\nref-p = 1 1 1 0 0 0\ncompressibility = 1 1 1 0 0 0\npcoupltype = anisotropic"}},

    {"md.mdp:1", "only with integrator = md", {.mdp = "mts = yes\nintegrator = sd\n" BATH}},
    {"md.mdp:2", "mts-levels = 3", {.mdp = "mts = yes\nmts-levels = 3"}},
    {"md.mdp:2", "no choice 'bond'", {.mdp = "mts = yes\nmts-level2-forces = bond\ncoulombtype = PME"}},
    {"md.mdp:2", "mesh must be", {.mdp = "mts = yes\nmts-level2-forces = pair\ncoulombtype = PME"}},
    {"md.mdp:2", "nstlog = 5 falls", {.mdp = "mts = yes\nnstlog = 5"}},
    {"md.mdp:2", "nstlist = 5 falls", {.mdp = "mts = yes\nnstlist = 5\nmts-level2-forces = nonbonded"}},
    {"md.mdp:8", "nstpcouple = 5 falls", {.mdp = BAROSTAT "nstpcouple = 5\nmts = yes"}},
    {"md.mdp", "no groups", {.mdp = "integrator = sd"}},
    {"md.mdp:1", "periodic molecule", {.mdp = "comm-mode = angular\nperiodic-molecules = yes"}},
    {"md.mdp:1", "integrator = cg", {.mdp = "constraint-algorithm = shake\nintegrator = cg"}},
    {"md.mdp:1",
     "needs 2 values of ref-p",
     {.mdp = "ref-p = 1\ncompressibility = 1 1\npcoupl = parrinello-rahman\npcoupltype = semiisotropic"}},
    {"md.mdp:1",
     "must be above 0",
     {.mdp = "compressibility = 0 0\nref-p = 1 1\npcoupl = parrinello-rahman\npcoupltype = semiisotropic"}},
    {"md.mdp:5", "2 entries for 1 tc-grps", {.mdp = THERMOSTAT "tau-t = 1\nannealing = no single"}},
    {"md.mdp:6", "annealing-npoints = 1 ", {.mdp = ANNEALED "annealing-npoints = 1"}},
    {"md.mdp:6", "annealing-npoints = 65 ", {.mdp = ANNEALED "annealing-npoints = 65"}},
    {"md.mdp:6", "asks for 2", {.mdp = ANNEALED "annealing-time = 0\nannealing-npoints = 2\nannealing-temp = 1 2"}},
    {"md.mdp:6", "after tinit", {.mdp = ANNEALED "annealing-time = 1 2\nannealing-npoints = 2\nannealing-temp = 1 2"}},
    {"md.mdp:6", "goes back", {.mdp = ANNEALED "annealing-time = 0 -1\nannealing-npoints = 2\nannealing-temp = 1 2"}},
    {"md.mdp:1", "0 entries for 1 freezegrps", {.mdp = "freezegrps = Water"}},
    {"md.mdp:1", "holds no atom", {.mdp = "xtc-grps = a\nnstxtcout = 10", .ndx = "[ a ]\n"}},

    {"topol.top", "position restraints need", {.mdp = "define = -DHELD"}},
    {"places.gro:2", "atom 7 is restrained", {.mdp = "define = -DHELD", .places = "t\n3\n" WATER_1 GRO_BOX}},
    {"places.gro:11",
     "no volume",
     {.mdp = "define = -DHELD\nrefcoord-scaling = all", .places = GRO_HEAD GRO_ATOMS "0 0 0"}},

    {"md.mdp:1", "continuation", {.mdp = "gen-vel = yes\ncontinuation = yes"}},
    {"md.mdp:1", "differs from rcoulomb", {.mdp = "rvdw = 0.9"}},
    {"md.mdp:2", "differs from rcoulomb", {.mdp = "coulombtype = PME\nrvdw = 1.2"}},
    {"md.mdp:2", "rvdw-switch = 1 ", {.mdp = "vdw-modifier = force-switch\nrvdw-switch = 1"}},
    {"md.mdp:1", "cannot be combined", {.mdp = "vdwtype = switch\nvdw-modifier = force-switch"}},
    {"md.mdp:1", "rlist = 0.9 is shorter", {.mdp = "rlist = 0.9\nverlet-buffer-tolerance = -1"}},
    {"md.mdp:1", "verlet-buffer-tolerance = 0", {.mdp = "verlet-buffer-tolerance = 0"}},
    {"md.mdp:1", "below epsilon-r", {.mdp = "epsilon-rf = 2\nepsilon-r = 4\ncoulombtype = reaction-field"}},
    {"md.mdp:1", "fourier-ny = 4", {.mdp = "fourier-ny = 4\ncoulombtype = PME"}},
    {"md.mdp:1", "no groups", {.mdp = "tcoupl = v-rescale"}},
    {"md.mdp:4", "1, 2 and 1 entries", {.mdp = THERMOSTAT "tau-t = 1 1"}},
    {"md.mdp:4", "not '1,'", {.mdp = THERMOSTAT "tau-t = 1, 1"}},
    {"md.mdp:1", "one temperature", {.mdp = "pcoupl = C-rescale\nref-p = 1\ncompressibility = 4.5e-5"}},
    {"md.mdp", "needs ref-p", {.mdp = THERMOSTAT "tau-t = 1\npcoupl = C-rescale\ncompressibility = 1e-5"}},
    {"md.mdp:8", "never act", {.mdp = BAROSTAT "nstpcouple = 0"}},

    {"md.mdp:1", "Protein, which is not a default group", {.mdp = "energygrps = Protein"}},
    {"md.mdp:1", "System, which is not in index.ndx", {.mdp = "energygrps = System", .ndx = "[ a ]\n1\n"}},
    {"md.mdp:1", "atom 7, NA of NA", {.mdp = "tc-grps = Water\ntau-t = 1\nref-t = 300\ntcoupl = v-rescale"}},
    {"md.mdp:1", "atom 7 twice", {.mdp = "tc-grps = System Ion\ntau-t = 1 1\nref-t = 300 300"}},
    {"index.ndx:2", "atom 9", {.mdp = "energygrps = a", .ndx = "\n[ a ]\n1 9\n"}},
    {"index.ndx:2", "'1-8'", {.ndx = "[ a ]\n1-8\n"}},
    {"index.ndx:1", "atom 0", {.mdp = "energygrps = a", .ndx = "[ a ]\n0 1\n"}},
    {"index.ndx", "no groups", {.ndx = "\n"}},
    {"index.ndx:1", "before the first group", {.ndx = "1 2\n"}},
    {"index.ndx:1", "name of this group", {.ndx = "[ a\n1 2\n"}},
    {"residuetypes.dat:2", "2 words", {.residue_types = "SOL Water\nNA\n"}},

    {"conf.gro", "number of atoms", {.gro = ""}},
    {"conf.gro:2", "number of atoms", {.gro = "TITLE\nATOM      1  OW  SOL     1\n"}},
    {"conf.gro:2", "only 8 lines", {.gro = GRO_HEAD GRO_ATOMS}},
    {"conf.gro:2", "only 9 lines", {.gro = "t\n200000000\n" GRO_ATOMS GRO_BOX}},
    {"conf.gro:10", "after 7 atoms", {.gro = "t\n7\n" GRO_ATOMS GRO_BOX}},
    {"conf.gro:11", "position of atom 9", {.gro = "t\n9\n" GRO_ATOMS GRO_BOX "\n"}},
    {"conf.gro:9", "position of atom 7", {.gro = GRO_HEAD WATER_1 WATER_2 " " SODIUM CHLORIDE GRO_BOX}},
    {"conf.gro:3", "position of atom 1", {.gro = "t\n1\n1SOL OW 1 0.5 0.5 0.5\n" GRO_BOX}},
    {"conf.gro:3", "velocity", {.gro = "t\n1\n    1SOL     OW    1   0.500   0.500   0.500     nan\n" GRO_BOX}},
    {"conf.gro:2", "has 8 atoms, but topol.top has 6", {.molecules = "SOL 2\n"}},
    {"conf.gro:11", "no volume", {.gro = GRO_HEAD GRO_ATOMS "0 0 0\n"}},
    {"conf.gro:11", "3 or 9 numbers", {.gro = GRO_HEAD GRO_ATOMS "3 3 3 90 90 90\n"}},
    {"conf.gro:11", "along x", {.gro = GRO_HEAD GRO_ATOMS "3 3 3 1 0 0 0 0 0\n"}},
    {"conf.gro:11", "skewed", {.gro = GRO_HEAD GRO_ATOMS "3 3 3 0 0 1.6 0 0 0\n"}},
    {"conf.gro:11", "limit is 1000 nm", {.gro = GRO_HEAD GRO_ATOMS "3 3 1001\n"}},
    {"a.xyz", "extension", ONE_ION("a.xyz", "")},
    {"a.pdb", "no line starts with ATOM", ONE_ION("a.pdb", GRO_HEAD GRO_ATOMS GRO_BOX)},
    {"a.pdb", "no volume", ONE_ION("a.pdb", PDB_ATOM)},
    {"a.pdb:1", "no volume",
     ONE_ION("a.pdb", "CRYST1   30.000   30.000   30.000  90.00  90.00  90.00 P 21 21 21    4\n" PDB_ATOM)},
    {"a.pdb:1", "no volume",
     ONE_ION("a.pdb", "CRYST1    1.000    1.000    1.000  90.00  90.00  90.00 P 1           1\n" PDB_ATOM)},
    {"a.pdb:1", "cannot read the cell", ONE_ION("a.pdb", "CRYST1   30.000   30.000   30.000\n" PDB_ATOM)},
    {"a.pdb:1", "position of atom 1", ONE_ION("a.pdb", "ATOM\t1\tNA\tNA\t1\t5.000\t15.000\t5.000\n")},
    {"a.g96:2", "ends within a block", ONE_ION("a.g96", "POSITIONRED\n1 1 1\n")},
    {"a.g96:2", "x, y and z", ONE_ION("a.g96", "POSITION\n1 1 1\nEND\n")},
    {"a.g96:4", "0 velocities follow 1", ONE_ION("a.g96", "POSITIONRED\n1 1 1\nEND\nVELOCITYRED\nEND\n")},
    {"a.g96:5", "3 or 9 numbers", ONE_ION("a.g96", "POSITIONRED\n1 1 1\nEND\nBOX\n3 3\nEND\n")},
    {"md.mdp:1", "rcoulomb = 333 is outside", {.mdp = "rcoulomb = 333\nrvdw = 333"}},
    {"md.mdp:1", "rcoulomb = 1.5 nm", {.mdp = "rcoulomb = 1.5\nrvdw = 1.5"}},
    {"md.mdp:1", "rlist = 1.6 nm", {.mdp = "rlist = 1.6\nverlet-buffer-tolerance = -1"}},
    {"conf.gro:4", "atoms 2 and 3 exclude", {.mdp = "coulombtype = PME\nrcoulomb = 0.15\nrvdw = 0.15"}},
};

static void expect_unreadable(const char *path, Status wanted, const char *cause)
{
    Text text;
    Error err = {0};
    EXPECT(text_read(&text, path, NO_ORIGIN, &err) == wanted && strstr(err.cause, cause), "%s: %s", path, err.cause);
    text_destroy(&text);
}

int main(int argc, char **argv)
{
    for (size_t c = 0; c < COUNT(cases); c++) {
        Reading reading = sample_read(cases[c].sample);
        const Error *err = &reading.err;
        EXPECT(reading.status == BAD_INPUT && reading.n_problems == 1 && strcmp(err->place, cases[c].place) == 0 &&
                   strstr(err->cause, cases[c].cause) && err->cure[0],
               "wanted %s: %s; got %d, the last %s: %s", cases[c].place, cases[c].cause, reading.n_problems, err->place,
               err->cause);
        reading_destroy(&reading);
    }
    expect_unreadable("absent.mdp", IO_FAILED, "absent.mdp: No such file");
    expect_unreadable(".", IO_FAILED, "directory");
    if (argc > 0)
        expect_unreadable(argv[0], BAD_INPUT, "not plain text");
    return test_result();
}
