/* How kernels are shown to the host code, which is C. Each takes one struct, by value. */
#pragma once
#include <stddef.h>

enum { WARP_SIZE = 32 };

typedef struct {
    const char *name;
    const void *entry;
    size_t args_bytes;
} Kernel;

#ifdef __cplusplus
#define EXPORTED extern "C"
#else
#define EXPORTED extern
#endif

#ifndef KERNEL_ENTRY
#define KERNEL_ENTRY(...) (const void *)(__VA_ARGS__)
#endif
#define KERNEL(name, Args, ...)                       \
    {                                                 \
        name, KERNEL_ENTRY(__VA_ARGS__), sizeof(Args) \
    }

/* Such a struct moves in one instruction. */
#define WIDE __attribute__((aligned(16)))

/* The block of every kernel that does not name its own. */
enum { BLOCK_THREADS = 4 * WARP_SIZE };
