/* What the parts of the emulator's runtime share. Like CUDA's, its state is global. Host threads take turns at it. */
#pragma once
#include "emulator.h"

#include <stdbool.h>

enum { POISON = 0xFF }; /* fills undefined memory: NaN as a float, -1 as an integer */

/* Keeps other threads out, also through a whole capture, which thus sees only its own thread's calls. It nests. */
int lock_device(void);
void unlock_device(const int *held);
#define HOLD_DEVICE __attribute__((cleanup(unlock_device), unused)) const int held_ = lock_device()

/* Notes the code for cudaGetLastError, and returns it. */
cudaError_t failure(cudaError_t code);

#define CUDA_TRY(call)                   \
    do {                                 \
        const cudaError_t try_ = (call); \
        if (try_ != cudaSuccess)         \
            return try_;                 \
    } while (0)

/* The same sequence in every run. */
unsigned random_below(unsigned n);

bool is_on_device(const void *pointer, size_t bytes);
