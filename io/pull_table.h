/* pullx.xvg or pullf.xvg. */
#pragma once
#include "io/xdr_input.h"
#include "io/xvg.h"
#include "model/pull.h"

typedef struct {
    size_t at;    /* bytes from the start of a row of PullSample */
    double scale; /* into the file's unit */
    double sum;   /* since the last row of the file */
} PullColumn;

typedef struct {
    Xvg xvg;
    int64_t interval; /* of its rows */
    bool averages;
    PullColumn *columns;
    size_t capacity;
    int64_t n_summed;
} PullTable;

/* Without a file. It is to be closed. */
void pull_table_of_values(PullTable *table, const Pull *pull);
void pull_table_of_forces(PullTable *table, const Pull *pull);
/* To be called for each sampled step, in order. */
void pull_table_add(PullTable *table, int64_t step, double time_ps, const PullSample *row);
/* Accepts all zeros. */
Status pull_table_close(PullTable *table, Error *err);

/* For a checkpoint. */
void pull_table_put_sums(const PullTable *table, FILE *record);
void pull_table_get_sums(PullTable *table, XdrInput *record);
