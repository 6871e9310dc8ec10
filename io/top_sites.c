/* What a molecule's virtual sites imply for the rest of it. */
#include "io/top_sites.h"
#include "base/memory.h"
#include "io/top_sizes.h"

#include <stdlib.h>

enum { MAX_SITE_LEVELS = 16 };

/* Of one atom. `line` is NULL unless it is a site. */
typedef struct {
    const Interaction *line;
    SiteKind kind;
} Construction;

typedef struct {
    Construction *of;
    Sizes rigid;
} Sites;

static Construction *constructions_of(const Molecule *molecule)
{
    Construction *of = NEW(Construction, molecule->n_atoms);
    for (int kind = KIND_SITE; kind < N_KINDS; kind++)
        for (size_t i = 0; i < molecule->lists[kind].n; i++) {
            const Interaction *line = &molecule->lists[kind].items[i];
            if (!of[line->atoms[0]].line)
                of[line->atoms[0]] = (Construction){line, (SiteKind)(kind - KIND_SITE)};
        }
    return of;
}

/* grompp judges a term as if the sites at a centre were not in it. */
static bool has_frame(Construction site)
{
    return site.line && site.kind != SITE_N;
}

static bool keeps_its_distance(Construction site)
{
    return site.kind == SITE_3FD || site.kind == SITE_3FAD || site.kind == SITE_4FD || site.kind == SITE_4FDN;
}

/* Among the site's parents, or ABSENT. */
static int place_in(Construction site, int32_t atom)
{
    for (int p = 0; site.line && p < count_parents(site.kind); p++)
        if (site.line->atoms[1 + p] == atom)
            return p;
    return ABSENT;
}

static bool is_rigid(const Sites *sites, Construction frame)
{
    const int n = frame.line ? count_parents(frame.kind) : 0;
    for (int p = 0; p < n; p++)
        if (isnan(size_of_bond(&sites->rigid, frame.line->atoms[1 + p], frame.line->atoms[1 + (p + 1) % n])))
            return false;
    return true;
}

/* How the atoms of a term relate to the frame, that is the parents, of its first site. */
typedef struct {
    Construction frame;
    bool is_within;      /* each atom is a parent, or a site of the same parents, or one with another number of them */
    bool mixes_sizes;    /* there is such a site with another number */
    bool only_first_two; /* of the parents */
    bool all_at_distance, all_at_angle;
} Relation;

static Relation relation_of(const Sites *sites, const int32_t *atoms, int n_atoms)
{
    Relation r = {.is_within = true, .only_first_two = true, .all_at_distance = true, .all_at_angle = true};
    for (int k = 0; k < n_atoms && !r.frame.line; k++)
        if (has_frame(sites->of[atoms[k]]))
            r.frame = sites->of[atoms[k]];
    for (int k = 0; k < n_atoms; k++) {
        const Construction site = sites->of[atoms[k]];
        if (!site.line) {
            r.is_within &= place_in(r.frame, atoms[k]) != ABSENT;
            r.only_first_two &= place_in(r.frame, atoms[k]) < 2;
        } else if (has_frame(site)) {
            const bool is_alike = count_parents(site.kind) == count_parents(r.frame.kind);
            for (int p = 0; is_alike && p < count_parents(site.kind); p++)
                r.is_within &= place_in(r.frame, site.line->atoms[1 + p]) != ABSENT;
            r.mixes_sizes |= !is_alike;
            r.all_at_distance &= keeps_its_distance(site);
            r.all_at_angle &= site.kind == SITE_3FAD;
        }
    }
    return r;
}

static bool is_constant_distance(const Sites *sites, const int32_t *atoms, bool is_constraint)
{
    for (int k = 0; k < 2; k++) {
        const Construction site = sites->of[atoms[k]];
        const bool is_to_first_parent = !sites->of[atoms[1 - k]].line && place_in(site, atoms[1 - k]) == 0;
        if (is_to_first_parent && (keeps_its_distance(site) || (is_constraint && site.kind == SITE_3OUT)))
            return true;
    }
    const Relation r = relation_of(sites, atoms, 2);
    return r.frame.line && r.is_within && !r.mixes_sizes &&
           ((r.all_at_distance && r.only_first_two) || is_rigid(sites, r.frame));
}

static bool is_constant(const Sites *sites, int kind, const int32_t *atoms)
{
    const int arity = kind_arity(kind);
    if (arity == 2)
        return is_constant_distance(sites, atoms, kind >= N_TERM_KINDS);
    const Relation r = relation_of(sites, atoms, arity);
    if (arity == 4)
        return r.frame.line && r.is_within;
    return r.is_within && !r.mixes_sizes && ((r.all_at_angle && r.only_first_two) || is_rigid(sites, r.frame));
}

static void remove_from(Molecule *molecule, const Sites *sites, int kind, Remarks *remarks)
{
    Interactions *list = &molecule->lists[kind];
    size_t n_kept = 0;
    for (size_t i = 0; i < list->n; i++) {
        const Interaction term = list->items[i];
        if (!is_constant(sites, kind, term.atoms)) {
            list->items[n_kept++] = term;
            continue;
        }
        if (is_chemical_bond(kind))
            interactions_add(&molecule->lists[KIND_CONNECTION], term);
        bool has_centre = false;
        for (int k = 0; k < kind_arity(kind); k++)
            has_centre |= sites->of[term.atoms[k]].kind == SITE_N;
        if (has_centre)
            error_cause(remarks_add(remarks, NOTE), term.origin,
                        "this term is dropped as in grompp, although its site of [ virtual_sitesn ] may let it vary");
    }
    list->n = n_kept;
}

