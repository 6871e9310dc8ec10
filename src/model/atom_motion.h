/* How far atoms move in a given time, by classes of atoms that move alike. */
#pragma once
#include "model/setup.h"

enum { MAX_MOTION_CLASSES = 32 };

/* Variances along one axis. An atom travels with its update group, and turns about the group's centre of mass. */
typedef struct {
    double travel_nm2_ps2, turn_nm2_ps2; /* of the velocity */
    double arm_nm;
} MotionClass;

typedef struct {
    int n_classes;
    MotionClass classes[MAX_MOTION_CLASSES];
    uint8_t *class_of_atom;
    double density_per_nm3; /* as the average atom sees it, so that vacuum does not dilute it */
    double free_path_nm;    /* over which a velocity is forgotten; infinite in an ideal gas */
    double core_nm;         /* the mean diameter of what collides */
    MotionClass molecules;  /* the travel of whole molecules, on average */
} AtomMotion;

AtomMotion atom_motion_create(const Setup *setup, const State *state, double temperature_k);
void atom_motion_destroy(AtomMotion *motion);

/* Along one axis, nm^2. */
double displacement_variance(MotionClass motion, double free_path_nm, double time_ps);
