/* The keys of an .mdp file, and what tarn does with each. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

typedef enum {
    HONOURED,
    NO_EFFECT,   /* it serves a feature that is off, or an algorithm that tarn replaces */
    MUST_BE_OFF, /* it turns on what tarn lacks; each word of the value must be zero or one of `choices` */
    ORPHANED,    /* like NO_EFFECT, but grompp warns of it while the key `other` is off, or not `choices` */
    RENAMED      /* an old name of the key `other` */
} OptionRole;

/* In the order of PullKind and PullGeometry. */
#define PULL_KINDS "umbrella, constraint, constant-force, flat-bottom, flat-bottom-high"
#define PULL_GEOMETRIES \
    "distance, direction, cylinder, direction-periodic, direction-relative, angle, dihedral, angle-axis"

enum { MAX_KEY_NUMBER = 1024 };

typedef enum { VALUE_TEXT, VALUE_INTEGER, VALUE_REAL, VALUE_CHOICE } ValueKind;

/* That an earlier key has one of `values`, or with `negated` none. */
typedef struct {
    const char *key, *values;
    bool negated;
} Condition;

typedef struct {
    const char *key; /* a final '*' stands for any ending, and a '#' for a number from 1 */
    OptionRole role;
    ValueKind kind;
    const char *fallback; /* the value if the file gives none */
    const char *choices;  /* those that tarn takes, with ", " between them */
    double least, most;   /* of a number, if they differ */
    bool positive;        /* the number must be above zero */
    Condition when;       /* unless this holds, the key has no effect, and neither choices nor limits apply */
    bool is_quiet;        /* the log leaves it out while it has its default */
    bool warns_if_idle;   /* grompp knows the key only where it applies */
    const char *count;    /* with a '#': the earlier key that says up to which number it applies */
    const char *other;
} Option;

extern const Option MDP_OPTIONS[];
extern const size_t N_MDP_OPTIONS;
