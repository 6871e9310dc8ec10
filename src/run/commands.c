/* The table of commands. */
#include "run/commands.h"
#include "base/memory.h"

#include <string.h>

const CommandUsage commands[N_COMMANDS] = {
    [NO_COMMAND] = {"", .uses = TO_ANY},
    [COMMAND_MDRUN] = {"mdrun", TO_RUN, "Runs molecular dynamics from GROMACS's input, on a GPU if there is one",
                       "With -f and -p the input is text. Without them it is a .tpr file, and -c is an output.",
                       .synopses = {"[mpirun -np N] tarn mdrun [-s md.tpr] [-deffnm md] [flags]",
                                    "[mpirun -np N] tarn mdrun -f md.mdp -c conf.gro -p topol.top [flags]"}},
    [COMMAND_CHECK] = {"check", TO_RUN, "Lists all that would keep mdrun from starting",
                       "It writes nothing and needs no GPU.", .synopses = {"tarn check [flags of mdrun]"}},
    [COMMAND_CONVERT] = {"convert", TO_CONVERT, "Copies a trajectory into another format",
                         "The extensions name the formats.", .synopses = {"tarn convert -f md.h5md -o md.xtc"}},
    [COMMAND_REPORT] = {"report", TO_REPORT, "Writes one HTML page about a run, finished or not",
                        "NAME is md, md.edr or md.log. Without it, the files are ener.edr and md.log.",
                        .synopses = {"tarn report [NAME] [flags]"}, .operand = ".edr|.log"},
};

const FlagGroup flag_groups[] = {
    {WITH_TPR, "A run from a .tpr file"}, {WITH_TEXT, "A run from text"}, {TO_RUN, "Every run"},
    {TO_CONVERT, "Converting"},           {TO_REPORT, "Reporting"},       {TO_ANY, "Every command"},
};

const size_t n_flag_groups = COUNT(flag_groups);

Command command_named(const char *name)
{
    for (Command command = NO_COMMAND + 1; command < N_COMMANDS; command++)
        if (strcmp(name, commands[command].name) == 0)
            return command;
    return NO_COMMAND;
}
