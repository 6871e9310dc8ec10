/* Reads XDR from a file. A read past the end gives zeros and sets `ran_out`, so a sequence is judged once. */
#pragma once
#include "base/error.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    FILE *stream;
    int64_t size, at;  /* bytes; the size is that at opening, whatever a running writer adds */
    int64_t stream_at; /* follows `at` only for a read, since every fseeko is a system call */
    bool ran_out;
} XdrInput;

/* What so many bytes take up with their padding. */
static inline size_t xdr_padded(size_t bytes)
{
    return (bytes + 3) / 4 * 4;
}

/* On failure, the input is still to be closed. */
Status xdr_open(XdrInput *in, const char *path, Error *err);
void xdr_close(XdrInput *in);

/* Clears `ran_out`. */
void xdr_seek(XdrInput *in, int64_t at);
/* With the padding that follows. A negative count runs out. */
void xdr_skip(XdrInput *in, int64_t bytes);

void xdr_get_bytes(XdrInput *in, void *bytes, size_t n);
int32_t xdr_get_int(XdrInput *in);
int64_t xdr_get_int64(XdrInput *in);
/* `real_bytes` is 4 for floats and 8 for doubles. */
void xdr_get_reals(XdrInput *in, int real_bytes, double *values, size_t n);
double xdr_get_real(XdrInput *in, int real_bytes);
