/* Reads a run from a .tpr file, as the grompp of GROMACS 2020 to 2026 writes it. */
#include "io/tpr.h"
#include "base/memory.h"
#include "io/input_start.h"
#include "io/mdp.h"
#include "io/structure.h"
#include "io/tpr_header.h"
#include "io/tpr_settings.h"
#include "io/tpr_topology.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* What is needed only while reading. */
typedef struct {
    TprFile file;
    double box[3][3], box_velocity[3][3];
    Topology topology;
    AtomRanges restrained;
    TprGroups groups;
    TprCursor motion; /* at the positions */
    TprAnchors anchors;
    char *mdp_text;
    bool has_all_settings;
} Parts;

static Box box_of(double m[3][3])
{
    return (Box){.ax = m[0][0], .bx = m[1][0], .by = m[1][1], .cx = m[2][0], .cy = m[2][1], .cz = m[2][2]};
}

static void read_box(TprCursor *in, Parts *parts)
{
    in->part = "box";
    for (int i = 0; i < 9; i++)
        parts->box[i / 3][i % 3] = tpr_real(in);
    tpr_skip(in, 0, 9); /* its shape, which follows from it */
    for (int d = 0; d < 3; d++)
        tpr_vector(in, parts->box_velocity[d]);
    tpr_skip(in, 0, (size_t)parts->file.n_thermostats); /* unused */
}

static Status read_settings(TprCursor *in, Parts *parts, Remarks *remarks, Error *err)
{
    size_t n_bytes;
    FILE *mdp = open_memstream(&parts->mdp_text, &n_bytes);
    if (mdp)
        parts->has_all_settings =
            tpr_read_settings(in, &parts->groups, box_of(parts->box), mdp, &parts->anchors, remarks);
    if (mdp && fclose(mdp) == 0)
        return tpr_status(in, err);
    error_cause(err, in->origin, "cannot keep the run parameters: %s", strerror(errno));
    return IO_FAILED;
}

static Status read_parts(Parts *parts, System *system, Remarks *remarks, Error *err)
{
    const TprFile *file = &parts->file;
    TprCursor *in = &parts->file.cursor;
    read_box(in, parts);
    TRY(tpr_read_molecules(in, file->n_atoms, &parts->topology, system, &parts->restrained, &parts->groups, remarks,
                           err));
    in->part = "positions and velocities";
    parts->motion = *in;
    tpr_skip(in, 0, 3 * (size_t)file->n_atoms * (size_t)(1 + file->has_velocities + file->has_forces));
    TRY(read_settings(in, parts, remarks, err));
    tpr_write_out(system, &parts->topology, parts->anchors.has_state_b, in->origin, remarks);
    return OK;
}

static Status read_state(State *state, Parts *parts, Error *err)
{
    TprCursor *in = &parts->motion;
    const int32_t n_atoms = parts->file.n_atoms;
    TRY(box_from_vectors(&state->globals.box, (const double(*)[3])parts->box, in->origin, err));
    state->globals.box_velocity = box_of(parts->box_velocity);
    state->position = NEW(Position, n_atoms);
    state->velocity = NEW(Vec3, n_atoms);
    double v[3];
    for (int32_t i = 0; i < n_atoms; i++) {
        tpr_vector(in, v);
        state->position[i] = position_from_nm(state->globals.box, v);
    }
    for (int32_t i = 0; i < n_atoms && parts->file.has_velocities; i++) {
        tpr_vector(in, v);
        state->velocity[i] = vec3((float)v[0], (float)v[1], (float)v[2]);
    }
    return tpr_status(in, err);
}

static void add_fractions(double x_nm[3], const double fractions[3], const Parts *parts)
{
    for (int i = 0; i < 9; i++)
        x_nm[i % 3] += fractions[i / 3] * parts->box[i / 3][i % 3];
}

