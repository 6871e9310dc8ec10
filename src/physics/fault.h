/* The signs that a system explodes, each in one word. Of two, the larger is the earlier, or in the same step the more
 * violent, so threads and ranks find the one nearest to the cause by a maximum. */
#pragma once
#include "physics/coupling.h"
#include "physics/group.h"

#include <string.h>

typedef unsigned long long Fault; /* the type that CUDA's atomics take */

#define NO_FAULT 0ULL

/* Above these, a severity holds the leading bits of the move of an atom that could not be moved. With FAULT_PULL,
 * the id is a trouble_id and no atom. */
enum { FAULT_BOX = 1, FAULT_SUMS, FAULT_PULL, FAULT_LEFT_BRICK, LEAST_MOVE_SEVERITY };

enum { FAULT_ID_BITS = 30, SEVERITY_BITS = 12, FAULT_STEP_BITS = 64 - SEVERITY_BITS - FAULT_ID_BITS };
enum { LAST_FAULT_STEP = (1 << FAULT_STEP_BITS) - 1, LAST_FAULT_ID = (1 << FAULT_ID_BITS) - 1 };

/* The step is counted from one that the back end chooses. */
FORMULA Fault fault_of(int32_t step, uint32_t severity, int32_t id)
{
    const Fault earliness = step < LAST_FAULT_STEP ? (Fault)(LAST_FAULT_STEP - step) : 0;
    return (earliness << SEVERITY_BITS | severity) << FAULT_ID_BITS | (Fault)(LAST_FAULT_ID - id);
}

FORMULA int32_t fault_step(Fault fault)
{
    return LAST_FAULT_STEP - (int32_t)(fault >> (FAULT_ID_BITS + SEVERITY_BITS));
}

FORMULA uint32_t fault_severity(Fault fault)
{
    return (uint32_t)(fault >> FAULT_ID_BITS) & ((1U << SEVERITY_BITS) - 1);
}

FORMULA int32_t fault_atom(Fault fault)
{
    return LAST_FAULT_ID - (int32_t)(fault & LAST_FAULT_ID);
}

/* By how far the atom would fly without constraints. */
FORMULA uint32_t severity_of_move(float dt_ps, float inverse_mass, Vec3 velocity, Vec3 force)
{
    const Vec3 move = vec_scale(dt_ps, vec_add_scaled(velocity, dt_ps * inverse_mass, force));
    const float longest = fmaxf(fabsf(move.x), fmaxf(fabsf(move.y), fabsf(move.z)));
    const float length_nm = longest > 1e18f ? longest : sqrtf(vec_dot(move, move));
    uint32_t bits;
    memcpy(&bits, &length_nm, sizeof bits);
    const uint32_t severity = bits << 1 >> (32 - SEVERITY_BITS);
    return severity > LEAST_MOVE_SEVERITY ? severity : (uint32_t)LEAST_MOVE_SEVERITY;
}

FORMULA float move_of_severity(uint32_t severity)
{
    const uint32_t bits = severity << (31 - SEVERITY_BITS);
    float length_nm;
    memcpy(&length_nm, &bits, sizeof bits);
    return length_nm;
}

/* The force on a water's virtual site moves mainly its oxygen. */
FORMULA float inverse_mass_moved(const GroupType *type, int k)
{
    return type->inverse_mass[type->mass[k] > 0.0f ? k : 0];
}

/* After close_step; 0 if all is well. */
FORMULA uint32_t severity_of_closing(int work, const Globals *globals, const Observables *seen)
{
    if (work & STEP_ENERGY && !isfinite(seen->potential + seen->kinetic + trace(seen->virial)))
        return FAULT_SUMS;
    if (!isfinite(globals->box.ax + globals->barostat_work))
        return FAULT_BOX;
    return isfinite(globals->thermostat_work) ? 0 : FAULT_SUMS;
}
