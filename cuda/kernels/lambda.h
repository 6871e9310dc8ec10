/* The lambdas of the present step. They live on the device, so that a graph can replay slow growth. */
#pragma once
#include "physics/lambda.h"
#include "sums.h"

typedef struct {
    int64_t step;
    Lambdas lambdas;
} LambdasNow;

/* For add_to_sums. */
enum { FIELD_LINEAR = 0, FIELD_CURVED = N_LAMBDAS, FIELD_FOREIGN = 2 * N_LAMBDAS };

typedef struct {
    const LambdaPath *path;
    LambdasNow *now;
} LambdaArgs;

EXPORTED const Kernel next_lambdas_kernel; /* one warp */
