/* Host memory. Running out of it ends the process with a message, so no caller tests for NULL. Release with free. */
#pragma once
#include <stddef.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

void *allocate(size_t count, size_t item_bytes) __attribute__((returns_nonnull)); /* zeroed */
char *copy_string(const char *text) __attribute__((returns_nonnull));
char *format_string(const char *format, ...) __attribute__((returns_nonnull, format(printf, 1, 2)));
/* Keeps the contents; what is added is not zeroed. */
void *reserve(void *items, size_t *capacity, size_t needed, size_t item_bytes) __attribute__((returns_nonnull));
void *shrink(void *items, size_t count, size_t item_bytes) __attribute__((returns_nonnull));

#define NEW(type, count) ((type *)allocate((size_t)(count), sizeof(type)))
#define RESERVE(items, capacity, needed) ((items) = reserve((items), &(capacity), (size_t)(needed), sizeof *(items)))
