/* Places the virtual sites, and spreads their forces. */
#include "cpu/sites.h"

#include "base/memory.h"
#include "physics/site.h"

#include <stdlib.h>

/* The sites at home, with slots for their atoms. No two shares have a parent in common. */
struct CpuSites {
    const Sites *plan;
    SiteRule *rules;
    SiteMember *members;
    int32_t *leader;
    int n_shares;
    int32_t *share_start;
};

CpuSites *cpu_sites_create(const Setup *setup, int n_shares)
{
    const Sites *plan = &setup->sites;
    if (plan->n == 0)
        return NULL;
    CpuSites *sites = NEW(CpuSites, 1);
    *sites = (CpuSites){.plan = plan,
                        .rules = NEW(SiteRule, plan->n),
                        .members = NEW(SiteMember, plan->n_members),
                        .leader = NEW(int32_t, plan->n),
                        .n_shares = n_shares,
                        .share_start = NEW(int32_t, n_shares + 1)};
    return sites;
}

void cpu_sites_destroy(CpuSites *sites)
{
    if (!sites)
        return;
    free(sites->rules);
    free(sites->members);
    free(sites->leader);
    free(sites->share_start);
    free(sites);
}

void cpu_sites_link(CpuSites *sites, const Atoms *atoms)
{
    if (!sites)
        return;
    const Sites *plan = sites->plan;
    int32_t n = 0;
    for (int32_t i = 0; i < plan->n; i++) {
        SiteRule rule = plan->rules[i];
        rule.site = home_slot(atoms, rule.site);
        if (rule.site == ABSENT)
            continue;
        for (int k = 0; k < SITE_PARENTS; k++)
            rule.parents[k] = atoms->slot_of_id[rule.parents[k]];
        for (int32_t m = rule.first_member; rule.form == FORM_MEAN && m < rule.first_member + rule.n_parents; m++)
            sites->members[m] = (SiteMember){atoms->slot_of_id[plan->members[m].atom], plan->members[m].weight};
        sites->leader[n] = plan->kin[i].leader;
        sites->rules[n++] = rule;
    }
    for (int share = 0; share < sites->n_shares; share++) {
        int32_t end = MAX(share_of(n, share, sites->n_shares).end, sites->share_start[share]);
        while (end > 0 && end < n && sites->leader[end] == sites->leader[end - 1])
            end++;
        sites->share_start[share + 1] = end;
    }
}

static void spread_one(const SiteRule *rule, const SiteMember *members, const Scene *scene, Sums *sums)
{
    Vec3 *force = scene->atoms->force;
    const Vec3 on_site = force[rule->site];
    force[rule->site] = vec3(0.0f, 0.0f, 0.0f);
    if (rule->form == FORM_MEAN) {
        for (const SiteMember *m = members + rule->first_member, *end = m + rule->n_parents; m < end; m++)
            force[m->atom] = vec_add_scaled(force[m->atom], m->weight, on_site);
        return;
    }
    Position at[SITE_PARENTS];
    Vec3 r[SITE_PARENTS], f[SITE_PARENTS];
    float moment[N_TENSOR] = {0};
    for (int k = 0; k < SITE_PARENTS; k++)
        at[k] = scene->atoms->position[rule->parents[k]];
    place_parents(&scene->lattice, at, r);
    spread_site(rule, r, on_site, f, moment);
    for (int k = 0; k < rule->n_parents; k++)
        force[rule->parents[k]] = vec_add(force[rule->parents[k]], f[k]);
    for (int c = 0; sums && c < N_TENSOR; c++)
        sums->virial[c] -= 0.5 * moment[c];
}

void cpu_sites_spread(CpuSites *sites, const Scene *scene, Sums *sums)
{
    if (!sites)
        return;
    FOR_SHARES(share, sites->n_shares, {
        for (int32_t i = sites->share_start[share + 1] - 1; i >= sites->share_start[share]; i--)
            spread_one(&sites->rules[i], sites->members, scene, sums ? &sums[share] : NULL);
    });
}

void cpu_sites_place(CpuSites *sites, Atoms *atoms, Box box)
{
    if (!sites)
        return;
    const Lattice lattice = lattice_of(box);
    FOR_SHARES(share, sites->n_shares, {
        const int32_t first = sites->share_start[share];
        place_sites(sites->rules + first, sites->share_start[share + 1] - first, sites->members, &lattice,
                    atoms->position, atoms->velocity);
    });
}
