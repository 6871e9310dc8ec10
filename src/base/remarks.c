/* What the user should hear that does not stop the reading of the input. */
#include "base/remarks.h"
#include "base/memory.h"

#include <stdlib.h>

Error *remarks_add(Remarks *remarks, Severity severity)
{
    RESERVE(remarks->items, remarks->capacity, remarks->n + 1);
    Remark *remark = &remarks->items[remarks->n++];
    *remark = (Remark){.severity = severity};
    return &remark->text;
}

void remarks_destroy(Remarks *remarks)
{
    free(remarks->items);
    *remarks = (Remarks){0};
}
