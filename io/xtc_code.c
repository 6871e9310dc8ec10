/* Packs and unpacks the points of an .xtc frame. */
#include "io/xtc_code.h"
#include "base/memory.h"

#include <endian.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>

typedef unsigned __int128 Wide;

enum { FIRST_LEVEL = 9, LAST_LEVEL = 72, LEVELS_PER_FRAME = 8, MAX_HOPS = 8, RUN_BITS = 5 };
enum { MOST_BITS_AT_ONCE = 56, WIDEST_JOINED = 0xffffff, ATOMS_PER_TURN = 1 << 15 };

/* The values that each component of a hop can take: about 2^(level / 3). The irregular ones are part of the format. */
static uint32_t hop_width(int level)
{
    static const uint32_t widths[LAST_LEVEL - FIRST_LEVEL + 1] = {
        8,       10,      12,      16,      20,      25,      32,       40,       50,      64,      80,
        101,     128,     161,     203,     256,     322,     406,      512,      645,     812,     1024,
        1290,    1625,    2048,    2580,    3250,    4096,    5060,     6501,     8192,    10321,   13003,
        16384,   20642,   26007,   32768,   41285,   52015,   65536,    82570,    104031,  131072,  165140,
        208063,  262144,  330280,  416127,  524287,  660561,  832255,   1048576,  1321122, 1664510, 2097152,
        2642245, 3329021, 4194304, 5284491, 6658042, 8388607, 10568983, 13316085, 16777216};
    return widths[level - FIRST_LEVEL];
}

/* A hop's components are stored with this added. */
static int32_t hop_reach(int level)
{
    return (int32_t)(hop_width(level) / 2);
}

/* Three digits are joined into one number of mixed radix, which is stored with its lowest byte first. */
typedef struct {
    uint32_t width[3];
    int bits; /* 0 if the widths are too large to join; each digit then has bits of its own */
} Radix;

static int bit_length(Wide value)
{
    int bits = 0;
    for (; value; value >>= 1)
        bits++;
    return bits;
}

static Radix radix_of_points(const XtcGrid *grid)
{
    Radix radix = {0};
    for (int d = 0; d < 3; d++)
        radix.width[d] = (uint32_t)(grid->high[d] - grid->low[d]) + 1;
    if ((radix.width[0] | radix.width[1] | radix.width[2]) <= WIDEST_JOINED)
        radix.bits = bit_length((Wide)radix.width[0] * radix.width[1] * radix.width[2]);
    return radix;
}

static Radix radix_of_hops(int level)
{
    return (Radix){{hop_width(level), hop_width(level), hop_width(level)}, level};
}

bool xtc_grid_fits(const XtcGrid *grid)
{
    bool fits = true;
    for (int d = 0; d < 3; d++)
        fits &= grid->high[d] >= grid->low[d] && (int64_t)grid->high[d] - grid->low[d] < XTC_MAX_WIDTH;
    return fits;
}

typedef struct {
    unsigned char *next;
    uint64_t pending; /* from the top */
    int n_pending;    /* under 8 */
} BitSink;

/* The top n bits; the others are 0. */
static inline void put_top_bits(BitSink *sink, uint64_t bits, int n)
{
    sink->pending |= bits >> sink->n_pending;
    const uint64_t word = htobe64(sink->pending);
    memcpy(sink->next, &word, sizeof word);
    n += sink->n_pending;
    sink->next += n >> 3;
    sink->pending <<= n & ~7;
    sink->n_pending = n & 7;
}

static inline void put_bits(BitSink *sink, uint64_t value, int n)
{
    put_top_bits(sink, value << (64 - n), n);
}

static inline void put_low_bytes_first(BitSink *sink, uint64_t value, int n)
{
    const uint64_t last_byte = value >> (n & ~7) << (n & ~7);
    put_top_bits(sink, __builtin_bswap64((value ^ last_byte) | last_byte << (8 - (n & 7))), n);
}

/* Left to itself, gcc makes this a call, and the sink then lives in memory. */
__attribute__((always_inline)) static inline void put_digits(BitSink *sink, const Radix *radix, uint32_t x, uint32_t y,
                                                             uint32_t z)
{
    const uint64_t xy = (uint64_t)x * radix->width[1] + y;
    if (radix->bits == 0) {
        put_bits(sink, x, bit_length(radix->width[0]));
        put_bits(sink, y, bit_length(radix->width[1]));
        put_bits(sink, z, bit_length(radix->width[2]));
    } else if (radix->bits <= MOST_BITS_AT_ONCE) {
        put_low_bytes_first(sink, xy * radix->width[2] + z, radix->bits);
    } else {
        const Wide joined = (Wide)xy * radix->width[2] + z;
        put_low_bytes_first(sink, (uint32_t)joined, 32);
        put_low_bytes_first(sink, (uint64_t)(joined >> 32), radix->bits - 32);
    }
}

