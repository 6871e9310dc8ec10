/* The table of flags, which drives the parser and the help. */
#pragma once
#include "run/options.h"

#include <stddef.h>

typedef enum {
    INPUT,
    OUTPUT,
    TEXT,
    NAMES,
    INTEGERS,
    REAL,
    GPUS,
    CHOICE,
    SWITCH,
    IDLE_VALUE,
    IDLE_FILE,
    IDLE_SWITCH,
    REFUSED
} FlagKind;

/* The kinds of command line. */
enum { WITH_TEXT = 1, WITH_TPR = 2, TO_CONVERT = 4, TO_RUN = WITH_TEXT | WITH_TPR };

typedef struct {
    const char *name;
    int uses; /* the kinds of command line that take it */
    FlagKind kind;
    size_t offset;
    const char *value;    /* for the help; also the extensions of a file or the words of a choice, parted by '|' */
    const char *fallback; /* the default, as it would be typed */
    const char *help;     /* of a refused flag: the cure */
    const char *suffix;   /* of a file that -deffnm names: what follows that name */
    bool optional;        /* of an input: the fallback holds only for the bare flag */
    int count;            /* of integers */
    int64_t least, most;
} Flag;

extern const Flag flags[];
extern const size_t n_flags;

/* NULL if no command line of these kinds has the flag. A switch also answers to "no" and its name. */
const Flag *flag_named(const char *name, int uses);

static inline bool is_switch(const Flag *flag)
{
    return flag->kind == SWITCH || flag->kind == IDLE_SWITCH;
}

static inline bool is_idle(const Flag *flag)
{
    return flag->kind > SWITCH && flag->kind != REFUSED;
}

void print_help(FILE *stream, Command command);