/* grompp stores references that scale as fractions of the box vectors, or as offsets from a centre that is. */
static Status restore_references(double (*places_nm)[3], int state, Parts *parts, Error *err)
{
    const TprAnchors *anchors = &parts->anchors;
    const unsigned char *group = anchors->n_centres > 1 ? parts->groups.lists[TPR_DRIFT_GROUPS].group_of_atom : NULL;
    TprCursor *in = &parts->file.cursor;
    for (const AtomRange *range = parts->restrained.items; range < parts->restrained.items + parts->restrained.n;
         range++)
        for (int32_t i = range->first; i < range->first + range->n; i++) {
            double *place = places_nm[i];
            const size_t centre = group ? group[i] : 0;
            if (anchors->scaling == REFERENCES_SCALE_ALL) {
                const double fractions[3] = {place[0], place[1], place[2]};
                place[0] = place[1] = place[2] = 0.0;
                add_fractions(place, fractions, parts);
            } else if (anchors->scaling == REFERENCES_SCALE_COM &&
                       tpr_expect(in, centre < anchors->n_centres, "restrained atoms lack their centre")) {
                add_fractions(place, anchors->centres[state][centre], parts);
            }
        }
    return tpr_status(in, err);
}

/* Which atoms make a centre depends on the release of grompp, so the file's own are kept. */
static void keep_centres(Params *params, const Parts *parts)
{
    if (parts->anchors.scaling != REFERENCES_SCALE_COM || parts->restrained.n == 0)
        return;
    params->n_reference_centres = (int)MIN(parts->anchors.n_centres, COUNT(params->reference_centre_nm));
    for (int c = 0; c < params->n_reference_centres; c++) {
        add_fractions(params->reference_centre_nm[c], parts->anchors.centres[STATE_A][c], parts);
        add_fractions(params->reference_centre_b_nm[c], parts->anchors.centres[STATE_B][c], parts);
    }
}

/* The settings that were not reached would seem to be missing, so each of the others is checked only by itself. */
static Status refuse_settings(Parts *parts, const char *path, Remarks *remarks, Error *err)
{
    Mdp mdp;
    mdp_parse(&mdp, path, parts->mdp_text, remarks);
    mdp_destroy(&mdp);
    TRY(remarks_verdict(remarks, err));
    tpr_expect(&parts->file.cursor, false, "the settings contradict each other");
    return tpr_status(&parts->file.cursor, err);
}

static Status read_input(Input *input, Parts *parts, const char *path, Remarks *remarks, Error *err)
{
    TRY(tpr_open(&parts->file, path, err));
    TRY(read_parts(parts, &input->system, remarks, err));
    if (!parts->has_all_settings)
        return refuse_settings(parts, path, remarks, err);
    /* A setting that tarn lacks may be why the box is odd, and is to be named in any case. */
    const bool whole =
        remarks_count(remarks, PROBLEM) == 0 && remarks_survive(remarks, read_state(&input->state, parts, err), err);
    if (whole)
        TRY(restore_references(input->system.reference_nm, STATE_A, parts, err));
    if (whole && input->system.reference_b_nm) {
        TRY(restore_references(input->system.reference_b_nm, STATE_B, parts, err));
        drop_equal_references(&input->system);
    }
    TRY(input_complete(input, path, parts->mdp_text, whole ? &parts->groups.named : NULL, remarks, err));
    keep_centres(&input->params, parts);
    return OK;
}

Status tpr_read(Input *input, const char *path, Remarks *remarks, Error *err)
{
    FileList read = {0};
    path = file_list_add(&read, path);
    *input = (Input){.files = read.paths, .n_files = read.n};
    Parts *parts = NEW(Parts, 1);
    const Status status = read_input(input, parts, path, remarks, err);
    topology_destroy(&parts->topology);
    free(parts->file.body);
    free(parts->restrained.items);
    free(parts->mdp_text);
    groups_destroy(&parts->groups.named);
    free(parts);
    return status;
}
