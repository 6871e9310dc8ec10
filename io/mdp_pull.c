/* The settings of the pull code. */
#include "io/mdp_pull.h"
#include "base/memory.h"
#include "io/mdp_groups.h"
#include "io/mdp_options.h"
#include "physics/pull_geometry.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

/* Those of one coordinate. */
typedef struct {
    KeyName type, geometry, groups, dim, origin, vec, start, init, rate, k, k_b;
} Keys;

static Keys keys_of(int number)
{
    return (Keys){.type = mdp_key("pull-coord#-type", number),
                  .geometry = mdp_key("pull-coord#-geometry", number),
                  .groups = mdp_key("pull-coord#-groups", number),
                  .dim = mdp_key("pull-coord#-dim", number),
                  .origin = mdp_key("pull-coord#-origin", number),
                  .vec = mdp_key("pull-coord#-vec", number),
                  .start = mdp_key("pull-coord#-start", number),
                  .init = mdp_key("pull-coord#-init", number),
                  .rate = mdp_key("pull-coord#-rate", number),
                  .k = mdp_key("pull-coord#-k", number),
                  .k_b = mdp_key("pull-coord#-kB", number)};
}

/* Starts a topic that rests on the geometry, and returns its name. */
static const char *about_geometry(Mdp *mdp, const Keys *keys)
{
    mdp_next_topic(mdp);
    return mdp_setting(mdp, keys->geometry.text)->text;
}

static void read_members(PullCoordinate *coordinate, int n_defined, const Keys *keys, Mdp *mdp)
{
    const char *geometry = about_geometry(mdp, keys), *key = keys->groups.text;
    const PullGeometry g = coordinate->geometry;
    coordinate->n_groups = g == PULL_DIHEDRAL ? 6 : g == PULL_ANGLE || g == PULL_DIRECTION_RELATIVE ? 4 : 2;
    Words words = mdp_words(mdp, key);
    if (words.n != coordinate->n_groups)
        error_cure(mdp_remark(mdp, PROBLEM, key, "%s has %d groups, but the geometry %s needs %d", key, words.n,
                              geometry, coordinate->n_groups),
                   "give two numbers of pull groups for each vector, from its tail to its head");
    for (int w = 0; w < words.n && !mdp_setting(mdp, key)->faulty; w++) {
        int64_t number;
        if (!parse_int(words.word[w], &number) || number < 0 || number >= n_defined)
            error_cure(mdp_remark(mdp, PROBLEM, key, "%s has '%s', which is not the number of a pull group", key,
                                  words.word[w]),
                       "give numbers from 1 to pull-ngroups (%d), or 0 for a fixed point", n_defined - 1);
        else if (w == 1 && number == coordinate->groups[0])
            error_cure(mdp_remark(mdp, PROBLEM, key, "%s pulls group %" PRId64 " against itself", key, number),
                       "name two different groups");
        else if (w == 0 && number == 0 && g == PULL_CYLINDER)
            error_cure(mdp_remark(mdp, PROBLEM, key, "the geometry cylinder needs atoms in the first of the %s", key),
                       "name the layer, such as a membrane, first");
        else
            coordinate->groups[w] = (int)number;
    }
    mdp_words_destroy(&words);
}

/* Only the first letter of Y or N counts, and only the first three words. */
static void read_axes(PullCoordinate *coordinate, const Keys *keys, Mdp *mdp)
{
    const char *geometry = about_geometry(mdp, keys), *key = keys->dim.text;
    const PullGeometry g = coordinate->geometry;
    const int n_needed = g == PULL_DIHEDRAL ? 3 : g == PULL_ANGLE || g == PULL_ANGLE_AXIS ? 2 : 1;
    Words words = mdp_words(mdp, key);
    int n_understood = 0, n_used = 0;
    for (int d = 0; d < MIN(words.n, 3); d++) {
        const int letter = tolower((unsigned char)words.word[d][0]);
        coordinate->uses_axis[d] = letter == 'y';
        n_used += letter == 'y';
        n_understood += letter == 'y' || letter == 'n';
    }
    mdp_words_destroy(&words);
    if (n_understood < 3)
        error_cure(mdp_remark(mdp, PROBLEM, key, "cannot read %s = %.80s", key, mdp_setting(mdp, key)->text),
                   "give Y or N for x, y and z, with spaces between them");
    else if (n_used < n_needed)
        error_cure(mdp_remark(mdp, PROBLEM, key, "%s has %d directions, but the geometry %s needs %d", key, n_used,
                              geometry, n_needed),
                   "turn more of them to Y");
}

