/* The table of commands. */
#pragma once
#include "run/flags.h"

enum { MAX_SYNOPSES = 2 };

typedef struct {
    const char *name;
    int uses;                           /* the kinds of command line that it has */
    const char *summary, *more;         /* a line, and sentences that follow it */
    const char *synopses[MAX_SYNOPSES]; /* whole command lines */
    const char *operand;                /* if a file may follow without a flag: its extensions, parted by '|' */
} CommandUsage;

extern const CommandUsage commands[N_COMMANDS];

/* Manuals list the flags under these headings. */
typedef struct {
    int uses;
    const char *heading;
} FlagGroup;

extern const FlagGroup flag_groups[];
extern const size_t n_flag_groups;

Command command_named(const char *name); /* NO_COMMAND if there is none */

static inline bool simulates(Command command)
{
    return commands[command].uses == TO_RUN;
}
