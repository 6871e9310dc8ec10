/* The text of -help. */
#include "run/help.h"
#include "run/commands.h"

#include <string.h>

static void print_overview(FILE *stream)
{
    fputs("Usage: [mpirun -np N] tarn COMMAND [flags]\n\n", stream);
    for (Command command = NO_COMMAND + 1; command < N_COMMANDS; command++)
        fprintf(stream, "  %-9s %s\n", commands[command].name, commands[command].summary);
    fputs("\nFor example:\n"
          "  tarn mdrun -deffnm md                                       from md.tpr\n"
          "  tarn mdrun -f md.mdp -c conf.gro -p topol.top -deffnm md    without grompp\n"
          "  mpirun -np 4 tarn mdrun -deffnm md -cpi -maxh 24            a GPU a rank\n"
          "\n`tarn COMMAND -h` lists a command's flags, and `man tarn` those of all.\n"
          "`tarn --version` says what tarn was built with.\n",
          stream);
}

static void print_flag(FILE *stream, const Flag *flag)
{
    enum { USAGE_COLUMNS = 20 };
    char usage[64];
    snprintf(usage, sizeof usage, "%s%s %s", flag_prefix(flag), flag->name, flag->value ? flag->value : "");
    const bool fits = strlen(usage) <= USAGE_COLUMNS;
    if (!fits)
        fprintf(stream, "  %s\n", usage);
    fprintf(stream, "  %-*s %s", USAGE_COLUMNS, fits ? usage : "", flag->help);
    if (flag_default(flag))
        fprintf(stream, " (%s)", flag_default(flag));
    fputc('\n', stream);
}

static void print_idle_flags(FILE *stream)
{
    enum { IDLE_PER_LINE = 7 };
    fputs("\nThese flags of `gmx mdrun` are accepted and have no effect:", stream);
    int n = 0;
    for (const Flag *flag = flags; flag < flags + n_flags; flag++)
        if (is_idle(flag))
            fprintf(stream, "%s %s%s", n++ % IDLE_PER_LINE ? "" : "\n ", flag_prefix(flag), flag->name);
    fputc('\n', stream);
}

void print_help(FILE *stream, Command command)
{
    if (command == NO_COMMAND) {
        print_overview(stream);
        return;
    }
    const CommandUsage *usage = &commands[command];
    for (int s = 0; s < MAX_SYNOPSES && usage->synopses[s]; s++)
        fprintf(stream, "%-6s %s\n", s == 0 ? "Usage:" : "", usage->synopses[s]);
    fprintf(stream, "\n%s.\n%s\n", usage->summary, usage->more);
    for (const FlagGroup *group = flag_groups; group < flag_groups + n_flag_groups; group++) {
        if (!(group->uses & usage->uses))
            continue;
        fprintf(stream, "\n%s:\n", group->heading);
        for (const Flag *flag = flags; flag < flags + n_flags; flag++)
            if (is_honoured(flag) && flag->uses == group->uses)
                print_flag(stream, flag);
    }
    if (simulates(command))
        print_idle_flags(stream);
}
