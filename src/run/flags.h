/* The table of flags, which drives the parser, the help, the manual page and the completions. */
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
    IDLE_SWITCH,
    REFUSED
} FlagKind;

/* The kinds of command line. */
enum { WITH_TEXT = 1, WITH_TPR = 2, TO_CONVERT = 4, TO_REPORT = 8 };
enum { TO_RUN = WITH_TEXT | WITH_TPR, TO_ANY = TO_RUN | TO_CONVERT | TO_REPORT };

typedef struct {
    const char *name;
    int uses; /* the kinds of command line that take it */
    FlagKind kind;
    size_t offset;
    const char *value;    /* for the help; also the extensions of a file or the words of a choice, parted by '|' */
    const char *fallback; /* the default, as it would be typed */
    const char *help;     /* of a refused flag: the cure */
    const char *more;     /* sentences that the manual adds, with `code` in backticks */
    const char *page;     /* in docs/, which says the rest */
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

static inline bool is_honoured(const Flag *flag)
{
    return flag->kind <= SWITCH;
}

static inline bool names_file(const Flag *flag)
{
    return flag->kind == INPUT || flag->kind == OUTPUT;
}

/* What stands before the flag's name in a manual. */
static inline const char *flag_prefix(const Flag *flag)
{
    return is_switch(flag) && (flag->fallback || is_idle(flag)) ? "-[no]" : "-";
}

/* What holds if the flag is left out, or NULL. */
static inline const char *flag_default(const Flag *flag)
{
    return flag->optional ? NULL : flag->fallback;
}
