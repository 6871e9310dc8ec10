/* Where the atoms start, and where they are restrained to. */
#include "io/input_start.h"
#include "base/memory.h"
#include "io/frames.h"

#include <stdlib.h>
#include <string.h>

void start_from_structure(State *state, const Structure *structure)
{
    state->position = NEW(Position, structure->n_atoms);
    state->velocity = NEW(Vec3, structure->n_atoms);
    for (int32_t i = 0; i < structure->n_atoms; i++) {
        state->position[i] = position_from_nm(state->globals.box, structure->x_nm[i]);
        state->velocity[i] = structure->velocity[i];
    }
}

static Status take_frame(State *state, const StoredFrame *frame, const Structure *structure, Origin origin, Error *err)
{
    if (frame->n_atoms != structure->n_atoms) {
        error_cause(err, origin, "its frames have %d atoms, but %s has %d", frame->n_atoms,
                    structure->count_origin.file, structure->n_atoms);
        error_cure(err, "give -t a trajectory or checkpoint of the whole system");
        return BAD_INPUT;
    }
    if (frame->box[0][0] != 0.0) /* else it has none */
        TRY(box_from_vectors(&state->globals.box, frame->box, origin, err));
    const double *x = frame->series[SERIES_POSITION], *v = frame->series[SERIES_VELOCITY];
    for (size_t i = 0; i < (size_t)frame->n_atoms; i++) {
        state->position[i] = position_from_nm(state->globals.box, &x[3 * i]);
        state->velocity[i] =
            v ? vec3((float)v[3 * i], (float)v[3 * i + 1], (float)v[3 * i + 2]) : vec3(0.0f, 0.0f, 0.0f);
    }
    return OK;
}

static Status find_frame(Input *input, FrameReader *reader, const Structure *structure, InputFiles files,
                         Remarks *remarks, Error *err)
{
    const Origin origin = {files.start, 0};
    const bool needs_velocities = !minimises(&input->params) && !input->params.generate_velocities;
    const StoredFrame *frame;
    TRY(frames_find(reader, files.start_time_ps < 0.0 ? INFINITY : files.start_time_ps, needs_velocities, &frame, err));
    TRY(take_frame(&input->state, frame, structure, origin, err));
    Error message;
    if (frames_cut_short(reader, &message))
        *remarks_add(remarks, NOTE) = message;
    error_cause(remarks_add(remarks, NOTE), origin, "the run starts from the frame at %.7g ps%s", frame->time_ps,
                needs_velocities && !frame->series[SERIES_VELOCITY] ? ", at rest, since no frame has velocities" : "");
    return OK;
}

Status start_from_trajectory(Input *input, const Structure *structure, InputFiles files, Remarks *remarks, Error *err)
{
    FrameReader *reader;
    Status status = frames_open(&reader, files.start, err);
    if (status == OK)
        status = find_frame(input, reader, structure, files, remarks, err);
    frames_close(reader);
    return status;
}

static int32_t last_restrained_atom(const System *system)
{
    static const TermKind kinds[] = {TERM_POSITION_RESTRAINT, TERM_FLAT_BOTTOMED};
    int32_t last = 0;
    for (size_t k = 0; k < COUNT(kinds); k++)
        for (size_t t = 0; t < system->terms[kinds[k]].n; t++)
            last = MAX(last, system->terms[kinds[k]].atoms[t]);
    return last;
}

/* `flag` names the file on the command line. */
static Status check_places(const System *system, const Structure *places, const char *flag, Remarks *remarks,
                           Error *err)
{
    const int32_t last = last_restrained_atom(system);
    if (last >= places->n_atoms) {
        error_cause(err, places->count_origin, "atom %d is restrained, but this file has only %d atoms", last + 1,
                    places->n_atoms);
        error_cure(err, "give %s a structure of the whole system, such as the one given to -c", flag);
        return BAD_INPUT;
    }
    if (places->n_atoms != system->n_atoms) {
        Error *warning = remarks_add(remarks, WARNING);
        error_cause(warning, places->count_origin, "this file has %d atoms and the system %d; their first are matched",
                    places->n_atoms, system->n_atoms);
        error_cure(warning, "give %s a structure of the whole system", flag);
    }
    return OK;
}

typedef double Place[3];

/* `box` changes only where all references scale with the box. */
static Status read_places(const Input *input, const char *path, const char *flag, Place **x_nm, Box *box,
                          Remarks *remarks, Error *err)
{
    const System *system = &input->system;
    Structure places;
    Status status = structure_read(&places, path, err);
    if (status == OK)
        status = check_places(system, &places, flag, remarks, err);
    if (status == OK) {
        *x_nm = memcpy(NEW(Place, system->n_atoms), places.x_nm,
                       (size_t)MIN(places.n_atoms, system->n_atoms) * sizeof(Place));
        if (input->params.reference_scaling == REFERENCES_SCALE_ALL)
            status = box_from_vectors(box, (const Place *)places.box, places.box_origin, err);
    }
    structure_destroy(&places);
    return status;
}

Status references_read(Input *input, const char *path, Remarks *remarks, Error *err)
{
    return read_places(input, path, "-r", &input->system.reference_nm, &input->params.reference_box, remarks, err);
}

/* To the same fractions of another box. */
static void move_to_box(Place x_nm, Box from, Box to)
{
    const double c = x_nm[2] / from.cz, b = (x_nm[1] - c * from.cy) / from.by;
    const double a = (x_nm[0] - b * from.bx - c * from.cx) / from.ax;
    x_nm[0] += a * (to.ax - from.ax) + b * (to.bx - from.bx) + c * (to.cx - from.cx);
    x_nm[1] += b * (to.by - from.by) + c * (to.cy - from.cy);
    x_nm[2] += c * (to.cz - from.cz);
}

Status references_b_read(Input *input, const char *path, Remarks *remarks, Error *err)
{
    System *system = &input->system;
    if (!input->params.alchemy.on) {
        error_cause(remarks_add(remarks, NOTE), (Origin){path, 0}, "-rb has no effect, because free-energy is off");
        return OK;
    }
    Box box = input->params.reference_box;
    TRY(read_places(input, path, "-rb", &system->reference_b_nm, &box, remarks, err));
    for (int32_t i = 0; input->params.reference_scaling == REFERENCES_SCALE_ALL && i < system->n_atoms; i++)
        move_to_box(system->reference_b_nm[i], box, input->params.reference_box);
    drop_equal_references(system);
    return OK;
}

void drop_equal_references(System *system)
{
    for (int32_t i = 0; system->reference_b_nm && i < system->n_atoms; i++)
        for (int d = 0; d < 3; d++)
            if (system->reference_b_nm[i][d] != system->reference_nm[i][d])
                return;
    free(system->reference_b_nm);
    system->reference_b_nm = NULL;
}
