/* Writes GROMACS's energy file, version 5, in single precision. */
#pragma once
#include "io/edr_layout.h"
#include "io/energy_statistics.h"
#include "io/energy_terms.h"
#include "io/out_file.h"

enum { MAX_EDR_LISTS = 4 };

typedef struct {
    EdrType type;
    size_t n;
    void *items;
} EdrList;

typedef struct {
    int id, n_lists;
    EdrList lists[MAX_EDR_LISTS];
} EdrBlock;

typedef struct {
    EdrBlock *of;
    size_t n, capacity;
} EdrBlocks;

/* The block lasts until the next is added. */
EdrBlock *edr_add_block(EdrBlocks *blocks, int id);
/* Returns the items, as zeros. */
void *edr_add_list(EdrBlock *block, EdrType type, size_t n);
/* The nearest that is finite. */
float edr_float(double value);

typedef struct {
    OutFile file;
    const EnergyTerms *terms;
    int64_t previous_step;
    EnergyStatistics since_previous;
    EdrBlocks blocks; /* of the next frame */
} Edr;

/* Without a file. It is to be closed. */
void edr_init(Edr *edr, const EnergyTerms *terms, int64_t first_step);
Status edr_create(Edr *edr, const char *path, Error *err);
/* Adds a step to the sums that the next frame carries, from which `gmx energy` takes its averages. */
void edr_sample(Edr *edr, const double *values);
Status edr_write(Edr *edr, int64_t step, double time_ps, const double *values, Error *err);
Status edr_close(Edr *edr, Error *err);
