/* With separate-dhdl-file = no, the rows of dhdl.xvg wait for the next energy frame, and go into it as blocks. */
#pragma once
#include "io/dhdl.h"
#include "io/edr.h"
#include "io/xdr_input.h"

typedef struct {
    const Dhdl *dhdl;
    double first_time_ps;
    float *values; /* a row after another */
    size_t n_rows, capacity;
} WaitingRows;

void waiting_rows_add(WaitingRows *rows, double time_ps, const double values[MAX_DHDL_COLUMNS]);
/* Adds the blocks of one frame, and forgets the rows that they hold. */
void waiting_rows_take(WaitingRows *rows, EdrBlocks *blocks);
void waiting_rows_destroy(WaitingRows *rows);

/* For a checkpoint. */
void waiting_rows_put(const WaitingRows *rows, FILE *record);
void waiting_rows_get(WaitingRows *rows, XdrInput *record);
