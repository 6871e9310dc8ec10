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
    {"s", WITH_TPR, INPUT, AT(tpr), ".tpr", "topol.tpr", .suffix = ".tpr", .help = "The run, as grompp wrote it"},
    {"x", WITH_TPR, OUTPUT, AT(compressed_trajectory), TRAJECTORIES, "traj_comp.xtc", .suffix = ".xtc",
     .help = "Frames of nstxout-compressed"},
    {"o", WITH_TPR, OUTPUT, AT(full_trajectory), ".trr|.h5md", "traj.trr", .suffix = ".trr",
     .help = "Frames of nstxout, nstvout and nstfout"},
    {"c", WITH_TPR, OUTPUT, AT(final_structure), STRUCTURES, "confout.gro", .suffix = ".gro", .help = "Final structure"},

    {"f", WITH_TEXT, INPUT, AT(mdp), ".mdp", "grompp.mdp", .optional = true, .help = "Run parameters; required"},
    {"p", WITH_TEXT, INPUT, AT(topology), ".top", "topol.top", .optional = true, .help = "Topology; required"},
    {"c", WITH_TEXT, INPUT, AT(structure), STRUCTURES, "conf.gro", .help = "Starting structure"},
    {"n", WITH_TEXT, INPUT, AT(index), ".ndx", "index.ndx", .optional = true,
     .help = "Index groups, in place of the default ones"},
    {"r", WITH_TEXT, INPUT, AT(restraints), STRUCTURES, "restraint.gro", .optional = true,
     .help = "Where position restraints hold their atoms"},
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
    {"dhdl", TO_RUN, OUTPUT, AT(dhdl), ".xvg", "dhdl.xvg", .suffix = ".xvg", .help = "dH/dlambda, and the energies of other states"},
    {"px", TO_RUN, OUTPUT, AT(pull_values), ".xvg", "pullx.xvg", .suffix = ".xvg", .help = "Pull coordinates"},
    {"pf", TO_RUN, OUTPUT, AT(pull_forces), ".xvg", "pullf.xvg", .suffix = ".xvg", .help = "Pull forces"},
    {"xvg", TO_RUN, CHOICE, AT(xvg_format), "xmgrace|xmgr|none", "xmgrace", .help = "The kind of header of .xvg files"},
    {"cpo", TO_RUN, OUTPUT, AT(checkpoint), ".cpt", "state.cpt", .suffix = ".cpt", .help = "Checkpoint"},
    {"cpi", TO_RUN, INPUT, AT(checkpoint_in), ".cpt", "state.cpt", .suffix = ".cpt", .optional = true,
     .help = "Resume from this checkpoint, if it exists"},
    {"cpt", TO_RUN, REAL, AT(checkpoint_minutes), "MINUTES", "15", .help = "Time between checkpoints; -1 writes none"},
    {"cpnum", TO_RUN, SWITCH, AT(number_checkpoints), .fallback = "no", .help = "Also keep each checkpoint under its step"},
    {"append", TO_RUN, SWITCH, AT(append), .fallback = "yes", .help = "With -cpi, continue the outputs, rather than start numbered parts"},
    {"maxh", TO_RUN, REAL, AT(max_hours), "HOURS", "-1", .help = "Stop with a checkpoint after 99% of this time"},
    {"confout", TO_RUN, SWITCH, AT(write_final_structure), .fallback = "yes", .help = "Write the final structure"},
    {"rerun", TO_RUN, INPUT, AT(rerun), FRAMES, "rerun.xtc", .suffix = ".xtc",
     .optional = true, .help = "Do not move atoms, but give the energies and forces of these frames"},
    {"rerunvsite", TO_RUN, SWITCH, AT(rebuild_sites), .fallback = "no", .help = "Build the virtual sites of these frames anew"},
    {"backup", TO_RUN, SWITCH, AT(back_up), .fallback = "yes", .help = "Rename a file that is in the way, rather than overwrite it"},
    {"nsteps", TO_RUN, INTEGERS, AT(n_steps), "N", "-2", .count = 1, .least = NSTEPS_FROM_MDP, .most = INT64_MAX,
     .help = "Steps to run, from the checkpoint if there is one; -1 is no end, -2 the input's"},
    {"multidir", TO_RUN, NAMES, AT(folders), "DIR...", .help = "Run a simulation in each of these folders, all at once"},
    {"replex", TO_RUN, INTEGERS, AT(exchange_interval), "N", "0", .count = 1, .most = INT32_MAX,
     .help = "Try to exchange the replicas of -multidir every N steps"},
    {"nex", TO_RUN, INTEGERS, AT(n_exchange_trials), "N", "0", .count = 1, .most = INT32_MAX,
     .help = "Random swaps to try each time; 0 tries neighbours"},
    {"reseed", TO_RUN, INTEGERS, AT(exchange_seed), "N", "-1", .count = 1, .least = INT32_MIN, .most = INT32_MAX,
     .help = "Seed of the exchanges; -1 draws one"},
    {"nb", TO_RUN, CHOICE, AT(device), "auto|cpu|gpu", "auto", .help = "Where the whole step runs"},
    {"gpu_id", TO_RUN, GPUS, AT(gpus), "0,1,...", .help = "The GPUs that a node's ranks take in turn"},
    {"ntomp", TO_RUN, INTEGERS, AT(threads_per_rank), "N", "0", .count = 1, .most = MAX_THREADS,
     .help = "Threads a rank; 0 is OMP_NUM_THREADS, or the rank's share of the cores"},
    {"nt", TO_RUN, INTEGERS, AT(threads_in_all), "N", "0", .count = 1, .most = MAX_THREADS,
     .help = "Threads of all ranks together; 0 is automatic"},
    {"dd", TO_RUN, INTEGERS, AT(cells), "NX NY NZ", "0", .count = 3, .most = INT16_MAX,
     .help = "Domains along each box vector; 0 is automatic"},
    {"npme", TO_RUN, INTEGERS, AT(pme_ranks), "N", "-1", .count = 1, .least = NPME_AUTO, .most = INT32_MAX,
     .help = "Ranks that also transform the PME grid; 0 is all, -1 automatic"},
    {"dlb", TO_RUN, CHOICE, AT(balance), "auto|yes|no", "auto", .help = "Move the domains' boundaries to even out their work"},
    {"tunepme", TO_RUN, SWITCH, AT(tune_pme), .fallback = "yes", .help = "Choose a faster PME setting of the input's accuracy"},
    {"reprod", TO_RUN, SWITCH, AT(reproducible), .fallback = "no",
     .help = "Give the same bits whenever build, hardware and ranks are the same"},
    {"resetstep", TO_RUN, INTEGERS, AT(reset_step), "N", "-1", .count = 1, .least = NO_RESET, .most = INT64_MAX,
     .help = "Leave the first N steps out of the timings"},
    {"resethway", TO_RUN, SWITCH, AT(reset_halfway), .fallback = "no", .help = "Leave the first half out of the timings"},
    {"timing", TO_RUN, SWITCH, AT(time_stages), .fallback = "no", .help = "Log the time of each stage, at some cost in speed"},
    {"mirror", TO_RUN, CHOICE, AT(mirror), "no|nvlink|infiniband", "no",
     .help = "Time one GPU as one of eight, on eight copies of the system; writes no atoms"},
    {"v", TO_RUN, SWITCH, AT(verbose), .fallback = "no", .help = "Show progress even if stderr is not a terminal"},

    {"f", TO_CONVERT, INPUT, AT(convert_from), FRAMES, "traj.h5md", .help = "The trajectory to read"},
    {"o", TO_CONVERT, OUTPUT, AT(convert_to), TRAJECTORIES, "trajout.xtc", .help = "The trajectory to write"},

    {"version", TO_RUN | TO_CONVERT, SWITCH, AT(version), .help = "Print the version"},
    {"help", TO_RUN | TO_CONVERT, SWITCH, AT(help), .help = "Print this text; also -h"},

