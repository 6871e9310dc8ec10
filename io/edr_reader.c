/* Reads GROMACS's energy file. */
#include "io/edr_reader.h"
#include "base/memory.h"
#include "io/edr_layout.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { NUMBERS_WITH_SUMS = 3 };

/* NULL if it is too long. */
static char *get_name(XdrInput *in)
{
    const int32_t length = xdr_get_int(in);
    if (length < 0 || length > MAX_EDR_NAME_BYTES)
        return NULL;
    const size_t padded = xdr_padded((size_t)length);
    char *name = NEW(char, padded + 1);
    xdr_get_bytes(in, name, padded);
    name[length] = '\0';
    return name;
}

static void forget_terms(EdrReader *reader)
{
    for (int t = 0; t < reader->n_terms; t++) {
        free(reader->terms[t].name);
        free(reader->terms[t].unit);
    }
    reader->n_terms = 0;
}

static Status refuse(Error *err)
{
    error_cure(err, "give an .edr file of tarn, or of GROMACS 4.6 or later; gmx eneconv renews an older one");
    return BAD_INPUT;
}

static Status get_terms(EdrReader *reader, Origin origin, Error *err)
{
    XdrInput *in = &reader->in;
    if (xdr_get_int(in) != EDR_FILE_MAGIC && !in->ran_out) {
        error_cause(err, origin, "this is not an energy file");
        return refuse(err);
    }
    const int32_t version = xdr_get_int(in);
    if (version != EDR_VERSION && !in->ran_out) {
        error_cause(err, origin, "this energy file has version %d, and only %d is read", version, EDR_VERSION);
        return refuse(err);
    }
    const int32_t n_terms = xdr_get_int(in);
    if (n_terms < 0 || n_terms > MAX_EDR_TERMS) {
        error_cause(err, origin, "the file claims %d terms, and the limit is %d", n_terms, MAX_EDR_TERMS);
        return refuse(err);
    }
    for (size_t capacity = 0; reader->n_terms < n_terms && !in->ran_out;) {
        RESERVE(reader->terms, capacity, reader->n_terms + 1);
        EdrTerm *term = &reader->terms[reader->n_terms++];
        term->name = get_name(in);
        term->unit = get_name(in);
        if (!term->name || !term->unit) {
            error_cause(err, origin, "the name or unit of term %d has more than the limit of %d bytes", reader->n_terms,
                        MAX_EDR_NAME_BYTES);
            return refuse(err);
        }
    }
    return OK;
}

Status edr_reader_open(EdrReader *reader, const char *path, Error *err)
{
    *reader = (EdrReader){0};
    TRY(xdr_open(&reader->in, path, err));
    TRY(get_terms(reader, (Origin){path, 0}, err));
    if (reader->in.ran_out) {
        forget_terms(reader);
        reader->state = EDR_CUT_OFF;
    }
    reader->frame.numbers = NEW(double, NUMBERS_WITH_SUMS * reader->n_terms);
    return OK;
}

/* Returns the bytes of a real, or 0. The first half of the mark in double precision reads as a float near -40. */
static int get_mark(XdrInput *in)
{
    if (xdr_get_real(in, sizeof(float)) == EDR_FRAME_MARK)
        return xdr_get_int(in) == EDR_FRAME_MAGIC ? (int)sizeof(float) : 0;
    xdr_get_int(in);
    return xdr_get_int(in) == EDR_FRAME_MAGIC ? (int)sizeof(double) : 0;
}

/* Returns the bytes of their lists, or -1. */
static int64_t get_block_headers(XdrInput *in)
{
    const int32_t n_blocks = xdr_get_int(in);
    int64_t bytes = 0;
    for (int32_t b = 0; b < n_blocks && !in->ran_out; b++) {
        xdr_get_int(in); /* its kind */
        const int32_t n_lists = xdr_get_int(in);
        for (int32_t l = 0; l < n_lists && !in->ran_out; l++) {
            const int32_t type = xdr_get_int(in), n_items = xdr_get_int(in);
            if (type < EDR_INT || type > EDR_INT64 || n_items < 0)
                return -1;
            bytes = MIN(bytes + (int64_t)edr_item_bytes((EdrType)type) * n_items, in->size + 1);
        }
        if (n_lists < 0)
            return -1;
    }
    return n_blocks < 0 ? -1 : bytes;
}

/* Returns the number of its energies, or -1 if it is no frame. */
static int get_frame(EdrReader *reader)
{
    XdrInput *in = &reader->in;
    EdrFrame *frame = &reader->frame;
    const int real_bytes = get_mark(in);
    if (real_bytes == 0 || xdr_get_int(in) != EDR_VERSION)
        return -1;
    frame->time_ps = xdr_get_real(in, sizeof(double));
    frame->step = xdr_get_int64(in);
    frame->n_summed = xdr_get_int(in);
    xdr_get_int64(in);                /* the steps since the frame before */
    xdr_get_real(in, sizeof(double)); /* the time step */
    const int32_t n_terms = xdr_get_int(in);
    xdr_get_int(in); /* reserved */
    if (!(fabs(frame->time_ps) <= FLT_MAX) || frame->n_summed < 0 || (n_terms != 0 && n_terms != reader->n_terms))
        return -1;
    const int64_t block_bytes = get_block_headers(in);
    if (block_bytes < 0)
        return -1;
    int32_t unused[3];
    xdr_get_bytes(in, unused, sizeof unused);
    xdr_get_reals(in, real_bytes, frame->numbers, (size_t)n_terms * (frame->n_summed > 0 ? NUMBERS_WITH_SUMS : 1));
    if (block_bytes > 0)
        xdr_skip(in, block_bytes);
    return n_terms;
}

bool edr_reader_next(EdrReader *reader)
{
    while (reader->state == EDR_GOES_ON) {
        reader->frame_at = reader->in.at;
        const int n_terms = get_frame(reader);
        if (reader->in.ran_out)
            reader->state = reader->frame_at == reader->in.size ? EDR_ENDED : EDR_CUT_OFF;
        else if (n_terms < 0)
            reader->state = EDR_DAMAGED;
        else if (n_terms > 0)
            return true;
    }
    return false;
}

void edr_reader_close(EdrReader *reader)
{
    forget_terms(reader);
    free(reader->terms);
    free(reader->frame.numbers);
    xdr_close(&reader->in);
}
