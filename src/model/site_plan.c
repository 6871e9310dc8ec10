#include "model/site_plan.h"

#include "base/memory.h"
#include "model/atom_name.h"
#include "physics/site.h"

#include <stdlib.h>

enum { NO_SITE = -1, MAX_SITE_DEPTH = 100 };

static SiteRule rule_with(SiteForm form, double a, double b, double c, double d)
{
    return (SiteRule){.form = form, .a = (float)a, .b = (float)b, .c = (float)c, .d = (float)d};
}

static SiteRule formula_of(const VirtualSite *s)
{
    switch (s->kind) {
    case SITE_2:
        return rule_with(FORM_LINEAR, s->a, 0.0, 0.0, 0.0);
    case SITE_3:
        return rule_with(FORM_LINEAR, s->a, s->b, 0.0, 0.0);
    case SITE_2FD:
        return rule_with(FORM_ALONG, 1.0, 0.0, 0.0, s->a);
    case SITE_3FD:
        return rule_with(FORM_ALONG, 1.0 - s->a, s->a, 0.0, s->b);
    case SITE_4FD:
        return rule_with(FORM_ALONG, 1.0 - s->a - s->b, s->a, s->b, s->c);
    case SITE_3FAD:
        return rule_with(FORM_IN_PLANE, s->a, s->b, 0.0, 0.0);
    case SITE_3OUT:
        return rule_with(FORM_OUT_OF_PLANE, s->a, s->b, 0.0, s->c);
    case SITE_4FDN:
        return rule_with(FORM_NORMAL, s->a, s->b, 0.0, s->c);
    default:
        return rule_with(FORM_LINEAR, 0.0, 0.0, 0.0, 0.0);
    }
}

static SiteRule formula_of_mean(Sites *sites, const VirtualSite *s, int32_t n)
{
    if (n <= SITE_PARENTS)
        return rule_with(FORM_LINEAR, n > 1 ? s[1].a : 0.0, n > 2 ? s[2].a : 0.0, n > 3 ? s[3].a : 0.0, 0.0);
    const SiteRule rule = {.form = FORM_MEAN, .first_member = sites->n_members};
    double rest = 1.0; /* the first weight follows from the others, as in the other forms */
    for (int32_t k = n - 1; k >= 0; k--) {
        sites->members[rule.first_member + k] = (SiteMember){s[k].parents[0], (float)(k > 0 ? s[k].a : rest)};
        rest -= s[k].a;
    }
    sites->n_members += n;
    return rule;
}

/* From the n entries of one site. */
static SiteRule rule_of(Sites *sites, const VirtualSite *s, int32_t n)
{
    const bool mean = s->kind == SITE_N;
    SiteRule rule = mean ? formula_of_mean(sites, s, n) : formula_of(s);
    rule.site = s->site;
    rule.n_parents = mean ? n : count_parents(s->kind);
    for (int k = 0; k < SITE_PARENTS; k++)
        rule.parents[k] = k >= rule.n_parents ? s->parents[0] : mean ? s[k].parents[0] : s->parents[k];
    return rule;
}

/* `index_of` gets each atom's rule, or NO_SITE. */
static Status list_rules(Sites *sites, const System *system, const UpdateGroups *groups, int32_t *index_of, Error *err)
{
    for (int32_t i = 0; i < system->n_atoms; i++)
        index_of[i] = NO_SITE;
    for (size_t first = 0, n; first < system->n_sites; first += n) {
        const VirtualSite *s = &system->sites[first];
        for (n = 1; s->kind == SITE_N && first + n < system->n_sites && s[n].kind == SITE_N && s[n].site == s->site;)
            n++;
        if (shape_of_atom(groups, s->site) != GROUP_SITE)
            continue;
        if (index_of[s->site] != NO_SITE) {
            error_cause(err, NO_ORIGIN, "%s is built as a virtual site twice", atom_name(system, s->site).text);
            error_cure(err, "remove one of its lines from the topology");
            return BAD_INPUT;
        }
        index_of[s->site] = sites->n;
        sites->rules[sites->n] = rule_of(sites, s, (int32_t)n);
        sites->kin[sites->n] = (SiteKin){.leader = groups->leader[s->site], .family = sites->n};
        sites->n++;
    }
    return OK;
}

