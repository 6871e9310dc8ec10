/* Says why the pull code cannot go on. */
#include "model/pull_trouble.h"

#include "physics/pull_geometry.h"

void explain_pull_trouble(const Pull *pull, int32_t id, const char *when, Origin origin, Error *err)
{
    const int n = id / N_PULL_TROUBLES + 1, trouble = id % N_PULL_TROUBLES;
    const PullCoordinate *c = &pull->coordinates[n - 1];
    const bool is_distance = c->geometry == PULL_DISTANCE;
    if (trouble == PULL_BAD_REFERENCE) {
        error_cause(err, origin, "%s, the reference of pull coordinate %d %s", when, n,
                    !is_distance                 ? "is an angle outside 0 to 180 degrees"
                    : c->kind == PULL_CONSTRAINT ? "is a distance that is not positive"
                                                 : "is a negative distance");
        error_cure(err, "change pull-coord%d-init or pull-coord%d-rate%s", n, n,
                   is_distance ? "; the geometry direction has a sign" : "");
    } else if (trouble == PULL_NO_CENTRE && c->geometry == PULL_CYLINDER) {
        error_cause(err, origin, "%s, no atom of pull group %d lies in the cylinder of pull coordinate %d", when,
                    c->groups[0], n);
        error_cure(err, "make the layer the first of pull-coord%d-groups, or raise pull-cylinder-r", n);
    } else if (trouble == PULL_NO_CENTRE) {
        error_cause(err, origin, "%s, a group of pull coordinate %d is spread too evenly for cosine weighting", when,
                    n);
        error_cure(err, "choose a group that forms a layer");
    } else if (trouble == PULL_NO_DIRECTION) {
        const int *pair = c->groups + (is_distance ? 0 : 2);
        error_cause(err, origin, "%s, pull groups %d and %d coincide, so pull coordinate %d has no direction", when,
                    pair[0], pair[1], n);
        error_cure(err, "choose groups that lie apart along pull-coord%d-dim", n);
    } else if (trouble == PULL_UNMET) {
        error_cause(err, origin, "%s, the constraint of pull coordinate %d cannot be met", when, n);
        error_cure(err, "check that no constraints contradict each other, and that the structure is minimised");
    } else {
        const int *pair = c->groups + 2 * (size_t)(trouble - PULL_TOO_FAR);
        error_cause(err, origin,
                    "%s, pull groups %d and %d of pull coordinate %d are more than 0.49 of the box apart, where "
                    "another periodic image takes over",
                    when, pair[0], pair[1], n);
        error_cure(err, "make the box longer%s",
                   c->geometry == PULL_DIRECTION ? ", or use the geometry direction-periodic" : ", or pull less far");
    }
}
