/* Two legs to every rank, this one included, arrive in order, and their way back runs beside them on another channel.
 */
#include "base/memory.h"
#include "mpi/route.h"
#include "tests/support/expect.h"

#include <stdlib.h>

typedef struct {
    int from, to, round;
} Letter;

enum { N_ROUNDS = 2 };

static int n_letters(int from, int to, int round)
{
    return (2 * from + to + round + 1) % 4;
}

/* What `rank` sends, or else gets, in the order of the route. */
static Letter *letters_of(int rank, int n_ranks, bool sent, size_t n)
{
    Letter *letters = NEW(Letter, n), *next = letters;
    for (int k = 0; k < N_ROUNDS * n_ranks; k++) {
        const Letter letter = {sent ? rank : k % n_ranks, sent ? k % n_ranks : rank, k / n_ranks};
        for (int copy = 0; copy < n_letters(letter.from, letter.to, letter.round); copy++)
            *next++ = letter;
    }
    return letters;
}

static void expect_same(const Letter *seen, const Letter *expected, size_t n)
{
    for (size_t k = 0; k < n; k++)
        EXPECT(seen[k].from == expected[k].from && seen[k].to == expected[k].to && seen[k].round == expected[k].round,
               "letter %zu is from %d to %d", k, seen[k].from, seen[k].to);
}

int main(int argc, char **argv)
{
    Ranks *ranks = ranks_start(&argc, &argv);
    const int rank = ranks_index(ranks), n_ranks = ranks_count(ranks);
    Route route = {0};
    int *n_sent = NEW(int, n_ranks);
    for (int round = 0; round < N_ROUNDS; round++) {
        for (int to = 0; to < n_ranks; to++)
            n_sent[to] = n_letters(rank, to, round);
        route_add_legs(&route, ranks, n_sent);
    }
    const Route back = route_reversed(&route);
    Letter *out = letters_of(rank, n_ranks, true, route.n_sent),
           *in = letters_of(rank, n_ranks, false, route.n_received);
    Letter *arrived = NEW(Letter, route.n_received), *returned = NEW(Letter, route.n_sent);
    for (int turn = rank; turn < rank + 2; turn++) { /* in an order that differs between neighbours */
        if (turn % 2)
            route_start(ranks, ATOM_CHANNEL, &route, out, arrived, sizeof(Letter));
        else
            route_start(ranks, MESH_CHANNEL, &back, in, returned, sizeof(Letter));
    }
    route_finish(ranks, ATOM_CHANNEL);
    route_finish(ranks, MESH_CHANNEL);
    expect_same(arrived, in, route.n_received);
    expect_same(returned, out, route.n_sent);
    EXPECT(ranks_on_my_node(ranks, n_ranks - 1) == (ranks_count_on_node(ranks) == n_ranks), "the last rank's node");
    free(n_sent);
    free(out);
    free(in);
    free(arrived);
    free(returned);
    route_destroy(&route);
    ranks_stop(ranks);
    return test_result();
}
