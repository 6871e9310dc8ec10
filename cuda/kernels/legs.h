/* Where the items of an exchange are: a run of them for each leg of its Route. */
#pragma once
#include "base/vector.h"

typedef struct {
    uint32_t first; /* item */
    void *address;
} Leg;

typedef struct {
    Leg *list; /* on the device */
    int n;
    uint32_t n_items;
} Legs;
