#include "model/chain_start.h"

#include "base/memory.h"
#include "model/atom_name.h"
#include "model/chain_team.h"

#include <stdlib.h>

enum { MOST_TRIES = 60, MOST_HALVINGS = 12 };

/* The trial step moves an atom by up to this share of the shortest bond, as heat does in a short time step. */
#define TRIAL_MOVE 0.01f

static const Team alone = {.size = 1};

static const char redundant_cure[] = "if angles are constrained, the constraints may be redundant, as in flat or "
                                     "four-bonded groups: use constraints = all-bonds or h-bonds";

typedef struct {
    const Setup *setup;
    State *state;
    Lattice lattice;
    Chain chain;
    const int32_t *ids;
} Start;

static void post_places(const Start *start)
{
    FOR_OWN (a, start->chain.own_atoms)
        start->chain.places[a] = (PostedPlace){start->state->position[start->ids[a]], true};
}

/* Takes the posted places `share` of the way to the lengths of the bonds. `nearer` is room for these. */
static bool approach_lengths(const Start *start, float share, ChainBond *nearer)
{
    Chain chain = start->chain;
    chain_orient(&alone, &chain, &start->lattice);
    FOR_OWN (b, chain.own_bonds) {
        const float now_nm = sqrtf(vec_dot(chain.bond_work[b].old, chain.bond_work[b].old));
        nearer[b] = chain.bonds[b];
        nearer[b].length_nm += (1.0f - share) * (now_nm - nearer[b].length_nm);
    }
    chain.bonds = nearer;
    FOR_OWN (a, chain.own_atoms)
        chain.atom_work[a].moved = vec3(0.0f, 0.0f, 0.0f);
    if (!chain_constrain(&alone, &chain))
        return false;
    FOR_OWN (a, chain.own_atoms)
        chain.places[a].position = position_moved(&start->lattice, chain.places[a].position, chain.atom_work[a].shift);
    return true;
}

/* A structure that is far from its constraints, as a builder may leave it, gets there in stages. */
static bool reach_lengths(const Start *start)
{
    ChainBond *nearer = NEW(ChainBond, start->chain.own_bonds.end);
    bool reached = false;
    for (int n_tries = 0, halvings = 0; !reached && n_tries < MOST_TRIES && halvings <= MOST_HALVINGS; n_tries++) {
        const bool met = approach_lengths(start, ldexpf(1.0f, -halvings), nearer);
        reached = met && halvings == 0;
        halvings += met ? -1 : 2;
    }
    free(nearer);
    return reached;
}

/* Redundant constraints may hold in a structure, and yet after no step from it. */
static bool can_step(const Start *start)
{
    const Chain *chain = &start->chain;
    float shortest_nm = INFINITY;
    FOR_OWN (b, chain->own_bonds)
        shortest_nm = fminf(shortest_nm, chain->bonds[b].length_nm);
    FOR_OWN (a, chain->own_atoms) {
        const float phase = (float)(a % 1000 + 1), reach_nm = chain->atoms[a].inverse_mass > 0.0f ? shortest_nm : 0.0f;
        const Vec3 any = vec3(sinf(2.0f * phase), sinf(3.7f * phase), sinf(5.1f * phase));
        chain->atom_work[a].moved = vec_scale(TRIAL_MOVE * reach_nm / sqrtf(3.0f), any);
    }
    return chain_constrain(&alone, chain);
}

/* The velocities become those that lead here from positions which also meet the constraints. */
static bool constrain_velocities(const Start *start)
{
    const Chain *chain = &start->chain;
    const float back_ps = -(float)start->setup->params->dt_ps;
    Vec3 *velocity = start->state->velocity;
    FOR_OWN (a, chain->own_atoms)
        chain->atom_work[a].moved = vec_scale(back_ps, velocity[start->ids[a]]);
    if (!chain_constrain(&alone, chain))
        return false;
    FOR_OWN (a, chain->own_atoms)
        velocity[start->ids[a]] = vec_add_scaled(velocity[start->ids[a]], 1.0f / back_ps, chain->atom_work[a].shift);
    return true;
}

/* Of a bond without a direction, or else of the one that pulled hardest when the solver gave up. */
static int32_t worst_atom(const Start *start)
{
    const Chain *chain = &start->chain;
    int32_t worst = 0;
    FOR_OWN (b, chain->own_bonds) {
        const Vec3 old = chain->bond_work[b].old;
        if (chain->bond_work[b].weight > 0.0f && vec_dot(old, old) == 0.0f)
            return start->ids[chain->bonds[b].atoms[0]];
        if (fabsf(chain->bond_work[b].multiplier) > fabsf(chain->bond_work[worst].multiplier))
            worst = b;
    }
    return start->ids[chain->bonds[worst].atoms[0]];
}

static Status refuse(const Start *start, const char *what, const char *cure, const char *other_cure, Error *err)
{
    error_cause(err, NO_ORIGIN, "the constraints around %s %s", atom_name(start->setup->system, worst_atom(start)).text,
                what);
    error_cure(err, "%s; %s", cure, other_cure);
    return BAD_INPUT;
}

static Status ready_positions(const Start *start, Error *err)
{
    post_places(start);
    if (!reach_lengths(start))
        return refuse(start, "cannot be met from the starting positions",
                      "check that the structure lists the atoms in the topology's order, and that none coincide",
                      redundant_cure, err);
    chain_orient(&alone, &start->chain, &start->lattice);
    if (!can_step(start))
        return refuse(start, "are redundant, or so nearly that no step can meet them",
                      "build straight or flat rigid groups from virtual sites", redundant_cure, err);
    if (start->setup->params->continuation)
        return OK;
    FOR_OWN (a, start->chain.own_atoms)
        start->state->position[start->ids[a]] = start->chain.places[a].position;
    return OK;
}

static Status ready_velocities(const Start *start, Error *err)
{
    post_places(start);
    chain_orient(&alone, &start->chain, &start->lattice);
    if (!constrain_velocities(start))
        return refuse(start, "cannot be met with starting velocities so high", "shorten dt",
                      "or draw new velocities with gen-vel = yes at a lower gen-temp", err);
    return OK;
}

static Status ready_each(const Setup *setup, State *state, Status (*ready)(const Start *, Error *), Error *err)
{
    const Chains *chains = &setup->chains;
    Chain room = chain_room_create(chains);
    Start start = {.setup = setup, .state = state, .lattice = lattice_of(state->globals.box)};
    Status status = OK;
    for (int32_t c = 0; c < chains->n && status == OK; c++) {
        start.chain = chain_in_room(&alone, chains, chains->spans[c], &room);
        start.ids = chains->ids + chains->spans[c].first_atom;
        status = ready(&start, err);
    }
    chain_room_destroy(&room);
    return status;
}

Status chains_constrain_positions(const Setup *setup, State *state, Error *err)
{
    return ready_each(setup, state, ready_positions, err);
}

Status chains_constrain_velocities(const Setup *setup, State *state, Error *err)
{
    return ready_each(setup, state, ready_velocities, err);
}
