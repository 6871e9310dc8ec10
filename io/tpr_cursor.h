/* Takes the values of a .tpr file one by one. They are big-endian and unpadded.
 *
 * The first fault is kept, and from then on every value is 0, so a reader may go on and test once. */
#pragma once
#include "base/error.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The format versions that changed what tarn reads. */
enum {
    TPR_OLDEST = 119, /* GROMACS 2020 */
    TPR_EXCLUSION_GROUP = 120,
    TPR_ONE_PARENT_SITES = 121,
    TPR_MTS = 122,
    TPR_ACCELERATION_DROPPED = 123,
    TPR_PULL_EXPRESSIONS = 124,
    TPR_GAPSYS = 125,
    TPR_ACCELERATION_RESTORED = 126,
    TPR_SHORTER_THOLE = 127,
    TPR_ATOMIC_NUMBERS_DROPPED = 128,
    TPR_ENSEMBLE_TEMPERATURE = 129,
    TPR_MASS_REPARTITIONING = 131,
    TPR_PRESSURE_TOLERANCE = 133,
    TPR_RESTRICTED_B_STATES = 134,
    TPR_SEVERAL_CENTRES = 135,
    TPR_NEURAL_NETWORK = 137,
    TPR_NEWEST = 138 /* GROMACS 2026 */
};

enum { TPR_INT_BYTES = 4 };

typedef struct {
    const unsigned char *at, *end;
    int version;
    size_t real_bytes;
    Origin origin;
    const char *part;  /* what is being read, for the message */
    const char *fault; /* or NULL */
    const char *faulty_part;
} TprCursor;

/* Within the file's bytes, without a NUL after it. */
typedef struct {
    const char *letters;
    int n;
} TprString;

/* Returns the condition, and notes the fault if it is false. */
bool tpr_expect(TprCursor *in, bool condition, const char *fault);
/* BAD_INPUT after a fault. */
Status tpr_status(const TprCursor *in, Error *err);

/* Passes over n items and returns the first; NULL after a fault. */
const unsigned char *tpr_take(TprCursor *in, size_t n, size_t item_bytes);
void tpr_skip(TprCursor *in, size_t n_ints, size_t n_reals);

uint64_t tpr_unsigned(TprCursor *in, size_t n_bytes);
int32_t tpr_int(TprCursor *in);
int64_t tpr_int64(TprCursor *in);
bool tpr_bool(TprCursor *in);
/* The number of the items that follow, each of at least `item_bytes`. They fit into the rest of the file. */
size_t tpr_count(TprCursor *in, size_t item_bytes);
/* From 0 to n - 1. */
int32_t tpr_index(TprCursor *in, size_t n);
TprString tpr_string(TprCursor *in);
bool tpr_string_is(TprString string, const char *text);

/* These are finite, also as a float. */
double tpr_floating(TprCursor *in, size_t n_bytes);
void tpr_vector(TprCursor *in, double v[3]);
/* A real that someone typed. Where a float is the rounding of a short decimal, such as 0.9, it gives that decimal. */
double tpr_real(TprCursor *in);
/* The same for a real that is stored as a double. */
double tpr_widened_real(TprCursor *in);