/* Each pass hands depths down by at least one generation. Returns a site whose depth grew, or NO_SITE. */
static int32_t deepen(Sites *sites, const int32_t *index_of, bool *families_joined)
{
    int32_t grown = NO_SITE;
    *families_joined = false;
    for (int32_t i = 0; i < sites->n; i++) {
        const SiteRule *rule = &sites->rules[i];
        for (int32_t k = 0; k < rule->n_parents; k++) {
            const int32_t parent =
                index_of[rule->form == FORM_MEAN ? sites->members[rule->first_member + k].atom : rule->parents[k]];
            if (parent == NO_SITE)
                continue;
            SiteKin *own = &sites->kin[i], *other = &sites->kin[parent];
            if (own->depth <= other->depth) {
                own->depth = other->depth + 1;
                grown = grown == NO_SITE || own->depth > sites->kin[grown].depth ? i : grown;
            }
            *families_joined |= own->family != other->family;
            own->family = other->family = MIN(own->family, other->family);
        }
    }
    return grown;
}

static Status find_kin(Sites *sites, const System *system, const int32_t *index_of, Error *err)
{
    for (bool changed = true; changed;) {
        const int32_t deepest = deepen(sites, index_of, &changed);
        if (deepest == NO_SITE)
            continue;
        changed = true;
        if (sites->kin[deepest].depth > MAX_SITE_DEPTH) {
            error_cause(err, NO_ORIGIN,
                        "the virtual site %s is built from sites that go round in a circle, or back more than %d "
                        "generations",
                        atom_name(system, sites->rules[deepest].site).text, MAX_SITE_DEPTH);
            error_cure(err, "build each site from atoms, or from sites that do not depend on it");
            return BAD_INPUT;
        }
    }
    return OK;
}

typedef struct {
    SiteRule rule;
    SiteKin kin;
} SortedSite;

static int compare_sites(const void *left, const void *right)
{
    const SortedSite *a = left, *b = right;
    return a->kin.leader != b->kin.leader   ? a->kin.leader - b->kin.leader
           : a->kin.family != b->kin.family ? a->kin.family - b->kin.family
           : a->kin.depth != b->kin.depth   ? a->kin.depth - b->kin.depth
                                            : a->rule.site - b->rule.site;
}

static void sort_sites(Sites *sites)
{
    SortedSite *sorted = NEW(SortedSite, sites->n);
    for (int32_t i = 0; i < sites->n; i++)
        sorted[i] = (SortedSite){sites->rules[i], sites->kin[i]};
    qsort(sorted, (size_t)sites->n, sizeof *sorted, compare_sites);
    for (int32_t i = 0; i < sites->n; i++) {
        sites->rules[i] = sorted[i].rule;
        sites->kin[i] = sorted[i].kin;
    }
    free(sorted);
}

Status site_plan(Sites *sites, const System *system, const UpdateGroups *groups, Error *err)
{
    if (system->n_sites == 0)
        return OK;
    *sites = (Sites){.rules = NEW(SiteRule, system->n_sites),
                     .kin = NEW(SiteKin, system->n_sites),
                     .members = NEW(SiteMember, system->n_sites)};
    int32_t *index_of = NEW(int32_t, system->n_atoms);
    Status status = list_rules(sites, system, groups, index_of, err);
    if (status == OK)
        status = find_kin(sites, system, index_of, err);
    free(index_of);
    sort_sites(sites);
    return status;
}

void sites_destroy(Sites *sites)
{
    free(sites->rules);
    free(sites->kin);
    free(sites->members);
}

void place_sites(const SiteRule *rules, int32_t n, const SiteMember *members, const Lattice *lattice,
                 Position *position, Vec3 *velocity)
{
    for (int32_t i = 0; i < n; i++) {
        const SiteRule *rule = &rules[i];
        const Position origin = position[rule->parents[0]];
        SiteMotion motion = {0};
        if (rule->form == FORM_MEAN) {
            for (const SiteMember *m = members + rule->first_member, *end = m + rule->n_parents; m < end; m++)
                add_to_mean(&motion, m->weight, nearest_separation(lattice, position[m->atom], origin),
                            velocity[m->atom]);
        } else {
            Position at[SITE_PARENTS];
            Vec3 r[SITE_PARENTS], v[SITE_PARENTS];
            for (int k = 0; k < SITE_PARENTS; k++) {
                at[k] = position[rule->parents[k]];
                v[k] = velocity[rule->parents[k]];
            }
            place_parents(lattice, at, r);
            motion = site_motion(rule, r, v);
        }
        position[rule->site] = site_position(lattice, origin, motion.place);
        velocity[rule->site] = motion.velocity;
    }
}

void sites_place_state(const Sites *sites, State *state)
{
    const Lattice lattice = lattice_of(state->globals.box);
    place_sites(sites->rules, sites->n, sites->members, &lattice, state->position, state->velocity);
}