/* Returns its length. */
static double read_vector(double v[3], const char *key, Mdp *mdp)
{
    const int n = mdp_numbers(mdp, key, v, 3);
    if (n != 3)
        error_cure(mdp_remark(mdp, PROBLEM, key, "%s needs 3 numbers, not %d", key, n),
                   "give x, y and z, with spaces between them");
    mdp_rests_on(mdp, key);
    return hypot(hypot(v[0], v[1]), v[2]);
}

static void read_origin(PullCoordinate *coordinate, const Keys *keys, Mdp *mdp)
{
    const char *key = keys->origin.text;
    mdp_next_topic(mdp);
    if (read_vector(coordinate->origin_nm, key, mdp) > 0.0 && coordinate->groups[0] != 0)
        error_cure(mdp_remark(mdp, PROBLEM, key, "%s is set, but the first of the %s is not 0", key, keys->groups.text),
                   "remove the line, or pull from group 0, which stands for that point");
}

/* Whether the barostat moves a box vector along this axis. */
static bool box_changes_along(const Params *params, int d)
{
    const double *per_bar = params->compressibilities_per_bar;
    const bool along[3] = {per_bar[XX] != 0.0 || per_bar[XY] != 0.0 || per_bar[XZ] != 0.0,
                           per_bar[YY] != 0.0 || per_bar[YZ] != 0.0, per_bar[ZZ] != 0.0};
    return params->nstpcouple > 0 && along[d];
}

static void read_direction(PullCoordinate *coordinate, const Params *params, const Keys *keys, Mdp *mdp)
{
    const char *geometry = about_geometry(mdp, keys), *key = keys->vec.text;
    const PullGeometry g = coordinate->geometry;
    double v[3] = {0};
    const double length = read_vector(v, key, mdp);
    if (g != PULL_DIRECTION && g != PULL_CYLINDER && g != PULL_DIRECTION_PERIODIC && g != PULL_ANGLE_AXIS) {
        if (length > 0.0)
            error_cure(mdp_remark(mdp, WARNING, key, "%s has no effect with the geometry %s", key, geometry),
                       "remove the line, or choose the geometry %s", g == PULL_ANGLE ? "angle-axis" : "direction");
        return;
    }
    if (length == 0.0) {
        error_cure(mdp_remark(mdp, PROBLEM, keys->geometry.text, "the geometry %s needs a direction, but %s is zero",
                              geometry, key),
                   "give one, such as 0 0 1");
        return;
    }
    mdp_rests_on(mdp, keys->dim.text);
    for (int d = 0; d < 3; d++) {
        coordinate->vector[d] = v[d] / length;
        if (v[d] != 0.0 && !coordinate->uses_axis[d])
            error_cure(
                mdp_remark(mdp, PROBLEM, key, "%s points along %c, for which %s has N", key, 'x' + d, keys->dim.text),
                "make the two agree");
        else if (v[d] != 0.0 && g == PULL_DIRECTION_PERIODIC && box_changes_along(params, d))
            error_cure(mdp_remark(mdp, PROBLEM, keys->geometry.text,
                                  "the geometry direction-periodic needs a fixed box along %c", 'x' + d),
                       "set the compressibility to 0 in that direction, or choose the geometry direction");
    }
}

static void check_constraint(const Pull *pull, const PullCoordinate *coordinate, const Keys *keys, Mdp *mdp)
{
    const char *geometry = about_geometry(mdp, keys), *key = keys->type.text;
    const PullGeometry g = coordinate->geometry;
    if (g != PULL_DISTANCE && g != PULL_DIRECTION && g != PULL_DIRECTION_PERIODIC)
        error_cure(mdp_remark(mdp, PROBLEM, key, "%s = constraint does not go with the geometry %s", key, geometry),
                   "choose umbrella");
    else if (mdp_is(mdp, "mts", "yes"))
        error_cure(mdp_remark(mdp, PROBLEM, key, "%s = constraint does not go with mts", key),
                   "choose umbrella, or set mts = no");
    else if (pull->constraint_tolerance <= 0.0 && !mdp_setting(mdp, "pull-constr-tol")->faulty)
        error_cure(mdp_remark(mdp, PROBLEM, "pull-constr-tol", "pull-constr-tol must be above 0"), "remove the line");
}

