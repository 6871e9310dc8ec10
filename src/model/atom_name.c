#include "model/atom_name.h"

#include <stdio.h>

AtomName atom_name(const System *system, int32_t atom)
{
    const AtomLabel label = system->labels[atom];
    AtomName name;
    snprintf(name.text, sizeof name.text, "atom %d (%.32s of %.32s %d)", atom + 1, system->names[label.name],
             system->names[label.residue_name], label.residue_number);
    return name;
}
