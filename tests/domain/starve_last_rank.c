/* The last rank asks for more memory than there can be, while the others wait for it. */
#include "base/memory.h"
#include "mpi/ranks.h"

#include <stdint.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    Ranks *ranks = ranks_start(&argc, &argv);
    if (ranks_index(ranks) == ranks_count(ranks) - 1)
        free(NEW(char, SIZE_MAX / 4));
    ranks_agree(ranks, OK, &(Error){0});
    ranks_stop(ranks);
    return EXIT_SUCCESS;
}
