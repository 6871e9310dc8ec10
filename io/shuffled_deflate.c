/* Compresses floats as HDF5's shuffle and deflate filters would. */
#include "io/shuffled_deflate.h"
#include "base/memory.h"

#include <sched.h>
#include <zlib.h>

enum { PIECE_BYTES = 8192, MEMORY_LEVEL = 8 };

static void deflate_piece(z_stream *stream, unsigned char *piece, size_t bytes, int flush, Bytes *out)
{
    stream->next_in = piece;
    stream->avail_in = (uInt)bytes;
    do {
        RESERVE(out->data, out->capacity, out->n + PIECE_BYTES);
        stream->next_out = out->data + out->n;
        stream->avail_out = PIECE_BYTES;
        deflate(stream, flush);
        out->n = stream->total_out;
    } while (stream->avail_out == 0);
}

bool shuffled_deflate(const float *values, size_t n, Bytes *out)
{
    /* Shuffled coordinates repeat only in runs of one byte, so a search for longer matches gains nothing. But a run is
     * slow to inflate, as each byte waits for the one before, so the zeros that rounding leaves are searched. */
    z_stream stream = {0};
    if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, MAX_WBITS, MEMORY_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK)
        return false;
    out->n = 0;
    unsigned char piece[PIECE_BYTES];
    for (size_t byte = 0; byte < sizeof *values; byte++) {
        for (size_t first = 0; first < n; first += PIECE_BYTES) {
            const size_t count = MIN(n - first, PIECE_BYTES);
            for (size_t k = 0; k < count; k++)
                piece[k] = ((const unsigned char *)&values[first + k])[byte];
            deflate_piece(&stream, piece, count, first + count < n ? Z_NO_FLUSH : Z_BLOCK, out);
            sched_yield(); /* on one core, a whole time slice would leave the GPU without work */
        }
        deflateParams(&stream, Z_BEST_SPEED, Z_RLE);
    }
    deflate_piece(&stream, piece, 0, Z_FINISH, out);
    deflateEnd(&stream);
    return true;
}