/* Where the first state's value is still to be added, the sum may well be in range. */
static void check_reference(const PullCoordinate *coordinate, bool counts_from_start, const Keys *keys, Mdp *mdp)
{
    const char *geometry = about_geometry(mdp, keys), *key = keys->init.text;
    const PullGeometry g = coordinate->geometry;
    const double half_turn = 180.0, least = g == PULL_DIHEDRAL ? -half_turn : 0.0, value = coordinate->reference;
    const Severity severity = counts_from_start ? WARNING : PROBLEM;
    mdp_rests_on(mdp, keys->start.text);
    if (g == PULL_DISTANCE && value < 0.0)
        error_cure(mdp_remark(mdp, severity, key, "%s = %g, but a distance cannot be negative", key, value),
                   "choose the geometry direction for a distance with a sign");
    if (is_angular(g) && (value < least || value > half_turn))
        error_cure(
            mdp_remark(mdp, severity, key, "%s = %g is outside the range of the geometry %s", key, value, geometry),
            "give degrees from %g to %g", least, half_turn);
}

static void read_coordinate(Pull *pull, int c, const Params *params, Mdp *mdp)
{
    PullCoordinate *coordinate = &pull->coordinates[c];
    const Keys keys = keys_of(c + 1);
    coordinate->kind = (PullKind)mdp_choice(mdp, keys.type.text, PULL_KINDS);
    coordinate->geometry = (PullGeometry)mdp_choice(mdp, keys.geometry.text, PULL_GEOMETRIES);
    pull->counts_from_start[c] = mdp_is(mdp, keys.start.text, "yes");
    coordinate->reference = mdp_real(mdp, keys.init.text);
    coordinate->rate_per_ps = mdp_real(mdp, keys.rate.text);
    coordinate->k = mdp_real(mdp, keys.k.text);
    Setting *k_b = mdp_setting(mdp, keys.k_b.text);
    if (!k_b->text)
        k_b->real = coordinate->k;
    coordinate->k_b = params->alchemy.on ? k_b->real : coordinate->k;
    read_members(coordinate, pull->n_groups, &keys, mdp);
    read_axes(coordinate, &keys, mdp);
    read_origin(coordinate, &keys, mdp);
    read_direction(coordinate, params, &keys, mdp);
    check_reference(coordinate, pull->counts_from_start[c], &keys, mdp);
    if (coordinate->kind == PULL_CONSTRAINT)
        check_constraint(pull, coordinate, &keys, mdp);
    if (coordinate->geometry == PULL_CYLINDER && pull->cylinder_nm <= 0.0 &&
        !mdp_setting(mdp, "pull-cylinder-r")->faulty)
        error_cure(mdp_remark(mdp, PROBLEM, "pull-cylinder-r", "pull-cylinder-r must be above 0"),
                   "give the radius in nm");
}

Pull *mdp_to_pull(Mdp *mdp, const Params *params)
{
    mdp_next_topic(mdp);
    if (!mdp_is(mdp, "pull", "yes"))
        return NULL;
    const int n_groups = 1 + (int)mdp_integer(mdp, "pull-ngroups"),
              n_coordinates = (int)mdp_integer(mdp, "pull-ncoords");
    if (mdp->misled)
        return NULL;
    Pull *pull = NEW(Pull, 1);
    *pull = (Pull){.n_groups = n_groups,
                   .n_coordinates = n_coordinates,
                   .groups = NEW(PullGroup, n_groups),
                   .coordinates = NEW(PullCoordinate, n_coordinates),
                   .counts_from_start = NEW(bool, n_coordinates),
                   .cylinder_nm = mdp_real(mdp, "pull-cylinder-r"),
                   .constraint_tolerance = mdp_real(mdp, "pull-constr-tol"),
                   .follows_centres = mdp_is(mdp, "pull-pbc-ref-prev-step-com", "yes"),
                   .nstxout = mdp_integer(mdp, "pull-nstxout"),
                   .nstfout = mdp_integer(mdp, "pull-nstfout"),
                   .prints_centres = mdp_is(mdp, "pull-print-com", "yes"),
                   .prints_references = mdp_is(mdp, "pull-print-ref-value", "yes"),
                   .prints_components = mdp_is(mdp, "pull-print-components", "yes"),
                   .averages_values = mdp_is(mdp, "pull-xout-average", "yes"),
                   .averages_forces = mdp_is(mdp, "pull-fout-average", "yes")};
    for (int g = 0; g < n_groups; g++)
        pull->groups[g].pbc_atom = NO_PBC_ATOM;
    for (int c = 0; c < n_coordinates; c++)
        read_coordinate(pull, c, params, mdp);
    return pull;
}

