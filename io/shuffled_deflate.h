/* Compresses floats as HDF5's shuffle and deflate filters would, in half their time. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

typedef struct {
    unsigned char *data;
    size_t n, capacity;
} Bytes;

/* Overwrites `out`, which starts zeroed. False if zlib has no memory. */
bool shuffled_deflate(const float *values, size_t n, Bytes *out);
