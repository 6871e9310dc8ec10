/* The .mdp format: lines of `key = value`, checked against the table of options. */
#pragma once
#include "base/dictionary.h"
#include "base/remarks.h"
#include "io/text.h"

typedef struct {
    const char *key;  /* as the file spells it */
    const char *text; /* NULL for a key with neither a value nor a default */
    Origin origin;    /* line 0 for a default */
    int64_t integer;
    double real;
    bool given;
    bool faulty; /* the subject of a problem; what follows from it is not worth a remark */
} Setting;

typedef struct {
    Text text;
    Dictionary rows;    /* of MDP_OPTIONS, by the letters that count in their keys */
    Setting *settings;  /* one for each row of MDP_OPTIONS */
    Setting **numbered; /* for each row with a '#', its settings by their number; NULL until one is needed */
    Remarks *remarks;
    bool from_grompp; /* the text stands for a .tpr file: it has no lines, and its warnings were accepted */
    bool misled;      /* the present topic has looked at a faulty setting */
    Error unheard;    /* takes the remarks made while misled */
} Mdp;

/* Whatever is wrong or cannot be honoured becomes a problem, and the setting takes its default. */
void mdp_read(Mdp *mdp, const char *path, Remarks *remarks);
/* The same for the settings of the .tpr file at `path`, spelt as in an .mdp file. */
void mdp_parse(Mdp *mdp, const char *path, const char *text, Remarks *remarks);
void mdp_destroy(Mdp *mdp);

/* `key` must be in the table. A value may be changed, to resolve a -1 for instance; mdp_describe then shows that. */
Setting *mdp_setting(Mdp *mdp, const char *key);
double mdp_real(Mdp *mdp, const char *key);
int64_t mdp_integer(Mdp *mdp, const char *key);
/* The place of the value in a list such as "md, sd", or -1. A key that does not apply counts as its default. */
int mdp_choice(Mdp *mdp, const char *key, const char *choices);
bool mdp_is(Mdp *mdp, const char *key, const char *choices);

typedef struct {
    char text[64];
} KeyName;

/* A key of the table, with the number in the place of its '#'. */
KeyName mdp_key(const char *pattern, int number);

/* The words of a value. Release with mdp_words_destroy. */
typedef struct {
    char *bytes, **word;
    int n;
} Words;

Words mdp_words(Mdp *mdp, const char *key);
void mdp_words_destroy(Words *words);
/* Stores the first `most` words of a value as numbers, and returns the number of all. */
int mdp_numbers(Mdp *mdp, const char *key, double *values, int most);

/* Starts checks that do not depend on the settings that were looked at so far. */
void mdp_next_topic(Mdp *mdp);
/* Counts as looking at the setting, which all of the functions above do. */
void mdp_rests_on(Mdp *mdp, const char *key);
/* As remarks_add, but the remark is dropped if the topic rests on a faulty setting. */
Error *mdp_new_remark(Mdp *mdp, Severity severity);
/* The same, with its cause, at the line of `key`. A problem makes that setting faulty. */
Error *mdp_remark(Mdp *mdp, Severity severity, const char *key, const char *format, ...) PRINTF_LIKE(4);

/* An .mdp file of the honoured keys, then comments that name the given keys that have no effect. */
char *mdp_describe(const Mdp *mdp);