#define IDLE(flag, of_kind) {flag, TO_RUN, .kind = (of_kind)}
    IDLE("bonded", IDLE_VALUE), IDLE("copyright", IDLE_SWITCH),
    IDLE("ddbondcomm", IDLE_SWITCH), IDLE("ddcheck", IDLE_SWITCH),
    IDLE("ddorder", IDLE_VALUE), IDLE("dds", IDLE_VALUE), IDLE("nbfe", IDLE_VALUE),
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

static void print_flags(FILE *stream, const char *heading, int uses)
{
    enum { USAGE_COLUMNS = 20 };
    fputs(heading, stream);
    for (const Flag *flag = flags; flag->kind <= SWITCH; flag++) {
        if (flag->uses != uses)
            continue;
        char usage[64];
        snprintf(usage, sizeof usage, "-%s%s %s", flag->kind == SWITCH && flag->fallback ? "[no]" : "", flag->name,
                 flag->value ? flag->value : "");
        const bool fits = strlen(usage) <= USAGE_COLUMNS;
        if (!fits)
            fprintf(stream, "  %s\n", usage);
        fprintf(stream, "  %-*s %s", USAGE_COLUMNS, fits ? usage : "", flag->help);
        if (flag->fallback && !flag->optional)
            fprintf(stream, " (%s)", flag->fallback);
        fputc('\n', stream);
    }
}

static void print_run_help(FILE *stream)
{
    enum { IDLE_PER_LINE = 8 };
    fputs("Usage: [mpirun -np N] tarn mdrun [-s md.tpr] [-deffnm md] [flags]\n"
          "       [mpirun -np N] tarn mdrun -f md.mdp -c conf.gro -p topol.top [-deffnm md] [flags]\n"
          "       tarn check, with the flags of mdrun\n"
          "       tarn convert -f md.h5md -o md.xtc\n\n"
          "mdrun runs molecular dynamics from GROMACS's input, on a GPU if there is one.\n"
          "check lists all that would keep mdrun from starting. It writes nothing and needs no GPU.\n",
          stream);
    print_flags(stream, "\nFrom a .tpr file:\n", WITH_TPR);
    print_flags(stream, "\nFrom text:\n", WITH_TEXT);
    print_flags(stream, "\nFrom either:\n", TO_RUN);
    print_flags(stream, "", TO_RUN | TO_CONVERT);
    fputs("\nThese flags of `gmx mdrun` are accepted and have no effect:", stream);
    int n = 0;
    for (const Flag *flag = flags; flag < flags + COUNT(flags); flag++)
        if (is_idle(flag))
            fprintf(stream, "%s -%s%s", n++ % IDLE_PER_LINE ? "" : "\n ", is_switch(flag) ? "[no]" : "", flag->name);
    fputc('\n', stream);
}

void print_help(FILE *stream, Command command)
{
    if (command != COMMAND_CONVERT) {
        print_run_help(stream);
        return;
    }
    print_flags(stream, "Usage: tarn convert -f md.h5md -o md.xtc\n\nCopies a trajectory into another format.\n\n",
                TO_CONVERT);
    print_flags(stream, "", TO_RUN | TO_CONVERT);
}
