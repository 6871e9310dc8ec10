/* The topology in a .tpr file. */
#pragma once
#include "base/remarks.h"
#include "io/top_system.h"
#include "io/tpr_groups.h"

typedef struct {
    int32_t first, n;
} AtomRange;

/* The atoms whose System.reference_nm the file holds. The items are to be freed. */
typedef struct {
    AtomRange *items;
    size_t n;
} AtomRanges;

/* Of the system it fills only the title, and the references of position restraints in both states, as they are
 * stored. The topology starts zeroed, and is to be destroyed. */
Status tpr_read_molecules(TprCursor *in, int32_t n_atoms, Topology *topology, System *system, AtomRanges *restrained,
                          TprGroups *groups, Remarks *remarks, Error *err);

/* Fills the rest but the groups, once the settings have told whether state B counts. What tarn lacks becomes a PROBLEM,
 * and the system then stays incomplete. */
void tpr_write_out(System *system, Topology *topology, bool free_energy, Origin origin, Remarks *remarks);
