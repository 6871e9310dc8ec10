/* How far a run has come, and how fast. What cannot be told is NAN. */
#pragma once
#include "page/conditions.h"

typedef enum {
    STATE_UNKNOWN, /* there is no log */
    STATE_RUNNING,
    STATE_SILENT, /* the log has no end, and nothing has been written for long */
    STATE_STOPPED,
    STATE_FAILED,
    STATE_FINISHED
} RunState;

typedef struct {
    RunState state;
    double steps_done, steps_planned;
    double done_ps;
    double quiet_s;
    double ns_per_day; /* as logged at the end, or as the files' times suggest while it runs */
    double ms_per_step, left_s;
} Course;

/* `now_s` counts from 1970. */
Course course_of(const Sources *sources, const Conditions *conditions, double now_s);
