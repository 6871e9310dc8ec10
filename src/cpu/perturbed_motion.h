/* Masses and constraints that differ between states A and B. */
#pragma once
#include "cpu/engine.h"

void cpu_perturbed_motion_load(Engine *e);
void cpu_perturbed_motion_follow(Engine *e);      /* Engine.lambdas have been set or have changed */
void cpu_perturbed_motion_before_move(Engine *e); /* of a step that measures slopes */
void cpu_perturbed_motion_after_move(Engine *e);  /* of the same */
void cpu_perturbed_motion_destroy(Engine *e);
