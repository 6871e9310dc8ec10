/* Small vectors and tensors, in the C that CUDA also accepts. */
#pragma once
#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#ifdef __CUDACC__
#define FORMULA static __host__ __device__ __forceinline__
#else
#define FORMULA static inline __attribute__((always_inline, unused))
#endif

/* For loops over a local array, which stays in a GPU's registers only if every index is a constant. */
#ifdef __CUDA_ARCH__
#define UNROLL _Pragma("unroll")
#elif defined(__CUDACC__) || defined(__clang__)
#define UNROLL /* told a count, clang unrolls in part before inlining makes the bounds constant */
#else
#define UNROLL _Pragma("GCC unroll 16")
#endif

typedef struct {
    float x, y, z;
} Vec3;

/* The components of a symmetric tensor. */
enum { XX, YY, ZZ, XY, XZ, YZ, N_TENSOR };

FORMULA Vec3 vec3(float x, float y, float z)
{
    const Vec3 v = {x, y, z};
    return v;
}

FORMULA Vec3 vec_add(Vec3 a, Vec3 b)
{
    return vec3(a.x + b.x, a.y + b.y, a.z + b.z);
}

FORMULA Vec3 vec_sub(Vec3 a, Vec3 b)
{
    return vec3(a.x - b.x, a.y - b.y, a.z - b.z);
}

FORMULA Vec3 vec_scale(float s, Vec3 a)
{
    return vec3(s * a.x, s * a.y, s * a.z);
}

/* a + s b */
FORMULA Vec3 vec_add_scaled(Vec3 a, float s, Vec3 b)
{
    return vec3(a.x + s * b.x, a.y + s * b.y, a.z + s * b.z);
}

FORMULA float vec_dot(Vec3 a, Vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

FORMULA Vec3 vec_cross(Vec3 a, Vec3 b)
{
    return vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

/* t += s a b^T, for sums that are symmetric as a whole. */
FORMULA void tensor_add_outer(float t[N_TENSOR], float s, Vec3 a, Vec3 b)
{
    const Vec3 sa = vec_scale(s, a);
    t[XX] += sa.x * b.x;
    t[YY] += sa.y * b.y;
    t[ZZ] += sa.z * b.z;
    t[XY] += sa.x * b.y;
    t[XZ] += sa.x * b.z;
    t[YZ] += sa.y * b.z;
}

/* Adds what s a b^T has above its diagonal, less what it has below. */
FORMULA void tensor_add_skew(float t[N_TENSOR], float s, Vec3 a, Vec3 b)
{
    const Vec3 axis = vec_scale(s, vec_cross(a, b));
    t[XY] += axis.z;
    t[XZ] -= axis.y;
    t[YZ] += axis.x;
}

/* Within 2 units in the last place. */
FORMULA float inverse_sqrt(float x)
{
#ifdef __CUDA_ARCH__
    float y;
    asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(y) : "f"(x));
    return y;
#else
    return 1.0f / sqrtf(x);
#endif
}
