/* Counter-based random numbers: a function of seed, stream, step and index, with no state to save or to share. */
#pragma once
#include "base/vector.h"
#include "physics/units.h"

/* Every use has a stream of its own. */
typedef enum { STREAM_VELOCITIES, STREAM_THERMOSTAT, STREAM_BAROSTAT, STREAM_NOISE, STREAM_EXCHANGE } RandomStream;

typedef struct {
    uint32_t word[4];
} RandomWords;

typedef struct {
    uint64_t seed;
    RandomWords counter; /* the step in two words, the index, and the stream above the count of draws */
} Random;

/* Philox-4x32-10 (Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1, 2, 3", SC11). */
FORMULA RandomWords philox(uint64_t key, RandomWords x)
{
    uint32_t key0 = (uint32_t)key, key1 = (uint32_t)(key >> 32);
    UNROLL
    for (int pass = 0; pass < 10; pass++) {
        const uint64_t low = (uint64_t)0xD2511F53u * x.word[0], high = (uint64_t)0xCD9E8D57u * x.word[2];
        const RandomWords mixed = {{(uint32_t)(high >> 32) ^ x.word[1] ^ key0, (uint32_t)high,
                                    (uint32_t)(low >> 32) ^ x.word[3] ^ key1, (uint32_t)low}};
        x = mixed;
        key0 += 0x9E3779B9u;
        key1 += 0xBB67AE85u;
    }
    return x;
}

FORMULA Random random_at(uint64_t seed, RandomStream stream, int64_t step, uint32_t index)
{
    const Random random = {seed, {{(uint32_t)step, (uint32_t)((uint64_t)step >> 32), index, (uint32_t)stream << 24}}};
    return random;
}

FORMULA RandomWords random_words(Random *random)
{
    const RandomWords words = philox(random->seed, random->counter);
    random->counter.word[3]++;
    return words;
}

/* Between 0 and 1, exclusive. */
FORMULA double uniform_of(uint32_t word)
{
    return ((double)word + 0.5) * (1.0 / 4294967296.0);
}

/* Of unit variance, by the polar method. */
FORMULA double random_normal(Random *random)
{
    for (;;) {
        const RandomWords words = random_words(random);
        const double x = 2.0 * uniform_of(words.word[0]) - 1.0, y = 2.0 * uniform_of(words.word[1]) - 1.0;
        const double r2 = x * x + y * y;
        if (r2 < 1.0)
            return x * sqrt(-2.0 * log(r2) / r2);
    }
}

/* For x >= 0, within 2 units in the last place. */
FORMULA float quick_sqrt(float x)
{
    return x * inverse_sqrt(x + 1e-30f);
}

/* Two deviates of unit variance in x and y, by Box and Muller's method. They reach 6.7. */
FORMULA Vec3 normal_pair(uint32_t for_radius, uint32_t for_angle)
{
    const float uniform = ((float)for_radius + 0.5f) * 0x1p-32f,
                angle = (float)(int32_t)for_angle * (float)(PI * 0x1p-31);
#ifdef __CUDA_ARCH__
    const float logarithm = __logf(uniform), cosine = __cosf(angle), sine = __sinf(angle);
#else
    const float logarithm = logf(uniform), cosine = cosf(angle), sine = sinf(angle);
#endif
    const float radius = quick_sqrt(2.0f * fabsf(logarithm));
    return vec3(radius * cosine, radius * sine, 0.0f);
}

/* Three deviates of unit variance, from one draw and without a branch. */
FORMULA Vec3 random_normal_vector(Random random)
{
    const RandomWords words = random_words(&random);
    const Vec3 pair = normal_pair(words.word[0], words.word[1]);
    return vec3(pair.x, pair.y, normal_pair(words.word[2], words.word[3]).x);
}

/* Of unit scale and any shape > 0 (Marsaglia and Tsang, ACM Trans. Math. Softw. 26, 363). */
FORMULA double random_gamma(Random *random, double shape)
{
    const double d = (shape < 1.0 ? shape + 1.0 : shape) - 1.0 / 3, c = 1.0 / sqrt(9.0 * d);
    for (;;) {
        const double x = random_normal(random), root = 1.0 + c * x, v = root * root * root;
        const RandomWords words = random_words(random);
        if (v > 0.0 && log(uniform_of(words.word[0])) < 0.5 * x * x + d * (1.0 - v + log(v)))
            return shape < 1.0 ? d * v * exp(log(uniform_of(words.word[1])) / shape) : d * v;
    }
}
