/* What the back ends have in common. */
#include "model/backend.h"

#include "model/atom_name.h"

#include <inttypes.h>

Status unstable_error(const System *system, int32_t atom, int64_t step, Error *err)
{
    error_cause(err, NO_ORIGIN,
                "the system is unstable: by step %" PRId64
                ", %s or an atom constrained to it moved too far in one step to be followed",
                step, atom_name(system, atom).text);
    error_cure(err, "look for overlapping atoms near it; minimise and equilibrate the structure first, or shorten dt");
    return RUN_FAILED;
}
