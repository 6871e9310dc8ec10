/* The targets that read a whole run: by its .mdp file, its index file, or its .tpr file. */
#include "io/mdp.h"
#include "io/mdp_options.h"
#include "io/tpr.h"
#include "promises.h"
#include "target.h"
#include "tests/formats/samples.h"

static void sow_mdp(Seeds *seeds)
{
    sow_file(seeds, "run.mdp");
    sow_file(seeds, "groups.mdp");
    sow_matching_files(seeds, TARN_SOURCE "/inputs/*/*.mdp");
    sow_matching_files(seeds, TARN_SOURCE "/tests/tpr/files/*.mdp");
    sow_text(seeds, "integrator = sd\ntc-grps = Protein \\\n non-Protein\ntau-t = 1 0\nref-t = 300 310\ngen-vel = yes\n"
                    "annealing = periodic no\nannealing-npoints = 2 0\nannealing-time = 0 5\nannealing-temp = 1 2\n"
                    "freezegrps = NA Water\nfreezedim = Y Y Y N N Y\ncomm-grps = Backbone\nenergygrps = SOL\n"
                    "coulombtype = Reaction-Field\nepsilon-rf = 60\nvdwtype = Switch\nrvdw-switch = 0.8\n");
    sow_text(seeds, "morse = yes\nconstraints = h-angles\nmass-repartition-factor = 3\ninclude = -Ia -I./\n"
                    "define = -DHELD -DA=H\nconstraint-algorithm = SHAKE\nverlet-buffer-tolerance = -1\nrlist = 1.2\n"
                    "pcoupl = Berendsen\npcoupltype = surface-tension\nref-p = 1 2\ncompressibility = 1e-5 0\n");
    sow_text(seeds,
             "free-energy = yes\ninit-lambda-state = 1\nvdw-lambdas = 0 0.5 1\nmass-lambdas = 0 0 1\n"
             "calc-lambda-neighbors = -1\nsc-function = gapsys\ncouple-moltype = system\ncouple-lambda1 = none\n");
    sow_text(seeds, "pull = yes\npull-ngroups = 2\npull-ncoords = 2\npull-group1-name = Water\npull-group2-name = Ion\n"
                    "pull-coord1-groups = 1 2\npull-coord1-type = constraint\npull-coord1-start = yes\n"
                    "pull-coord2-groups = 0 2\npull-coord2-geometry = direction\npull-coord2-vec = 0 0 1\n");
    for (const Option *option = MDP_OPTIONS; option < MDP_OPTIONS + N_MDP_OPTIONS; option++) {
        char start[128];
        snprintf(start, sizeof start, "\n%s = ", mdp_key(option->key, 1).text);
        seeds->add_word(seeds, start);
        sow_words(seeds, option->choices ? option->choices : "", ",");
    }
    sow_words(seeds, "System Protein Water Ion single periodic -1 1e308 1e-308 2147483647 1000000000000000000", " ");
}

static bool read_mdp(const unsigned char *bytes, size_t n)
{
    InputFiles files = SMALL_RUN;
    files.mdp = "input.mdp";
    files.restraints = files.structure;
    write_bytes(files.mdp, bytes, n);
    return read_run(files);
}

const Target mdp_target = {"mdp", sow_mdp, read_mdp};

static void sow_ndx(Seeds *seeds)
{
    sow_text(seeds, "[ A ]\n1 2 3 4\n[ B ]\n5 6 7\n8\n; more\n[ C ]\n8\n[D]\r\n5 6\r\n[ e f ]\n1 5\n[ E ]\n9\n");
    sow_matching_files(seeds, TARN_SOURCE "/tests/tpr/files/*.ndx");
    sow_words(seeds, "\n[ A ]\n|\n[ B ]\n|\n[ C ]\n|\n[ D ]\n|\n[ E ]\n| 2147483647|\xEF\xBB\xBF", "|");
}

static bool read_ndx(const unsigned char *bytes, size_t n)
{
    InputFiles files = SMALL_RUN;
    files.mdp = "groups.mdp";
    files.index = "input.ndx";
    write_bytes(files.index, bytes, n);
    return read_run(files);
}

const Target ndx_target = {"ndx", sow_ndx, read_ndx};

static void sow_tpr(Seeds *seeds)
{
    sow_matching_files(seeds, TARN_SOURCE "/tests/tpr/files/*.tpr");
    sow_words(seeds, "active backend fmm E0 colvars nnpot 2020-beta rest", " ");
}

static bool read_tpr(const unsigned char *bytes, size_t n)
{
    write_bytes("input.tpr", bytes, n);
    Input input;
    Remarks remarks = {0};
    Error err = {0};
    return judge_input(tpr_read(&input, "input.tpr", &remarks, &err), &err, &remarks, &input);
}

const Target tpr_target = {"tpr", sow_tpr, read_tpr};
