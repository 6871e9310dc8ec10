/* Reads GROMACS's energy file, version 5, in either precision, a frame at a time. A run may be writing it. */
#pragma once
#include "io/xdr_input.h"

enum { MAX_EDR_TERMS = 200000, MAX_EDR_NAME_BYTES = 1024 };

typedef struct {
    char *name, *unit;
} EdrTerm;

typedef enum { EDR_GOES_ON, EDR_ENDED, EDR_CUT_OFF, EDR_DAMAGED } EdrState;

typedef struct {
    int64_t step;
    double time_ps;
    int32_t n_summed; /* the samples since the frame before, or 0 */
    /* Of each term, its value. With samples, their sum of squared deviations and their sum follow it. */
    double *numbers;
} EdrFrame;

typedef struct {
    XdrInput in;
    int n_terms;
    EdrTerm *terms;
    EdrState state;
    int64_t frame_at; /* the byte at which the latest frame begins, whole or not */
    EdrFrame frame;
} EdrReader;

/* A file that ends among its names has no terms and is cut off. On failure, the reader is still to be closed. */
Status edr_reader_open(EdrReader *reader, const char *path, Error *err);
/* Goes to the next frame that has energies. If there is none, it returns false, and `state` says why. */
bool edr_reader_next(EdrReader *reader);
void edr_reader_close(EdrReader *reader);
