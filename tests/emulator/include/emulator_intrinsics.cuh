/* The device functions that involve one thread. Threads never run at the same time, so atomics are plain updates. */
#pragma once
#include <assert.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <type_traits>

#define EMULATOR_LOAD(name)                            \
    template <typename T> inline T name(const T *from) \
    {                                                  \
        return *from;                                  \
    }
EMULATOR_LOAD(__ldg)
EMULATOR_LOAD(__ldcs)
EMULATOR_LOAD(__ldcg)

inline void __threadfence_system()
{
}

inline void __threadfence()
{
}

/* Integers wrap, as on the device. */
template <typename T> inline T emulator_sum(T a, T b)
{
    if constexpr (std::is_integral_v<T>)
        return T(std::make_unsigned_t<T>(a) + std::make_unsigned_t<T>(b));
    else
        return a + b;
}

#define EMULATOR_ATOMIC(name, result)                                       \
    template <typename T> inline T name(T *at, std::common_type_t<T> value) \
    {                                                                       \
        const T old = *at;                                                  \
        *at = (result);                                                     \
        return old;                                                         \
    }
EMULATOR_ATOMIC(atomicAdd, emulator_sum(old, value))
EMULATOR_ATOMIC(atomicMax, value > old ? value : old)
EMULATOR_ATOMIC(atomicExch, value)

template <typename T> inline T atomicCAS(T *at, std::common_type_t<T> expected, std::common_type_t<T> value)
{
    return atomicExch(at, *at == expected ? value : *at);
}

template <typename A, typename B> inline auto min(A a, B b)
{
    using T = decltype(a + b);
    return T(b) < T(a) || a != a ? T(b) : T(a); /* a NaN loses */
}

template <typename A, typename B> inline auto max(A a, B b)
{
    using T = decltype(a + b);
    return T(b) > T(a) || a != a ? T(b) : T(a);
}

template <typename To, typename From> inline To emulator_bit_cast(From from)
{
    To to;
    memcpy(&to, &from, sizeof to);
    return to;
}

/* The device's conversion saturates, and a NaN gives 0. */
inline int __float2int_rn(float x)
{
    return isnan(x) ? 0 : int(fmin(fmax(rint(double(x)), INT_MIN), INT_MAX));
}

#define EMULATOR_FUNCTION(type, name, parameters, result) \
    inline type name parameters                           \
    {                                                     \
        return result;                                    \
    }
EMULATOR_FUNCTION(int, __popc, (unsigned x), __builtin_popcount(x))
EMULATOR_FUNCTION(int, __ffs, (int x), __builtin_ffs(x))
EMULATOR_FUNCTION(unsigned, __umulhi, (unsigned a, unsigned b), (1ULL * a * b) >> 32)

EMULATOR_FUNCTION(int, __float_as_int, (float x), emulator_bit_cast<int>(x))
EMULATOR_FUNCTION(float, __int_as_float, (int x), emulator_bit_cast<float>(x))

/* Macros, because some C libraries declare these names. */
#define __logf logf
#define sincospif(x, sine, cosine) (*(sine) = (float)sin(M_PI * (x)), *(cosine) = (float)cos(M_PI * (x)))