static inline bool within(const int32_t *a, const int32_t *b, int32_t reach)
{
    return (abs(a[0] - b[0]) < reach) & (abs(a[1] - b[1]) < reach) & (abs(a[2] - b[2]) < reach);
}

static inline int64_t squared_distance(const int32_t *a, const int32_t *b)
{
    const int64_t x = a[0] - b[0], y = a[1] - b[1], z = a[2] - b[2];
    return x * x + y * y + z * z;
}

/* The atom, counted from the start of a run with hops, that is stored k-th. */
static inline size_t stored_at(int k)
{
    return (size_t)(k < 2 ? 1 - k : k);
}

static int count_hops(const GridPoint *run, size_t n_left, int32_t reach)
{
    const int most = (int)MIN(n_left - 1, MAX_HOPS);
    int hops = 0;
    while (hops < most && within(run[stored_at(hops)], run[stored_at(hops + 1)], reach))
        hops++;
    return hops;
}

static bool hops_are_short(const GridPoint *run, int hops, int64_t reach)
{
    bool all_short = hops > 0;
    for (int k = 0; k < hops; k++)
        all_short &= squared_distance(run[stored_at(k)], run[stored_at(k + 1)]) < reach * reach;
    return all_short;
}

static void find_corners(const GridPoint *points, size_t n, XtcGrid *grid)
{
    int32_t x0 = INT32_MAX, y0 = INT32_MAX, z0 = INT32_MAX, x1 = INT32_MIN, y1 = INT32_MIN, z1 = INT32_MIN;
#pragma omp simd reduction(min : x0, y0, z0) reduction(max : x1, y1, z1)
    for (size_t i = 0; i < n; i++) {
        x0 = MIN(x0, points[i][0]), x1 = MAX(x1, points[i][0]);
        y0 = MIN(y0, points[i][1]), y1 = MAX(y1, points[i][1]);
        z0 = MIN(z0, points[i][2]), z1 = MAX(z1, points[i][2]);
    }
    *grid = (XtcGrid){.low = {x0, y0, z0}, .high = {x1, y1, z1}};
}

/* That which spans the shortest step from one atom to the next. */
static int first_level(const GridPoint *points, size_t n)
{
    uint32_t shortest = UINT32_MAX;
#pragma omp simd reduction(min : shortest)
    for (size_t i = 1; i < n; i++) {
        const int32_t *a = points[i - 1], *b = points[i];
        const uint32_t step = (uint32_t)abs(a[0] - b[0]) + (uint32_t)abs(a[1] - b[1]) + (uint32_t)abs(a[2] - b[2]);
        shortest = MIN(shortest, step);
    }
    int level = FIRST_LEVEL;
    while (level < LAST_LEVEL && hop_width(level) < shortest)
        level++;
    return level;
}

static inline void put_hops(BitSink *sink, const GridPoint *run, int hops, int level)
{
    const Radix radix = radix_of_hops(level);
    const int32_t reach = hop_reach(level);
    for (int k = 0; k < hops; k++) {
        const int32_t *from = run[stored_at(k)], *to = run[stored_at(k + 1)];
        put_digits(sink, &radix, (uint32_t)(to[0] - from[0] + reach), (uint32_t)(to[1] - from[1] + reach),
                   (uint32_t)(to[2] - from[2] + reach));
    }
}

/* The format leaves the levels to the writer. These choices are GROMACS's, so that equal frames have equal bytes: up
 * where the top level would have joined this run to the last, and down where the level below would have served. */
