/* The table of flags. */
#include "run/flags.h"
#include "base/memory.h"

#include <string.h>

enum { MAX_THREADS = 4096 };

#define AT(field) offsetof(Options, field)
#define STRUCTURES ".gro|.g96|.pdb"
#define TRAJECTORIES ".xtc|.trr|.h5md"
#define FRAMES TRAJECTORIES "|.cpt|" STRUCTURES

// clang-format off
const Flag flags[] = {
    {"s", WITH_TPR, INPUT, AT(tpr), ".tpr", "topol.tpr", .suffix = ".tpr", .help = "The run, as grompp wrote it",
     .page = "tpr.md"},
    {"x", WITH_TPR, OUTPUT, AT(compressed_trajectory), TRAJECTORIES, "traj_comp.xtc", .suffix = ".xtc",
     .help = "Frames of nstxout-compressed"},
    {"o", WITH_TPR, OUTPUT, AT(full_trajectory), ".trr|.h5md", "traj.trr", .suffix = ".trr",
     .help = "Frames of nstxout, nstvout and nstfout"},
    {"c", WITH_TPR, OUTPUT, AT(final_structure), STRUCTURES, "confout.gro", .suffix = ".gro", .help = "Final structure"},

    {"f", WITH_TEXT, INPUT, AT(mdp), ".mdp", "grompp.mdp", .optional = true, .help = "Run parameters; required",
     .page = "input.md"},
    {"p", WITH_TEXT, INPUT, AT(topology), ".top", "topol.top", .optional = true, .help = "Topology; required",
     .page = "topology.md"},
    {"c", WITH_TEXT, INPUT, AT(structure), STRUCTURES, "conf.gro", .help = "Starting structure"},
    {"n", WITH_TEXT, INPUT, AT(index), ".ndx", "index.ndx", .optional = true,
     .help = "Index groups, in place of the default ones"},
    {"r", WITH_TEXT, INPUT, AT(restraints), STRUCTURES, "restraint.gro", .optional = true,
     .help = "Where position restraints hold their atoms",
     .more = "A topology with restraints reads `restraint.gro` if this is left out."},
    {"rb", WITH_TEXT, INPUT, AT(restraints_b), STRUCTURES, "restraint.gro", .optional = true,
     .help = "The same in state B, if it differs"},
    {"t", WITH_TEXT, INPUT, AT(start), ".trr|.cpt|.h5md", "traj.trr", .optional = true,
     .help = "Positions, velocities and box to start from"},
    {"time", WITH_TEXT, REAL, AT(start_time_ps), "PS", "-1", .help = "Take the frame of -t at or after this time; -1 is the last"},
    {"maxwarn", WITH_TEXT, INTEGERS, AT(max_warnings), "N", "0", .count = 1, .most = INT32_MAX,
     .help = "Warnings about the input to allow"},
    {"x", WITH_TEXT, OUTPUT, AT(compressed_trajectory), ".h5md|.xtc|.trr", "traj_comp.h5md", .suffix = ".h5md",
     .help = "Frames of nstxout-compressed"},
    {"o", WITH_TEXT, OUTPUT, AT(full_trajectory), ".h5md|.trr", "traj.h5md", .suffix = ".full.h5md",
     .help = "Frames of nstxout, nstvout and nstfout"},
    {"co", WITH_TEXT, OUTPUT, AT(final_structure), STRUCTURES, "confout.gro", .suffix = ".gro", .help = "Final structure"},

    {"deffnm", TO_RUN, TEXT, AT(stem), "NAME", .help = "Name the outputs, and the .tpr file, NAME.ext"},
    {"e", TO_RUN, OUTPUT, AT(energies), ".edr", "ener.edr", .suffix = ".edr", .help = "Energies"},
    {"g", TO_RUN, OUTPUT, AT(log), ".log", "md.log", .suffix = ".log", .help = "Log"},
    {"dhdl", TO_RUN, OUTPUT, AT(dhdl), ".xvg", "dhdl.xvg", .suffix = ".xvg", .help = "dH/dlambda, and the energies of other states",
     .page = "free-energy.md"},
    {"px", TO_RUN, OUTPUT, AT(pull_values), ".xvg", "pullx.xvg", .suffix = ".xvg", .help = "Pull coordinates",
     .more = "Where `-deffnm md` would give two tables one name, it is `md_pullx.xvg`.", .page = "pulling.md"},
    {"pf", TO_RUN, OUTPUT, AT(pull_forces), ".xvg", "pullf.xvg", .suffix = ".xvg", .help = "Pull forces",
     .more = "Where `-deffnm md` would give two tables one name, it is `md_pullf.xvg`."},
    {"xvg", TO_RUN, CHOICE, AT(xvg_format), "xmgrace|xmgr|none", "xmgrace", .help = "The kind of header of .xvg files"},
    {"cpo", TO_RUN, OUTPUT, AT(checkpoint), ".cpt", "state.cpt", .suffix = ".cpt", .help = "Checkpoint",
     .more = "The one before it is kept as `md_prev.cpt`.", .page = "restarts.md"},
    {"cpi", TO_RUN, INPUT, AT(checkpoint_in), ".cpt", "state.cpt", .suffix = ".cpt", .optional = true,
     .help = "Resume from this checkpoint, if it exists",
     .page = "restarts.md"},
    {"cpt", TO_RUN, REAL, AT(checkpoint_minutes), "MINUTES", "15", .help = "Time between checkpoints; -1 writes none",
     .more = "0 writes one at every pair search."},
    {"cpnum", TO_RUN, SWITCH, AT(number_checkpoints), .fallback = "no", .help = "Also keep each checkpoint under its step",
     .more = "Its name is `md_stepN.cpt`."},
    {"append", TO_RUN, SWITCH, AT(append), .fallback = "yes", .help = "With -cpi, continue the outputs, rather than start numbered parts",
     .more = "The parts are `md.part0002.log` and so on."},
    {"maxh", TO_RUN, REAL, AT(max_hours), "HOURS", "-1", .help = "Stop with a checkpoint after 99% of this time",
     .more = "-1 is no limit."},
    {"confout", TO_RUN, SWITCH, AT(write_final_structure), .fallback = "yes", .help = "Write the final structure"},
    {"rerun", TO_RUN, INPUT, AT(rerun), FRAMES, "rerun.xtc", .suffix = ".xtc",
     .optional = true, .help = "Do not move atoms, but give the energies and forces of these frames",
     .page = "running.md#energies-of-stored-frames"},
    {"rerunvsite", TO_RUN, SWITCH, AT(rebuild_sites), .fallback = "no", .help = "Build the virtual sites of these frames anew"},
    {"backup", TO_RUN, SWITCH, AT(back_up), .fallback = "yes", .help = "Rename a file that is in the way, rather than overwrite it"},
    {"nsteps", TO_RUN, INTEGERS, AT(n_steps), "N", "-2", .count = 1, .least = NSTEPS_FROM_MDP, .most = INT64_MAX,
     .help = "Steps to run, from the checkpoint if there is one; -1 is no end, -2 the input's"},
    {"multidir", TO_RUN, NAMES, AT(folders), "DIR...", .help = "Run a simulation in each of these folders, all at once",
     .page = "replicas.md"},
    {"replex", TO_RUN, INTEGERS, AT(exchange_interval), "N", "0", .count = 1, .most = INT32_MAX,
     .help = "Try to exchange the replicas of -multidir every N steps",
     .page = "replicas.md#replica-exchange"},
    {"nex", TO_RUN, INTEGERS, AT(n_exchange_trials), "N", "0", .count = 1, .most = INT32_MAX,
     .help = "Random swaps to try each time; 0 tries neighbours"},
    {"reseed", TO_RUN, INTEGERS, AT(exchange_seed), "N", "-1", .count = 1, .least = INT32_MIN, .most = INT32_MAX,
     .help = "Seed of the exchanges; -1 draws one"},
    {"nb", TO_RUN, CHOICE, AT(device), "auto|cpu|gpu", "auto", .help = "Where the whole step runs",
     .more = "`auto` takes GPUs if every rank finds one."},
    {"gpu_id", TO_RUN, GPUS, AT(gpus), "0,1,...", .help = "The GPUs that a node's ranks take in turn",
     .more = "They are counted among those that CUDA shows. `01` means the same as `0,1`."},
    {"ntomp", TO_RUN, INTEGERS, AT(threads_per_rank), "N", "0", .count = 1, .most = MAX_THREADS,
     .help = "Threads a rank; 0 is OMP_NUM_THREADS, or the rank's share of the cores",
     .page = "running.md#ranks-threads-and-gpus"},
    {"nt", TO_RUN, INTEGERS, AT(threads_in_all), "N", "0", .count = 1, .most = MAX_THREADS,
     .help = "Threads of all ranks together; 0 is automatic"},
    {"dd", TO_RUN, INTEGERS, AT(cells), "NX NY NZ", "0", .count = 3, .most = INT16_MAX,
     .help = "Domains along each box vector; 0 is automatic",
     .page = "decomposition.md"},
    {"npme", TO_RUN, INTEGERS, AT(pme_ranks), "N", "-1", .count = 1, .least = NPME_AUTO, .most = INT32_MAX,
     .help = "Ranks that also transform the PME grid; 0 is all, -1 automatic"},
    {"dlb", TO_RUN, CHOICE, AT(balance), "auto|yes|no", "auto", .help = "Move the domains' boundaries to even out their work",
     .more = "`auto` is `yes`."},
    {"tunepme", TO_RUN, SWITCH, AT(tune_pme), .fallback = "yes", .help = "Choose a faster PME setting of the input's accuracy",
     .page = "electrostatics.md"},
    {"reprod", TO_RUN, SWITCH, AT(reproducible), .fallback = "no",
     .help = "Give the same bits whenever build, hardware and ranks are the same",
     .page = "restarts.md#the-same-bits"},
    {"resetstep", TO_RUN, INTEGERS, AT(reset_step), "N", "-1", .count = 1, .least = NO_RESET, .most = INT64_MAX,
     .help = "Leave the first N steps out of the timings"},
    {"resethway", TO_RUN, SWITCH, AT(reset_halfway), .fallback = "no", .help = "Leave the first half out of the timings"},
    {"timing", TO_RUN, SWITCH, AT(time_stages), .fallback = "no", .help = "Log the time of each stage on a GPU too, at some cost in speed"},
    {"mirror", TO_RUN, CHOICE, AT(mirror), "no|nvlink|infiniband", "no",
     .help = "Time one GPU as one of eight, on eight copies of the system; writes no atoms",
     .page = "scaling.md"},
    {"v", TO_RUN, SWITCH, AT(verbose), .fallback = "no", .help = "Show progress even if stderr is not a terminal",
     .more = "Under `mpirun`, stderr is a pipe, so the progress needs this flag."},

    {"f", TO_CONVERT, INPUT, AT(convert_from), FRAMES, "traj.h5md", .help = "The trajectory to read"},
    {"o", TO_CONVERT, OUTPUT, AT(convert_to), ".xtc|.trr", "trajout.xtc", .help = "The trajectory to write"},

    {"e", TO_REPORT, INPUT, AT(energies), ".edr", "ener.edr", .optional = true, .help = "Energies, in place of NAME.edr"},
    {"g", TO_REPORT, INPUT, AT(log), ".log", "md.log", .optional = true, .help = "Log, in place of NAME.log"},
    {"o", TO_REPORT, OUTPUT, AT(report_to), ".html", "report.html", .optional = true,
     .help = "The page to write, in place of NAME.html"},
    {"b", TO_REPORT, REAL, AT(report_begin_ps), "PS", "-1",
     .help = "Take the means from this time on; -1 finds the end of equilibration", .page = "report.md"},

    {"version", TO_ANY, SWITCH, AT(version), .help = "Print the versions of tarn and its libraries"},
    {"help", TO_ANY, SWITCH, AT(help), .help = "Print how to use it; also -h"},

#define IDLE(flag, of_kind) {flag, TO_RUN, .kind = (of_kind)}
    IDLE("bonded", IDLE_VALUE), IDLE("copyright", IDLE_SWITCH),
    IDLE("ddbondcomm", IDLE_SWITCH), IDLE("ddcheck", IDLE_SWITCH),
    IDLE("ddorder", IDLE_VALUE), IDLE("dds", IDLE_VALUE), IDLE("nbfe", IDLE_VALUE), IDLE("nice", IDLE_VALUE),
    IDLE("nstlist", IDLE_VALUE), IDLE("ntmpi", IDLE_VALUE), IDLE("ntomp_pme", IDLE_VALUE),
    IDLE("pin", IDLE_VALUE), IDLE("pinoffset", IDLE_VALUE), IDLE("pinstride", IDLE_VALUE), IDLE("pme", IDLE_VALUE),
    IDLE("pmefft", IDLE_VALUE), IDLE("quiet", IDLE_SWITCH), IDLE("rcon", IDLE_VALUE),
    IDLE("rdd", IDLE_VALUE), IDLE("stepout", IDLE_VALUE), IDLE("update", IDLE_VALUE),

    {"gputasks", TO_RUN, REFUSED, .help = "a rank does all its tasks on one GPU; list the GPUs with -gpu_id"},
};
// clang-format on

const size_t n_flags = COUNT(flags);

const Flag *flag_named(const char *name, int uses)
{
    for (const Flag *flag = flags; flag < flags + COUNT(flags); flag++) {
        const bool negated = is_switch(flag) && strncmp(name, "no", 2) == 0 && strcmp(name + 2, flag->name) == 0;
        if (flag->uses & uses && (negated || strcmp(name, flag->name) == 0))
            return flag;
    }
    return NULL;
}
