/* Assertions that report and go on. A test's main ends with `return test_result();`. */
#pragma once
#include <math.h>
#include <stdio.h>

enum { TEST_SKIPPED = 77 }; /* the exit status that CTest reports as skipped */

static int test_checks, test_failures;

#define EXPECT(condition, ...)                                                      \
    do {                                                                            \
        test_checks++;                                                              \
        if (!(condition) && test_failures++ < 50) {                                 \
            fprintf(stderr, "%s:%d: failed: %s: ", __FILE__, __LINE__, #condition); \
            fprintf(stderr, __VA_ARGS__);                                           \
            fputc('\n', stderr);                                                    \
        }                                                                           \
    } while (0)

#define EXPECT_NEAR(got, wanted, allowed, format, ...)                                                             \
    do {                                                                                                           \
        const double got_ = (got), wanted_ = (wanted), allowed_ = (allowed);                                       \
        EXPECT(fabs(got_ - wanted_) <= allowed_, "%.9g is not %.9g within %.3g: " format, got_, wanted_, allowed_, \
               ##__VA_ARGS__);                                                                                     \
    } while (0)

/* A test that checked nothing fails. */
static inline int test_result(void)
{
    printf("%d checks, %d wrong\n", test_checks, test_failures);
    return test_checks == 0 || test_failures > 0;
}
