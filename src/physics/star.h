/* The constraints of a star: SHAKE's equations, solved together by Newton's method (Kraeutler, van Gunsteren and
 * Huenenberger, J. Comput. Chem. 22, 501). */
#pragma once
#include "physics/elementary.h"
#include "physics/group.h"

enum { MAX_ARMS = MAX_GROUP_ATOMS - 1, MAX_NEWTON_STEPS = 16 };

/* A Newton step from this relative error of a squared length leaves about 3e-8 in the length. */
#define LAST_NEWTON_ERROR 5e-4f

/* x becomes the solution of a x' = x. The matrix is close to positive definite, and so needs no pivoting. */
FORMULA void solve_linear(int n, float a[MAX_ARMS][MAX_ARMS], float x[MAX_ARMS])
{
    UNROLL
    for (int k = 0; k < n; k++) {
        const float inverse_pivot = reciprocal(a[k][k]);
        x[k] *= inverse_pivot;
        UNROLL
        for (int j = k + 1; j < n; j++)
            a[k][j] *= inverse_pivot;
        UNROLL
        for (int i = 0; i < n; i++) {
            if (i == k)
                continue;
            x[i] -= a[i][k] * x[k];
            UNROLL
            for (int j = k + 1; j < n; j++)
                a[i][j] -= a[i][k] * a[k][j];
        }
    }
}

/* `n` is a constant, and at least the number of arms. r: places relative to atom 0. step: displacements without
 * constraints. Adds to kick[k] mass times what the constraints add to the displacement, u nm. False if there is no
 * solution. */
FORMULA bool constrain_star(int n, const GroupType *type, const Vec3 *r, const Vec3 *step, Vec3 *kick)
{
    const float *w = type->inverse_mass;
    const Vec3 *old = r + 1; /* an absent arm has 0 here, so that its column is empty and its row touches no other */
    Vec3 change[MAX_ARMS];
    float multiplier[MAX_ARMS];
    UNROLL
    for (int k = 0; k < n; k++) {
        change[k] = vec_sub(step[k + 1], step[0]);
        multiplier[k] = 0.0f;
    }

    bool converged = false;
    for (int iteration = 0; iteration < MAX_NEWTON_STEPS && !converged; iteration++) {
        float jacobian[MAX_ARMS][MAX_ARMS], gain[MAX_ARMS];
        converged = true;
        UNROLL
        for (int k = 0; k < n; k++) {
            const bool present = k + 1 < type->n_atoms;
            const Vec3 arm = vec_add(old[k], change[k]);
            const float excess =
                (vec_dot(old[k], old[k]) - type->arm_nm2[k]) + vec_dot(change[k], vec_add(old[k], arm));
            gain[k] = present ? -0.5f * excess : 0.0f;
            converged = converged && (!present || fabsf(excess) < LAST_NEWTON_ERROR * type->arm_nm2[k]);
            UNROLL
            for (int j = 0; j < n; j++)
                jacobian[k][j] = w[0] * vec_dot(arm, old[j]);
            jacobian[k][k] = present ? (w[0] + w[k + 1]) * vec_dot(arm, old[k]) : 1.0f;
        }
        solve_linear(n, jacobian, gain);
        Vec3 recoil = vec3(0.0f, 0.0f, 0.0f);
        UNROLL
        for (int k = 0; k < n; k++)
            recoil = vec_add_scaled(recoil, w[0] * gain[k], old[k]);
        UNROLL
        for (int k = 0; k < n; k++) {
            multiplier[k] += gain[k];
            change[k] = vec_add(change[k], vec_add_scaled(recoil, w[k + 1] * gain[k], old[k]));
        }
    }

    UNROLL
    for (int k = 0; k < n; k++) {
        kick[k + 1] = vec_add_scaled(kick[k + 1], multiplier[k], old[k]);
        kick[0] = vec_add_scaled(kick[0], -multiplier[k], old[k]);
    }
    return converged;
}
