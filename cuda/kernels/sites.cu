/* Placing the virtual sites and spreading their forces. */
#include "physics/site.h"
#include "sites.h"
#include "sums.cuh"

static __global__ void link_sites(const __grid_constant__ SiteLinkArgs a)
{
    const size_t i = thread_index();
    if (i < (size_t)a.n_members)
        a.members[i] = {a.slot_of_id[a.members_by_id[i].atom], a.members_by_id[i].weight};
    if (i >= (size_t)a.n_rules)
        return;
    SiteRule rule = load_wide(a.rules_by_id + i);
    rule.site = home_slot(a.slot_of_id, a.n_home, rule.site);
    UNROLL
    for (int k = 0; k < SITE_PARENTS; k++)
        rule.parents[k] = a.slot_of_id[rule.parents[k]];
    a.rules[i] = rule;
}

/* Calls visit(the lane's rule) for each round of the warp's bundle in which the lane has one. */
template <bool BACKWARDS, class Visit> DEVICE void for_each_round(const SiteArgs &a, Visit visit)
{
    const int bundle = thread_index() / WARP_SIZE;
    if (bundle >= a.n_bundles)
        return;
    const SiteRule *own = a.rules + lane_index();
    SiteRule rule = load_wide(own + (size_t)bundle * WARP_SIZE);
    const int first_later = __ldg(a.later_rounds + bundle), n_later = __ldg(a.later_rounds + bundle + 1) - first_later;
    for (int turn = 0; turn <= n_later; turn++) {
        const int round = BACKWARDS ? n_later - turn : turn;
        if (turn > 0 || round > 0)
            rule = load_wide(own + (size_t)(round > 0 ? first_later + round - 1 : bundle) * WARP_SIZE);
        if (rule.site >= 0)
            visit(rule);
        __syncwarp();
    }
}

/* Calls visit(SITE_PARENTS members) for the lane's share of a mean, filled up with members of no weight. The next are
 * loaded meanwhile, so that each call waits for memory once. */
template <class Visit> DEVICE void for_members(const SiteArgs &a, const SiteRule &rule, Visit visit)
{
    const int stride = takes_whole_warp(&rule) ? WARP_SIZE : 1;
    SiteMember next[SITE_PARENTS];
    const auto load = [&](int first) {
        UNROLL
        for (int k = 0; k < SITE_PARENTS; k++) {
            const int member = first + k * stride;
            next[k] = member < rule.n_parents ? a.members[rule.first_member + member] : SiteMember{rule.parents[0], 0};
        }
    };
    int first = lane_index() % stride;
    for (load(first); first < rule.n_parents;) {
        SiteMember members[SITE_PARENTS];
        memcpy(members, next, sizeof members);
        first += SITE_PARENTS * stride;
        load(first);
        visit(members);
    }
}

/* Read past the L1 cache, since an earlier round may have added to it. */
template <bool EXACT> DEVICE Vec3 take_force(const SiteArgs &a, int slot, bool whole_warp)
{
    const float4 plain = __ldcg((const float4 *)(a.slots.force + slot));
    Vec3 force = vec3(plain.x, plain.y, plain.z);
    if (EXACT)
        force = vec_add(force, read_tiers(a.tiers, slot, N_FORCE_TIERS));
    if (whole_warp)
        __syncwarp();
    if (!whole_warp || lane_index() == 0) {
        a.slots.force[slot] = {};
        clear_tiers(a.tiers, slot, EXACT ? N_FORCE_TIERS : 0);
    }
    return force;
}

template <bool VIRIAL, bool EXACT>
static __global__ void __launch_bounds__(BLOCK_THREADS) spread_sites(const __grid_constant__ SiteArgs a)
{
    const Lattice lattice = a.geometry->lattice;
    float moment[N_TENSOR] = {};
    for_each_round<true>(a, [&](const SiteRule &rule) {
        Position at[SITE_PARENTS];
        UNROLL
        for (int k = 0; k < SITE_PARENTS; k++)
            at[k] = load_wide(a.slots.site + rule.parents[k]).position;
        const Vec3 on_site = take_force<EXACT>(a, rule.site, takes_whole_warp(&rule));
        if (rule.form == FORM_MEAN)
            return for_members(a, rule, [&](const SiteMember *members) {
                UNROLL
                for (int k = 0; k < SITE_PARENTS; k++)
                    if (members[k].weight != 0.0f)
                        add_force<EXACT>(a.slots.force, a.tiers, members[k].atom,
                                         vec_scale(members[k].weight, on_site));
            });
        Vec3 r[SITE_PARENTS], f[SITE_PARENTS];
        place_parents(&lattice, at, r);
        spread_site(&rule, r, on_site, f, moment);
        UNROLL
        for (int k = 0; k < SITE_PARENTS; k++)
            if (k < rule.n_parents)
                add_force<EXACT>(a.slots.force, a.tiers, rule.parents[k], f[k]);
    });
    if (VIRIAL)
        add_to_sums<N_TENSOR>(a.sums, FIELD(virial), moment, -0.5);
}

DEVICE Vec3 sum_over_warp(Vec3 v)
{
    UNROLL
    for (int distance = WARP_SIZE / 2; distance > 0; distance /= 2)
        v = vec_add(v, from_lane(v, lane_index() ^ distance));
    return v;
}

static __global__ void __launch_bounds__(BLOCK_THREADS) build_sites(const __grid_constant__ SiteArgs a)
{
    const Lattice lattice = a.geometry->lattice;
    for_each_round<false>(a, [&](const SiteRule &rule) {
        Position at[SITE_PARENTS];
        Vec3 r[SITE_PARENTS], v[SITE_PARENTS];
        const auto load = [&](int k, int slot) {
            at[k] = a.slots.site[slot].position;
            v[k] = a.slots.motion[slot].velocity;
        };
        UNROLL
        for (int k = 0; k < SITE_PARENTS; k++)
            load(k, rule.parents[k]);
        const Position origin = at[0];
        SiteMotion motion = {};
        if (rule.form == FORM_MEAN) {
            for_members(a, rule, [&](const SiteMember *members) {
                UNROLL
                for (int k = 0; k < SITE_PARENTS; k++)
                    load(k, members[k].atom);
                UNROLL
                for (int k = 0; k < SITE_PARENTS; k++)
                    add_to_mean(&motion, members[k].weight, nearest_separation(&lattice, at[k], origin), v[k]);
            });
        } else {
            place_parents(&lattice, at, r);
            motion = site_motion(&rule, r, v);
        }
        if (takes_whole_warp(&rule)) {
            motion = {sum_over_warp(motion.place), sum_over_warp(motion.velocity)};
            if (lane_index() > 0)
                return;
        }
        a.slots.site[rule.site].position = site_position(&lattice, origin, motion.place);
        a.slots.motion[rule.site].velocity = motion.velocity;
    });
}

EXPORTED const Kernel link_sites_kernel = KERNEL("link sites", SiteLinkArgs, link_sites);
#define SPREADS(exact)                                                  \
    {                                                                   \
        KERNEL("spread sites", SiteArgs, spread_sites<false, exact>),   \
            KERNEL("spread sites", SiteArgs, spread_sites<true, exact>) \
    }
EXPORTED const Kernel spread_sites_kernels[2][2] = {SPREADS(false), SPREADS(true)};
EXPORTED const Kernel place_sites_kernel = KERNEL("place sites", SiteArgs, build_sites);
