/* Reads XDR. */
#include "io/xdr_input.h"
#include "base/memory.h"

#include <endian.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

enum { UNKNOWN_PLACE = -1 };

Status xdr_open(XdrInput *in, const char *path, Error *err)
{
    *in = (XdrInput){0};
    struct stat about;
    const bool found = stat(path, &about) == 0, plain = found && S_ISREG(about.st_mode);
    if (plain && (in->stream = fopen(path, "rb"))) {
        in->size = about.st_size;
        return OK;
    }
    error_cause(err, (Origin){path, 0}, "cannot read the file: %s",
                found && !plain ? "it is not a plain file" : strerror(errno));
    error_cure(err, "check its name and its permissions");
    return IO_FAILED;
}

void xdr_close(XdrInput *in)
{
    if (in->stream)
        fclose(in->stream);
    in->stream = NULL;
}

void xdr_seek(XdrInput *in, int64_t at)
{
    in->at = at;
    in->ran_out = at < 0 || at > in->size;
}

void xdr_skip(XdrInput *in, int64_t bytes)
{
    if (in->ran_out || bytes < 0 || bytes > in->size)
        in->ran_out = true;
    else
        xdr_seek(in, in->at + (int64_t)xdr_padded((size_t)bytes));
}

void xdr_get_bytes(XdrInput *in, void *bytes, size_t n)
{
    const int64_t from = in->at;
    in->at += (int64_t)n;
    in->ran_out = in->ran_out || in->at > in->size ||
                  (from != in->stream_at && fseeko(in->stream, from, SEEK_SET) != 0) ||
                  fread_unlocked(bytes, 1, n, in->stream) != n;
    in->stream_at = in->ran_out ? UNKNOWN_PLACE : in->at;
    if (in->ran_out)
        memset(bytes, 0, n);
}

int32_t xdr_get_int(XdrInput *in)
{
    uint32_t word;
    xdr_get_bytes(in, &word, sizeof word);
    return (int32_t)be32toh(word);
}

int64_t xdr_get_int64(XdrInput *in)
{
    uint64_t word;
    xdr_get_bytes(in, &word, sizeof word);
    return (int64_t)be64toh(word);
}

static void get_floats(XdrInput *in, double *values, size_t n)
{
    uint32_t words[4096];
    for (size_t done = 0; done < n; done += COUNT(words)) {
        const size_t count = MIN(n - done, COUNT(words));
        xdr_get_bytes(in, words, count * sizeof words[0]);
        for (size_t i = 0; i < count; i++) {
            const union {
                uint32_t bits;
                float value;
            } word = {be32toh(words[i])};
            values[done + i] = word.value;
        }
    }
}

static void get_doubles(XdrInput *in, double *values, size_t n)
{
    xdr_get_bytes(in, values, n * sizeof *values);
    for (size_t i = 0; i < n; i++) {
        uint64_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        bits = be64toh(bits);
        memcpy(&values[i], &bits, sizeof bits);
    }
}

void xdr_get_reals(XdrInput *in, int real_bytes, double *values, size_t n)
{
    (real_bytes == sizeof(float) ? get_floats : get_doubles)(in, values, n);
}

double xdr_get_real(XdrInput *in, int real_bytes)
{
    double value;
    xdr_get_reals(in, real_bytes, &value, 1);
    return value;
}