static void read_atoms(PullGroup *group, const char *key, const Groups *groups, int32_t n_atoms, Mdp *mdp)
{
    const char *name = mdp_setting(mdp, key)->text;
    if (!*name) {
        error_cure(mdp_remark(mdp, PROBLEM, key, "%s is missing", key),
                   "name an index group for each of the pull-ngroups");
        return;
    }
    const Group *found = mdp_find_group(mdp, key, name, groups);
    if (!found || !mdp_group_fits(mdp, key, found, n_atoms))
        return;
    if (found->n == 0 || found->n > (size_t)n_atoms) {
        error_cure(mdp_remark(mdp, PROBLEM, key, "%s names the group %s, which has %zu atoms", key, name, found->n),
                   "name a group with atoms, each listed once");
        return;
    }
    group->n_atoms = (int32_t)found->n;
    group->atoms = memcpy(NEW(int32_t, found->n), found->atoms, found->n * sizeof *found->atoms);
}

static void read_weights(PullGroup *group, const char *key, Mdp *mdp)
{
    if (!*mdp_setting(mdp, key)->text)
        return;
    group->weights = NEW(double, group->n_atoms);
    const int n = mdp_numbers(mdp, key, group->weights, group->n_atoms);
    if (n != group->n_atoms)
        error_cure(mdp_remark(mdp, PROBLEM, key, "%s has %d values for %d atoms", key, n, group->n_atoms),
                   "give one for each atom of the group, or none");
}

static void read_pbc_atom(PullGroup *group, const char *key, int32_t n_atoms, Mdp *mdp)
{
    const int64_t number = mdp_integer(mdp, key);
    group->names_pbc_atom = number != 0;
    if (group->n_atoms == 1 || number < 0)
        return;
    if (number > n_atoms)
        error_cure(mdp_remark(mdp, PROBLEM, key, "%s = %" PRId64 ", but the system has %d atoms", key, number, n_atoms),
                   "give the number of an atom near the group's centre");
    group->pbc_atom = number > 0 && number <= n_atoms ? (int32_t)(number - 1) : group->atoms[(group->n_atoms - 1) / 2];
}

/* Bit d: a coordinate of this group uses the axis. */
static int axes_of(const Pull *pull, int g)
{
    int axes = 0;
    for (const PullCoordinate *c = pull->coordinates; c < pull->coordinates + pull->n_coordinates; c++)
        for (int k = 0; k < c->n_groups; k++)
            for (int d = 0; d < 3 && c->groups[k] == g; d++)
                axes |= c->uses_axis[d] << d;
    return axes;
}

static bool holds_a_cylinder(const Pull *pull, int g)
{
    for (int c = 0; c < pull->n_coordinates; c++)
        if (pull->coordinates[c].geometry == PULL_CYLINDER && pull->coordinates[c].groups[0] == g)
            return true;
    return false;
}

void mdp_fill_pull_groups(Pull *pull, Mdp *mdp, const Groups *groups, int32_t n_atoms)
{
    int cosine_axes = 0;
    for (int g = 1; pull && g < pull->n_groups; g++) {
        PullGroup *group = &pull->groups[g];
        const KeyName weights = mdp_key("pull-group#-weights", g), pbc_atom = mdp_key("pull-group#-pbcatom", g);
        mdp_next_topic(mdp);
        read_atoms(group, mdp_key("pull-group#-name", g).text, groups, n_atoms, mdp);
        if (group->n_atoms == 0)
            continue;
        read_weights(group, weights.text, mdp);
        read_pbc_atom(group, pbc_atom.text, n_atoms, mdp);
        const bool by_cosine = group->n_atoms > 1 && group->pbc_atom == NO_PBC_ATOM;
        if (group->weights && (by_cosine || holds_a_cylinder(pull, g)))
            error_cure(mdp_remark(mdp, PROBLEM, weights.text, "%s does not go with the weights of %s", weights.text,
                                  by_cosine ? "a cosine, for which a pbcatom of -1 asks" : "a cylinder"),
                       "remove the line");
        const int axes = by_cosine ? axes_of(pull, g) : 0;
        cosine_axes |= axes;
        if (axes && (cosine_axes & (cosine_axes - 1)))
            error_cure(mdp_remark(mdp, PROBLEM, pbc_atom.text,
                                  "%s = -1 weights atoms by a cosine, which works along one axis only", pbc_atom.text),
                       "give the coordinates of all such groups the same single Y in their dim, or name an atom");
    }
}
