/* Ends a test that cannot go on. */
#pragma once
#include "base/error.h"

#include <stdio.h>
#include <stdlib.h>

static inline void require(Status status, const Error *err)
{
    if (status == OK)
        return;
    fprintf(stderr, "%s: error: %s\n  cure: %s\n", err->place, err->cause, err->cure);
    exit(EXIT_FAILURE);
}
