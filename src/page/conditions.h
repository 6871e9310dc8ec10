/* What a run was asked to do, from the settings in its log. What the log does not say is NAN, NULL or false. */
#pragma once
#include "page/sources.h"

enum { MAX_HEAT_GROUPS = 64 };

typedef enum { KIND_DYNAMICS, KIND_MINIMISATION, KIND_RERUN } RunKind;

/* A group of atoms with a temperature of its own. */
typedef struct {
    const char *name;
    int term;
    double target_k, tau_ps; /* of a steady thermostat */
} HeatGroup;

typedef struct {
    RunKind kind;
    bool is_known; /* the log gives the settings */
    bool has_thermostat, has_barostat, is_isotropic;
    bool is_annealed;
    const char *driver; /* what does work on the system, so that no energy is conserved */
    bool is_steady;     /* nothing is meant to change as the run goes */
    int n_groups;
    HeatGroup groups[MAX_HEAT_GROUPS];
    double target_k;           /* if all groups have the same */
    double tau_t_ps, tau_p_ps; /* the longest, or 0 */
    double target_bar[3];      /* along the axes that move */
    bool couples_x_to_y;
    double compressibility_per_bar, cutoff_nm, dt_ps, drift_tolerance;
} Conditions;

Conditions conditions_of(const Sources *sources);

/* The first number of a setting. */
double setting_number(const RunLog *log, const char *key);
bool setting_is(const RunLog *log, const char *key, const char *word);
