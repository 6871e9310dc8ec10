/* Masses and constraints that differ between states A and B. */
#include "cpu/perturbed_motion.h"

void cpu_perturbed_motion_load(Engine *e)
{
    (void)e;
}

void cpu_perturbed_motion_follow(Engine *e)
{
    (void)e;
}

void cpu_perturbed_motion_before_move(Engine *e)
{
    (void)e;
}

void cpu_perturbed_motion_after_move(Engine *e)
{
    (void)e;
}

void cpu_perturbed_motion_destroy(Engine *e)
{
    (void)e;
}
