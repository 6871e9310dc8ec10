/* CUDA's vector types, with its alignments. */
#pragma once

#define __align__(bytes) __attribute__((aligned(bytes)))

#define EMULATOR_VECTORS(name, type)                                     \
    typedef struct __align__(2 * sizeof(type)) name##2                   \
    {                                                                    \
        type x, y;                                                       \
    }                                                                    \
    name##2;                                                             \
    typedef struct name##3                                               \
    {                                                                    \
        type x, y, z;                                                    \
    }                                                                    \
    name##3;                                                             \
    typedef struct __align__(4 * sizeof(type)) name##4                   \
    {                                                                    \
        type x, y, z, w;                                                 \
    }                                                                    \
    name##4;                                                             \
    static inline name##2 make_##name##2(type x, type y)                 \
    {                                                                    \
        const name##2 v = {x, y};                                        \
        return v;                                                        \
    }                                                                    \
    static inline name##3 make_##name##3(type x, type y, type z)         \
    {                                                                    \
        const name##3 v = {x, y, z};                                     \
        return v;                                                        \
    }                                                                    \
    static inline name##4 make_##name##4(type x, type y, type z, type w) \
    {                                                                    \
        const name##4 v = {x, y, z, w};                                  \
        return v;                                                        \
    }

EMULATOR_VECTORS(int, int)
EMULATOR_VECTORS(uint, unsigned)
EMULATOR_VECTORS(float, float)

typedef uint3 dim3;
