/* The .mdp format: lines of `key = value`, checked against the table of options. */
#pragma once
#include "base/remarks.h"
#include "io/text.h"

typedef struct {
    const char *key;  /* as the file spells it */
    const char *text; /* NULL for a key with neither a value nor a default */
    Origin origin;    /* line 0 for a default */
    int64_t integer;
    double real;
} Setting;

typedef struct {
    Text text;
    Setting *settings; /* one for each row of MDP_OPTIONS */
} Mdp;

/* Refuses what tarn cannot honour. On failure, `mdp` is still to be destroyed. */
Status mdp_read(Mdp *mdp, const char *path, Remarks *remarks, Error *err);
void mdp_destroy(Mdp *mdp);

/* `key` must be in the table. A number may be changed, to resolve a -1 for instance; mdp_describe then shows that. */
Setting *mdp_setting(const Mdp *mdp, const char *key);
bool mdp_is(const Mdp *mdp, const char *key, const char *choice);

/* An .mdp file of the honoured keys, then comments that name the given keys that have no effect. */
char *mdp_describe(const Mdp *mdp);
