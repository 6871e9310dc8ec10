/* The processes of a run. With one rank, every call is free. */
#pragma once
#include "base/error.h"

#include <stddef.h>

typedef struct Ranks Ranks;

/* Once a process. MPI is called from this thread alone. */
Ranks *ranks_start(int *argc, char ***argv);
Ranks *ranks_alone(void); /* this process by itself, whatever others there are */
void ranks_stop(Ranks *ranks);
void ranks_library_version(char *text, size_t bytes);

int ranks_count(const Ranks *ranks);
int ranks_index(const Ranks *ranks);
int ranks_count_on_node(const Ranks *ranks);
int ranks_index_on_node(const Ranks *ranks);

void ranks_broadcast(Ranks *ranks, void *data, size_t bytes); /* from rank 0 */
/* In place. Every rank gets the same bits. */
void ranks_sum_doubles(Ranks *ranks, double *values, size_t n);
void ranks_sum_floats(Ranks *ranks, float *values, size_t n);

/* `all` gets the `bytes` of each rank in turn. */
void ranks_share(Ranks *ranks, const void *mine, size_t bytes, void *all);
/* received[r] is what rank r put into sent[this rank]. */
void ranks_swap_counts(Ranks *ranks, const int *sent, int *received);

/* Messages to and from other ranks, which arrive in the order in which they were posted. A buffer is in use until
 * ranks_wait has returned. */
void ranks_post_send(Ranks *ranks, int to, const void *data, size_t bytes);
void ranks_post_receive(Ranks *ranks, int from, void *data, size_t bytes);
void ranks_wait(Ranks *ranks);

/* If any rank failed, all get the status and error of the first that did. */
Status ranks_agree(Ranks *ranks, Status status, Error *err);
#define TRY_ALL(ranks, call, err) TRY(ranks_agree(ranks, call, err))
