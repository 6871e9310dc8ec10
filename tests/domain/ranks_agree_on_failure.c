/* Every rank gets the status and the words of the first rank that failed. */
#include "mpi/ranks.h"
#include "tests/support/expect.h"

#include <string.h>

int main(int argc, char **argv)
{
    Ranks *ranks = ranks_start(&argc, &argv);
    const int rank = ranks_index(ranks);
    EXPECT(ranks_count(ranks) == 3 && ranks_count_on_node(ranks) == 3, "%d ranks", ranks_count(ranks));
    Error err = {0};
    EXPECT(ranks_agree(ranks, OK, &err) == OK, "no rank failed");

    const Status statuses[] = {OK, IO_FAILED, RUN_FAILED};
    error_cause(&err, (Origin){"md.mdp", rank}, "rank %d failed", rank);
    EXPECT(ranks_agree(ranks, statuses[rank % 3], &err) == IO_FAILED, "on rank %d", rank);
    EXPECT(strstr(err.cause, "rank 1 failed (on rank 1, at ") == err.cause && strcmp(err.place, "md.mdp:1") == 0,
           "%s: %s", err.place, err.cause);
    ranks_stop(ranks);
    return test_result();
}