bool xtc_pack(const GridPoint *points, size_t n, XtcGrid *grid, unsigned char *bytes)
{
    find_corners(points, n, grid);
    if (!xtc_grid_fits(grid))
        return false;
    const Radix radix = radix_of_points(grid);
    const GridPoint low = {grid->low[0], grid->low[1], grid->low[2]};
    int level = grid->level = first_level(points, n), hops_before = -1;
    const int top = MIN(level + LEVELS_PER_FRAME, LAST_LEVEL), bottom = top - LEVELS_PER_FRAME;
    const int32_t *last = NULL;
    BitSink sink = {.next = bytes};
    for (size_t i = 0, next_turn = ATOMS_PER_TURN; i < n;) {
        const GridPoint *run = &points[i];
        const int hops = count_hops(run, n - i, hop_reach(level));
        int change = 0;
        if (level < top && last && within(run[0], last, hop_reach(top)))
            change = 1;
        else if (level > bottom && hops_are_short(run, hops, hop_reach(level - 1)))
            change = -1;

        const int32_t *start = run[hops > 0];
        put_digits(&sink, &radix, (uint32_t)(start[0] - low[0]), (uint32_t)(start[1] - low[1]),
                   (uint32_t)(start[2] - low[2]));
        const bool differs = hops != hops_before || change != 0;
        put_bits(&sink, differs ? (uint64_t)(1 << RUN_BITS | (3 * hops + change + 1)) : 0, differs ? 1 + RUN_BITS : 1);
        put_hops(&sink, run, hops, level);

        last = run[hops > 0 ? stored_at(hops) : 0];
        hops_before = hops;
        level += change;
        i += (size_t)hops + 1;
        if (i >= next_turn) {
            next_turn += ATOMS_PER_TURN;
            sched_yield(); /* on one core, a whole time slice would leave the GPU without work */
        }
    }
    grid->n_bytes = (size_t)(sink.next - bytes) + (sink.n_pending > 0);
    return true;
}

typedef struct {
    const unsigned char *bytes;
    size_t at; /* bits */
} BitSource;

static inline uint64_t get_bits(BitSource *source, int n)
{
    uint64_t word;
    memcpy(&word, source->bytes + (source->at >> 3), sizeof word);
    word = be64toh(word) << (source->at & 7);
    source->at += (size_t)n;
    return word >> (64 - n);
}

static inline uint64_t get_low_bytes_first(BitSource *source, int n)
{
    const uint64_t value = __builtin_bswap64(get_bits(source, n) << (64 - n)), last_byte = value >> (n & ~7)
                                                                                                        << (n & ~7);
    return (value ^ last_byte) | last_byte >> (8 - (n & 7));
}

/* Adds the digits to `origin`, with wrapping, since damaged ones can be anything. */
static inline void get_point(BitSource *source, const Radix *radix, const int32_t *origin, int32_t less, int32_t *point)
{
    uint64_t digit[3], xy;
    if (radix->bits == 0) {
        for (int d = 0; d < 3; d++)
            digit[d] = get_bits(source, bit_length(radix->width[d]));
    } else {
        if (radix->bits <= MOST_BITS_AT_ONCE) {
            const uint64_t joined = get_low_bytes_first(source, radix->bits);
            xy = joined / radix->width[2];
            digit[2] = joined % radix->width[2];
        } else {
            Wide joined = get_low_bytes_first(source, 32);
            joined |= (Wide)get_low_bytes_first(source, radix->bits - 32) << 32;
            xy = (uint64_t)(joined / radix->width[2]);
            digit[2] = (uint64_t)(joined % radix->width[2]);
        }
        digit[0] = xy / radix->width[1];
        digit[1] = xy % radix->width[1];
    }
    for (int d = 0; d < 3; d++)
        point[d] = (int32_t)((uint32_t)origin[d] + (uint32_t)digit[d] - (uint32_t)less);
}

bool xtc_unpack(const XtcGrid *grid, const unsigned char *bytes, size_t n, GridPoint *points)
{
    const Radix radix = radix_of_points(grid);
    BitSource source = {.bytes = bytes};
    int64_t level = grid->level;
    int hops = 0;
    for (size_t i = 0; i < n; i += (size_t)hops + 1) {
        GridPoint start, *run = &points[i];
        get_point(&source, &radix, grid->low, 0, start);
        int change = 0;
        if (get_bits(&source, 1)) {
            const int code = (int)get_bits(&source, RUN_BITS);
            hops = code / 3;
            change = code % 3 - 1;
        }
        if ((size_t)hops >= n - i || (hops > 0 && (level < FIRST_LEVEL || level > LAST_LEVEL)))
            return false;
        memcpy(run[hops > 0], start, sizeof start);
        for (int k = 0; k < hops; k++) {
            const Radix of_hops = radix_of_hops((int)level);
            get_point(&source, &of_hops, run[stored_at(k)], hop_reach((int)level), run[stored_at(k + 1)]);
        }
        level += change;
        if (source.at > 8 * grid->n_bytes) /* one run is shorter than the slack */
            return false;
    }
    /* The format has no checksum, but most damage moves the end of the stream or the corners. */
    XtcGrid found;
    find_corners((const GridPoint *)points, n, &found);
    return (source.at + 7) / 8 == grid->n_bytes && memcmp(found.low, grid->low, sizeof found.low) == 0 &&
           memcmp(found.high, grid->high, sizeof found.high) == 0;
}
