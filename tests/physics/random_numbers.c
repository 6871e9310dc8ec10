/* The generator is Philox, every part of a key changes the numbers, and the deviates have their moments. */
#include "base/memory.h"
#include "physics/random.h"
#include "tests/physics/statistics.h"
#include "tests/support/expect.h"

#include <stdlib.h>
#include <string.h>

enum { N_DRAWS = 400000 };

/* The known answers that come with the authors' Random123. */
static void check_philox(void)
{
    const RandomWords of_zeros = philox(0, (RandomWords){{0}}),
                      of_ones = philox(~0ULL, (RandomWords){{~0U, ~0U, ~0U, ~0U}});
    EXPECT(memcmp(of_zeros.word, (uint32_t[]){0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}, 16) == 0, "zeros");
    EXPECT(memcmp(of_ones.word, (uint32_t[]){0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd}, 16) == 0, "ones");
}

static void check_keys(void)
{
    Random keys[] = {random_at(1, STREAM_THERMOSTAT, 5, 0),
                     random_at(2, STREAM_THERMOSTAT, 5, 0),
                     random_at(1 + (1ULL << 32), STREAM_THERMOSTAT, 5, 0),
                     random_at(1, STREAM_BAROSTAT, 5, 0),
                     random_at(1, STREAM_THERMOSTAT, 6, 0),
                     random_at(1, STREAM_THERMOSTAT, 5 + (1LL << 32), 0),
                     random_at(1, STREAM_THERMOSTAT, 5, 1)};
    double drawn[4 * COUNT(keys)];
    for (size_t i = 0; i < COUNT(drawn); i++) {
        drawn[i] = random_normal(&keys[i / 4]);
        for (size_t j = 0; j < i; j++)
            EXPECT(drawn[i] != drawn[j], "draws %zu and %zu", i, j);
    }
}

int main(void)
{
    check_philox();
    check_keys();
    double *x = NEW(double, N_DRAWS);
    for (int i = 0; i < N_DRAWS; i++) {
        Random random = random_at(1, STREAM_BAROSTAT, i, 0);
        x[i] = 1.0 + random_normal(&random);
    }
    EXPECT_ESTIMATE(mean_of(x, N_DRAWS), 1.0, 0.01, "normal, mean");
    EXPECT_ESTIMATE(variance_of(x, N_DRAWS), 1.0, 0.01, "normal, variance");
    EXPECT_ESTIMATE(moment(x, N_DRAWS, 1.0, 4), 3.0, 0.01, "normal, fourth moment");

    static const double shapes[] = {0.25, 1.0, 3.7, 1.5e6};
    for (uint32_t s = 0; s < COUNT(shapes); s++) {
        for (int i = 0; i < N_DRAWS; i++) {
            Random random = random_at(1, STREAM_THERMOSTAT, i, s);
            x[i] = random_gamma(&random, shapes[s]);
        }
        EXPECT_ESTIMATE(mean_of(x, N_DRAWS), shapes[s], 0.01, "gamma, mean");
        EXPECT_ESTIMATE(variance_of(x, N_DRAWS), shapes[s], 0.02, "gamma, variance");
    }
    free(x);
    return test_result();
}
