/* Writes XDR. One thread at a time has a stream, and a lock would cost more than a value. */
#include "io/xdr.h"
#include "base/memory.h"

#include <endian.h>
#include <string.h>

void xdr_put_int(FILE *stream, int32_t value)
{
    const uint32_t word = htobe32((uint32_t)value);
    fwrite_unlocked(&word, sizeof word, 1, stream);
}

void xdr_put_int64(FILE *stream, int64_t value)
{
    const uint64_t word = htobe64((uint64_t)value);
    fwrite_unlocked(&word, sizeof word, 1, stream);
}

void xdr_put_float(FILE *stream, float value)
{
    int32_t bits;
    memcpy(&bits, &value, sizeof bits);
    xdr_put_int(stream, bits);
}

void xdr_put_double(FILE *stream, double value)
{
    int64_t bits;
    memcpy(&bits, &value, sizeof bits);
    xdr_put_int64(stream, bits);
}

void xdr_put_floats(FILE *stream, const float *values, size_t n)
{
    uint32_t words[4096];
    for (size_t done = 0; done < n; done += COUNT(words)) {
        const size_t count = MIN(n - done, COUNT(words));
        memcpy(words, values + done, count * sizeof words[0]);
        for (size_t i = 0; i < count; i++)
            words[i] = htobe32(words[i]);
        fwrite_unlocked(words, sizeof words[0], count, stream);
    }
}

void xdr_put_bytes(FILE *stream, const void *bytes, size_t n)
{
    fwrite_unlocked(bytes, 1, n, stream);
    fwrite_unlocked("\0\0\0", 1, -n % 4, stream);
}

void xdr_put_string(FILE *stream, const char *text)
{
    const size_t length = strlen(text);
    xdr_put_int(stream, (int32_t)length);
    xdr_put_bytes(stream, text, length);
}
