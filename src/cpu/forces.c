/* The CPU back end's way from positions to forces. */
#include "base/memory.h"
#include "cpu/engine.h"
#include "cpu/mesh_forces.h"
#include "cpu/perturbed_pairs.h"
#include "cpu/perturbed_terms.h"
#include "cpu/pull.h"
#include "model/step.h"

#include <float.h>

Status cpu_search(Engine *e, Error *err)
{
    const Setup *setup = e->setup;
    const Box box = e->globals.box;
    LocalAtoms *local = domain_atoms(e->domain);
    if (e->last_search != NEVER_SEARCHED) {
        atoms_to_local_order(&e->atoms, e->atoms.position, sizeof(Position), local->position);
        atoms_to_local_order(&e->atoms, e->atoms.velocity, sizeof(Vec3), local->velocity);
    }
    e->last_search = e->step;
    e->searched_box = box;
    TRY(domain_repartition(e->domain, box, err));
    atoms_sort(&e->atoms, setup, local, box);
    cpu_chains_link(e->chains, &e->atoms);
    cpu_sites_link(e->sites, &e->atoms);
    RESERVE(e->sent, e->sent_capacity, local->n_send);
    RESERVE(e->returned, e->returned_capacity, local->n_send);

    int64_t n_taken[N_TERM_KINDS];
    terms_select(&e->terms, &setup->bonded, &e->atoms, n_taken);
    TRY(domain_check_terms(e->domain, n_taken, err));
    TRY(cpu_perturbed_terms_link(e, err));
    cpu_pull_link(e);

    /* The search, unlike the forces, works with floats that are measured from the corner of the box. */
    const double radius_nm = setup->list.outer_nm + 4 * FLT_EPSILON * (box.ax + box.by + box.cz + setup->list.outer_nm);
    images_select(&e->images, setup, &e->atoms, box, radius_nm);
    pair_list_search(&e->list, e->kernels, setup->system, &e->atoms, &e->images, (float)radius_nm);
    cpu_perturbed_pairs_search(e);
    domain_note_work(e->domain, (double)pair_list_cost(&e->list));
    mesh_fit_brick(&e->mesh);
    force_buffers_fit(&e->buffers, &e->images);
    pair_list_claim(&e->list, &e->buffers);
    terms_claim(&e->terms, &e->buffers);
    cpu_end_stage(e, STAGE_SEARCH);
    return OK;
}

void cpu_exchange_positions(Engine *e)
{
    if (ranks_count(e->ranks) == 1)
        return;
    const LocalAtoms *local = domain_atoms(e->domain);
    for (int32_t k = 0; k < local->n_send; k++)
        e->sent[k] = e->atoms.position[e->atoms.slot_of_local[local->send[k]]];
    domain_exchange_positions(e->domain, e->sent, e->atoms.position + e->atoms.n_home);
    cpu_end_stage(e, STAGE_MESSAGES);
}

static void exchange_forces(Engine *e)
{
    if (ranks_count(e->ranks) == 1)
        return;
    const LocalAtoms *local = domain_atoms(e->domain);
    domain_exchange_forces(e->domain, e->atoms.force + e->atoms.n_home, e->returned);
    for (int32_t k = 0; k < local->n_send; k++) {
        Vec3 *force = &e->atoms.force[e->atoms.slot_of_local[local->send[k]]];
        *force = vec_add(*force, e->returned[k]);
    }
    cpu_end_stage(e, STAGE_MESSAGES);
}

static void move_images(Engine *e, const Scene *scene, bool prune)
{
    const int n = e->n_shares;
    const PairList *list = &e->list;
    FOR_SHARES(share, n, images_move(&e->images, &e->atoms, e->globals.box, share_of(e->atoms.n_paired, share, n)));
    cpu_end_stage(e, STAGE_IMAGES);
    if (!prune)
        return;
    FOR_SHARES(share, n, {
        for (int32_t k = list->share_start[share]; k < list->share_start[share + 1]; k++)
            e->kernels->prune(scene, &list->chunks[k]);
    });
    cpu_end_stage(e, STAGE_PRUNE);
}

/* The pairs and terms that have this weight. The first n_kept slots keep the forces that they have. */
static void add_forces_of_weight(Engine *e, const Scene *scene, ForcePass pass, float weight, int32_t n_kept)
{
    const int n = e->n_shares;
    const Params *params = e->setup->params;
    const PairList *list = &e->list;
    if (weight_of(params, pass.weights, SLOW_PAIRS) == weight) {
        FOR_SHARES(share, n, {
            for (int32_t k = list->share_start[share]; k < list->share_start[share + 1]; k++)
                e->kernels->add_pair_forces(scene, &list->chunks[k], e->buffers.of_share[share].force,
                                            pass.energy ? &e->sums[share] : NULL);
        });
        cpu_end_stage(e, STAGE_PAIRS);
    }

    FOR_SHARES(share, n, {
        for (TermKind kind = 0; kind < N_TERM_KINDS; kind++)
            if (weight_of(params, pass.weights, force_of_term(kind)) == weight)
                e->kernels->add_term_forces(scene, kind, &e->terms.of_kind[kind],
                                            share_of(e->terms.of_kind[kind].n, share, n),
                                            e->buffers.of_share[share].force, pass.energy ? &e->sums[share] : NULL);
    });
    cpu_end_stage(e, STAGE_BONDED);

    force_buffers_collect(&e->buffers, &e->images, weight, n_kept, &e->atoms);
    cpu_end_stage(e, STAGE_IMAGES);
}

static void add_perturbed_forces(Engine *e, ForcePass pass)
{
    cpu_perturbed_pairs_add(e, pass);
    cpu_perturbed_terms_add(e, pass);
}

Fault cpu_find_forces(Engine *e, ForcePass pass)
{
    const Scene scene = cpu_scene(e);
    const Params *params = e->setup->params;
    const ForceWeights weights = pass.weights;
    if (pass.prune || weight_of(params, weights, SLOW_PAIRS) != 0.0f)
        move_images(e, &scene, pass.prune);
    add_forces_of_weight(e, &scene, pass, weights.fast, 0);
    if (params->slow_forces & ~SLOW_MESH && weights.slow != 0.0f && weights.slow != weights.fast)
        add_forces_of_weight(e, &scene, pass, weights.slow, e->atoms.n);
    add_perturbed_forces(e, pass);
    exchange_forces(e);
    const float mesh_weight = e->setup->mesh.order > 0 ? weight_of(params, weights, SLOW_MESH) : 0.0f;
    const Fault meshed = mesh_weight != 0.0f ? cpu_mesh_add_forces(e, pass, mesh_weight) : NO_FAULT;
    const Fault pulled = cpu_pull_add(e, pass);
    cpu_sites_spread(e->sites, &scene, pass.energy ? e->sums : NULL);
    return meshed ? meshed : pulled;
}

void cpu_reweigh_forces(Engine *e, ForceWeights weights)
{
    const Scene scene = cpu_scene(e);
    const int slow_forces = e->setup->params->slow_forces;
    const ForcePass rest = {.weights = rest_of_weights(weights)};
    if (slow_forces & ~SLOW_MESH) {
        add_forces_of_weight(e, &scene, rest, rest.weights.slow, e->atoms.n_home);
        add_perturbed_forces(e, rest);
        exchange_forces(e);
    }
    cpu_pull_add(e, rest); /* the plain pass has met its faults */
    if (slow_forces & SLOW_MESH && e->setup->mesh.order > 0)
        cpu_mesh_gather_again(e, rest.weights.slow);
    cpu_sites_spread(e->sites, &scene, NULL);
}
