/* Takes the values of a .tpr file one by one. */
#include "io/tpr_cursor.h"

#include <float.h>
#include <math.h>
#include <string.h>

bool tpr_expect(TprCursor *in, bool condition, const char *fault)
{
    if (!condition && !in->fault) {
        in->fault = fault;
        in->faulty_part = in->part;
    }
    return condition;
}

Status tpr_status(const TprCursor *in, Error *err)
{
    if (!in->fault)
        return OK;
    error_cause(err, in->origin, "the file is damaged: %s, in its %s", in->fault, in->faulty_part);
    error_cure(err, "copy it again, or make it anew with gmx grompp");
    return BAD_INPUT;
}

static bool fits(TprCursor *in, size_t n, size_t item_bytes)
{
    size_t n_bytes;
    const bool within = !__builtin_mul_overflow(n, item_bytes, &n_bytes) && n_bytes <= (size_t)(in->end - in->at);
    return tpr_expect(in, within, "more data are announced than follow") && !in->fault;
}

const unsigned char *tpr_take(TprCursor *in, size_t n, size_t item_bytes)
{
    if (!fits(in, n, item_bytes))
        return NULL;
    const unsigned char *first = in->at;
    in->at += n * item_bytes;
    return first;
}

void tpr_skip(TprCursor *in, size_t n_ints, size_t n_reals)
{
    tpr_take(in, n_ints, TPR_INT_BYTES);
    tpr_take(in, n_reals, in->real_bytes);
}

uint64_t tpr_unsigned(TprCursor *in, size_t n_bytes)
{
    const unsigned char *bytes = tpr_take(in, 1, n_bytes);
    uint64_t value = 0;
    for (size_t i = 0; bytes && i < n_bytes; i++)
        value = value << 8 | bytes[i];
    return value;
}

int32_t tpr_int(TprCursor *in)
{
    return (int32_t)tpr_unsigned(in, sizeof(int32_t));
}

int64_t tpr_int64(TprCursor *in)
{
    return (int64_t)tpr_unsigned(in, sizeof(int64_t));
}

bool tpr_bool(TprCursor *in)
{
    const uint64_t value = tpr_unsigned(in, 1);
    tpr_expect(in, value <= 1, "a switch is neither on nor off");
    return value == 1;
}

size_t tpr_count(TprCursor *in, size_t item_bytes)
{
    const int32_t n = tpr_int(in);
    return tpr_expect(in, n >= 0, "a count is negative") && fits(in, (size_t)n, item_bytes) ? (size_t)n : 0;
}

int32_t tpr_index(TprCursor *in, size_t n)
{
    const int32_t index = tpr_int(in);
    return tpr_expect(in, index >= 0 && (size_t)index < n, "a number refers to what does not exist") ? index : 0;
}

TprString tpr_string(TprCursor *in)
{
    const uint64_t n = tpr_unsigned(in, sizeof n);
    tpr_expect(in, n <= INT32_MAX, "a text is too long");
    const char *letters = (const char *)tpr_take(in, n, 1);
    return letters ? (TprString){letters, (int)n} : (TprString){"", 0};
}

bool tpr_string_is(TprString string, const char *text)
{
    return (size_t)string.n == strlen(text) && memcmp(string.letters, text, (size_t)string.n) == 0;
}

double tpr_floating(TprCursor *in, size_t n_bytes)
{
    const uint64_t bits = tpr_unsigned(in, n_bytes);
    const union {
        uint64_t bits;
        double value;
    } wide = {bits};
    const union {
        uint32_t bits;
        float value;
    } narrow = {(uint32_t)bits};
    const double value = n_bytes == sizeof(double) ? wide.value : narrow.value;
    return tpr_expect(in, fabs(value) <= FLT_MAX, "a value is not a finite number") ? value : 0.0;
}

void tpr_vector(TprCursor *in, double v[3])
{
    for (int d = 0; d < 3; d++)
        v[d] = tpr_floating(in, in->real_bytes);
}

static double as_typed(const TprCursor *in, double value)
{
    if (in->real_bytes == sizeof(double) || value == 0.0)
        return value;
    const int leading = (int)floor(log10(fabs(value)));
    for (int digits = FLT_DIG; digits <= FLT_DIG + 1; digits++) {
        /* Whole powers of ten are exact, so the quotient is the very double that the decimal's text would give. */
        const int decimals = digits - 1 - leading;
        const double power = pow(10.0, fabs((double)decimals));
        const double decimal = decimals >= 0 ? round(value * power) / power : round(value / power) * power;
        if ((float)decimal == (float)value)
            return decimal;
    }
    return value;
}

double tpr_real(TprCursor *in)
{
    return as_typed(in, tpr_floating(in, in->real_bytes));
}

double tpr_widened_real(TprCursor *in)
{
    return as_typed(in, tpr_floating(in, sizeof(double)));
}
