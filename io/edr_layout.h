/* What the writer and the reader of GROMACS's energy file share. */
#pragma once
#include <stddef.h>
#include <stdint.h>

enum { EDR_FILE_MAGIC = -55555, EDR_FRAME_MAGIC = -7777777, EDR_VERSION = 5 };

/* Opens a frame. Readers tell the precision, and this format from the oldest, by it. */
#define EDR_FRAME_MARK (-2e10f)

/* A frame may carry blocks of other data, each a few lists of numbers. The types are numbered as in the file. */
typedef enum { EDR_INT, EDR_FLOAT, EDR_DOUBLE, EDR_INT64 } EdrType;

static inline size_t edr_item_bytes(EdrType type)
{
    return type == EDR_INT || type == EDR_FLOAT ? sizeof(int32_t) : sizeof(int64_t);
}