void remove_constant_terms(Molecule *molecule, Remarks *remarks)
{
    static const int others[] = {TERM_PROPER, TERM_IMPROPER, KIND_CONSTRAINT, KIND_DISTANCE_CONSTRAINT};
    Sites sites = {constructions_of(molecule), rigid_pairs(molecule, false)};
    for (size_t k = 0; k < COUNT(SIZED_BONDS); k++)
        remove_from(molecule, &sites, SIZED_BONDS[k], remarks);
    for (size_t k = 0; k < COUNT(SIZED_ANGLES); k++)
        remove_from(molecule, &sites, SIZED_ANGLES[k], remarks);
    for (size_t k = 0; k < COUNT(others); k++)
        remove_from(molecule, &sites, others[k], remarks);
    free(sites.of);
    sizes_destroy(&sites.rigid);
}

static Status check_built_once(const Molecule *molecule, const Construction *of, Error *err)
{
    for (int kind = KIND_SITE; kind < N_KINDS; kind++)
        for (size_t i = 0; i < molecule->lists[kind].n; i++) {
            const Interaction *line = &molecule->lists[kind].items[i], *first = of[line->atoms[0]].line;
            const bool goes_on = kind == KIND_SITE + SITE_N && i > 0 && line[-1].atoms[0] == line->atoms[0] &&
                                 line[-1].origin.line == line->origin.line;
            if (line == first || goes_on)
                continue;
            error_cause(err, line->origin, "virtual site %d of %s is constructed twice", line->atoms[0] + 1,
                        molecule->name);
            error_cure(err, "keep one of its lines");
            return BAD_INPUT;
        }
    return OK;
}

/* Returns a site whose level rose past the limit, or NULL; `*rose` tells whether any did at all. */
static const Interaction *raise_levels(const Molecule *molecule, int *levels, bool *rose)
{
    *rose = false;
    for (int kind = KIND_SITE; kind < N_KINDS; kind++)
        for (size_t i = 0; i < molecule->lists[kind].n; i++) {
            const Interaction *line = &molecule->lists[kind].items[i];
            int *level = &levels[line->atoms[0]];
            for (int k = 1; k < kind_arity(kind); k++) {
                *rose |= *level <= levels[line->atoms[k]];
                *level = MAX(*level, levels[line->atoms[k]] + 1);
            }
            if (*level > MAX_SITE_LEVELS)
                return line;
        }
    return NULL;
}

static Status check_levels(const Molecule *molecule, Error *err)
{
    int *levels = NEW(int, molecule->n_atoms);
    const Interaction *too_deep = NULL;
    for (bool rose = true; rose && !too_deep;)
        too_deep = raise_levels(molecule, levels, &rose);
    free(levels);
    if (!too_deep)
        return OK;
    error_cause(err, too_deep->origin,
                "virtual site %d of %s rests on a circle of sites, or on more than %d levels of them",
                too_deep->atoms[0] + 1, molecule->name, MAX_SITE_LEVELS);
    error_cure(err, "build it from atoms, or from sites that are built from atoms");
    return BAD_INPUT;
}

static Status check_no_site_is_constrained(const Molecule *molecule, const Construction *of, Error *err)
{
    for (size_t k = 0; k < COUNT(CONSTRAINT_KINDS); k++)
        for (size_t i = 0; i < molecule->lists[CONSTRAINT_KINDS[k]].n; i++) {
            const Interaction *constraint = &molecule->lists[CONSTRAINT_KINDS[k]].items[i];
            for (int a = 0; a < kind_arity(CONSTRAINT_KINDS[k]); a++)
                if (of[constraint->atoms[a]].line) {
                    error_cause(err, constraint->origin, "atom %d of %s is a virtual site, which cannot be constrained",
                                constraint->atoms[a] + 1, molecule->name);
                    error_cure(err, "remove this line (a bond of function 5 keeps its exclusions), or let the mdp's "
                                    "`constraints` leave it alone");
                    return BAD_INPUT;
                }
        }
    return OK;
}

static Status check_masses(const Molecule *molecule, const Construction *of, Error *err)
{
    for (size_t i = 0; i < molecule->n_atoms; i++) {
        const Atom *atom = &molecule->atoms[i];
        const char *name = molecule_atom_name(molecule, (int32_t)i);
        const bool is_site = of[i].line != NULL;
        if (!is_site && atom->particle == PARTICLE_SITE) {
            error_cause(err, atom->origin, "atom %zu (%s) of %s has the type of a virtual site, but no construction",
                        i + 1, name, molecule->name);
            error_cure(err, "construct it in a section of virtual sites, or give it a type with the particle letter A");
            return BAD_INPUT;
        }
        for (int in_b = 0; in_b < 2; in_b++) {
            const double mass_u = in_b ? atom->mass_b_u : atom->mass_u;
            if (is_site ? mass_u == 0 : mass_u > 0)
                continue;
            error_cause(err, atom->origin, "%s %zu (%s) of %s has a mass of %g%s", is_site ? "virtual site" : "atom",
                        i + 1, name, molecule->name, mass_u, in_b ? " in state B" : "");
            error_cure(err, "give it %s in the %s column", is_site ? "the mass 0" : "a positive mass",
                       in_b ? "eleventh" : "eighth");
            return BAD_INPUT;
        }
    }
    return OK;
}

static Status check_constructions(const Molecule *molecule, const Construction *of, Error *err)
{
    TRY(check_built_once(molecule, of, err));
    TRY(check_levels(molecule, err));
    TRY(check_no_site_is_constrained(molecule, of, err));
    return check_masses(molecule, of, err);
}

Status check_sites(const Molecule *molecule, Error *err)
{
    Construction *of = constructions_of(molecule);
    const Status status = check_constructions(molecule, of, err);
    free(of);
    return status;
}
