/* An MPI that lets only the main thread call it is refused where simulations would share a rank. */
#include "mpi/ranks.h"
#include "tests/support/expect.h"

#include <mpi.h>
#include <string.h>

/* Through MPI's profiling interface, this takes the place of the library's. */
int MPI_Query_thread(int *provided)
{
    *provided = MPI_THREAD_FUNNELED;
    return MPI_SUCCESS;
}

int main(int argc, char **argv)
{
    Ranks *ranks = ranks_start(&argc, &argv), *alone = ranks_alone();
    Error err = {0};
    EXPECT(ranks_check_threads(alone, &err) == OK, "a lone rank makes no calls, but: %s", err.cause);
    EXPECT(ranks_check_threads(ranks, &err) == BAD_INPUT && strstr(err.cause, "MPI_THREAD_SERIALIZED"), "%s",
           err.cause);
    ranks_stop(alone);
    ranks_stop(ranks);
    return test_result();
}
