/* Compresses floats as HDF5's shuffle and deflate filters would. */
#include "io/shuffled_deflate.h"
#include "base/memory.h"

#include <sched.h>
#include <zlib.h>

enum { PIECE_BYTES = 8192, MEMORY_LEVEL = 8, LONG_FROM_VALUES = 2048 };

/* Of one of a float's bytes. The lists below begin with the lowest. */
typedef struct {
    int level, strategy;
} Packing;

/* Shuffled coordinates repeat only in runs of one byte, so a search for longer matches gains nothing. But a run is slow
 * to inflate, as each byte waits for the one before, so the zeros that rounding leaves are searched. */
static const Packing of_long_columns[sizeof(float)] = {
    {Z_BEST_SPEED, Z_DEFAULT_STRATEGY}, {Z_BEST_SPEED, Z_RLE}, {Z_BEST_SPEED, Z_RLE}, {Z_BEST_SPEED, Z_RLE}};
/* Building Huffman tables is most of the time to inflate these, so only the byte that gains most has its own. */
static const Packing of_short_columns[sizeof(float)] = {
    {Z_BEST_SPEED, Z_FIXED}, {Z_BEST_SPEED, Z_RLE}, {Z_NO_COMPRESSION, Z_RLE}, {Z_BEST_SPEED, Z_FIXED}};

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
    const Packing *packing = n < LONG_FROM_VALUES ? of_short_columns : of_long_columns;
    z_stream stream = {0};
    if (deflateInit2(&stream, packing[0].level, Z_DEFLATED, MAX_WBITS, MEMORY_LEVEL, packing[0].strategy) != Z_OK)
        return false;
    out->n = 0;
    unsigned char piece[PIECE_BYTES];
    for (size_t byte = 0; byte < sizeof *values; byte++) {
        deflateParams(&stream, packing[byte].level, packing[byte].strategy);
        for (size_t first = 0; first < n; first += PIECE_BYTES) {
            const size_t count = MIN(n - first, PIECE_BYTES);
            for (size_t k = 0; k < count; k++)
                piece[k] = ((const unsigned char *)&values[first + k])[byte];
            deflate_piece(&stream, piece, count, first + count < n ? Z_NO_FLUSH : Z_BLOCK, out);
            sched_yield(); /* on one core, a whole time slice would leave the GPU without work */
        }
    }
    deflate_piece(&stream, piece, 0, Z_FINISH, out);
    deflateEnd(&stream);
    return true;
}
