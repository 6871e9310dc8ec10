/* Reads a .top file into a System. */
#pragma once
#include "base/remarks.h"
#include "io/text.h"
#include "model/end_state.h"
#include "model/params.h"
#include "model/system.h"

/* The mdp's couple-*. Each array has state A (couple-lambda0), then B. */
typedef struct {
    const char *molecule_type; /* couple-moltype: NULL or empty for none, or "system" */
    Origin origin;
    bool has_charges[N_END_STATES], has_lennard_jones[N_END_STATES];
    bool is_intramolecular;
} Decoupling;

typedef struct {
    const char *path;
    const char *defines, *includes; /* the mdp's `define` and `include`; may be empty */
    Origin defines_origin, includes_origin;
    ConstraintChoice constraints;
    bool morse; /* the bonds that stay springs become Morse bonds */
    Origin morse_origin;
    double dt_ps; /* for the warning on bonds that vibrate too fast */
    Origin dt_origin;
    double mass_repartition_factor;
    Origin mass_repartition_origin;
    bool free_energy; /* else state B is checked, and dropped */
    Decoupling decoupling;
    int32_t n_atoms; /* of the structure, so that a wrong count is refused before it takes memory; 0: any */
    Origin n_atoms_origin;
    int32_t most_atoms; /* a larger system is only checked, and is left without atoms; 0: no limit */
} TopologyOptions;

/* Fills all but the groups and the references, and adds each file that it opens to `files`. On failure, the remarks may
 * hold further problems, and the system is still to be destroyed. */
Status topology_read(System *system, TopologyOptions options, FileList *files, Remarks *remarks, Error *err);
