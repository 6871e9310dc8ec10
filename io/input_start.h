/* Where the atoms start, and where they are restrained to. */
#pragma once
#include "io/input.h"
#include "io/structure.h"

/* Both go by the atoms of `structure`, whose box is already the state's. */
void start_from_structure(State *state, const Structure *structure);
/* Takes the box, positions and velocities of a frame, as `gmx grompp -t` does. */
Status start_from_trajectory(Input *input, const Structure *structure, InputFiles files, Remarks *remarks, Error *err);

/* Fills System.reference_nm and, for refcoord-scaling = all, Params.reference_box. */
Status references_read(Input *input, const char *path, Remarks *remarks, Error *err);
/* Then System.reference_b_nm, for the same box. */
Status references_b_read(Input *input, const char *path, Remarks *remarks, Error *err);
/* Frees System.reference_b_nm if it equals the references of state A. */
void drop_equal_references(System *system);
