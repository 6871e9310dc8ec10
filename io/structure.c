/* Files of one structure, in the format that their extension names: .gro, .pdb or .g96. */
#include "io/structure.h"
#include "base/memory.h"
#include "io/backup.h"
#include "io/structure_format.h"
#include "io/trajectory.h"

#include <stdlib.h>
#include <string.h>

const StructureFormat *structure_format_of(const char *path)
{
    static const struct {
        const char *extension;
        const StructureFormat *format;
    } known[] = {{".gro", &gro_format},
                 {".pdb", &pdb_format},
                 {".ent", &pdb_format},
                 {".brk", &pdb_format},
                 {".g96", &g96_format}};
    for (size_t k = 0; k < COUNT(known); k++)
        if (path_ends_in(path, known[k].extension))
            return known[k].format;
    return strcmp(path, DISCARD_PATH) == 0 ? &gro_format : NULL;
}

Status structure_check_name(const char *path, Error *err)
{
    if (structure_format_of(path))
        return OK;
    error_cause(err, (Origin){path, 0}, "the extension names no format that tarn has for a structure");
    error_cure(err, "use a .gro, .pdb or .g96 file; gmx editconf converts others");
    return BAD_INPUT;
}

Status structure_read(Structure *structure, const char *path, Error *err)
{
    *structure = (Structure){.count_origin = {path, 0}, .box_origin = {path, 0}};
    TRY(structure_check_name(path, err));
    Text text;
    Status status = text_read(&text, path, NO_ORIGIN, err);
    if (status == OK)
        status = structure_format_of(path)->read(structure, &text, err);
    text_destroy(&text);
    return status;
}

void structure_destroy(Structure *structure)
{
    free(structure->atoms);
    free(structure->x_nm);
    free(structure->velocity);
    *structure = (Structure){0};
}

Status box_from_vectors(Box *box, const double (*v)[3], Origin origin, Error *err)
{
    if (!(v[0][0] > 0.0 && v[1][1] > 0.0 && v[2][2] > 0.0)) {
        error_cause(err, origin, "the box, %g by %g by %g nm, has no volume", v[0][0], v[1][1], v[2][2]);
        error_cure(err, "give the system a box, for instance with gmx editconf -d 1.0; in a .pdb file, it is a CRYST1 "
                        "line with the space group P 1");
        return BAD_INPUT;
    }
    if (v[0][1] != 0.0 || v[0][2] != 0.0 || v[1][2] != 0.0) {
        error_cause(err, origin, "the first box vector must lie along x, and the second in the xy plane");
        error_cure(err, "rotate the system so that the box's 4th, 5th and 7th numbers are 0");
        return BAD_INPUT;
    }
    *box = (Box){.ax = v[0][0], .bx = v[1][0], .by = v[1][1], .cx = v[2][0], .cy = v[2][1], .cz = v[2][2]};
    return OK;
}

void structure_write(FILE *file, const char *path, const System *system, Box box, const double *x_nm, const Vec3 *v)
{
    structure_format_of(path)->write(file, system, box, x_nm, v);
}
