/* The processes of a run. With one rank, every call is free. */
#pragma once
#include "base/error.h"
#include "mpi/links.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct Ranks Ranks;

/* Once a process. MPI is called by one thread at a time. */
Ranks *ranks_start(int *argc, char ***argv);
Ranks *ranks_alone(void);                    /* this process by itself, whatever others there are */
Ranks *ranks_apart(const Ranks *ranks);      /* the same, but it keeps its seat */
Ranks *ranks_split(Ranks *ranks, int group); /* those that name the same group, in their order; collective */
/* From now on a lone process is rank 0 of N_MIRRORED (physics/mirror.h), and gets from each what it sends there, as
 * late as the link would bring it. Whoever reads a place or an id in a message must take its image. */
void ranks_mirror(Ranks *ranks, const Link *link);
const Link *ranks_mirror_link(const Ranks *ranks); /* NULL for real ranks */
/* Fails if the launcher started several processes, each of which MPI takes for the only one. */
Status ranks_check_launch(const Ranks *ranks, Error *err);
/* Fails unless any thread may call MPI in its turn. Not collective. */
Status ranks_check_threads(const Ranks *ranks, Error *err);
void ranks_stop(Ranks *ranks);
void ranks_library_version(char *text, size_t bytes);

int ranks_count(const Ranks *ranks);
int ranks_index(const Ranks *ranks);
int ranks_count_on_node(const Ranks *ranks);
/* This process among all on its node, also those of other simulations. They take the node's GPUs in this order. */
typedef struct {
    int index, count;
} Seat;
Seat ranks_seat(const Ranks *ranks);
bool ranks_on_my_node(const Ranks *ranks, int other);
bool ranks_are_cuda_aware(const Ranks *ranks); /* the library says so on every rank: messages may use device memory */

void ranks_broadcast(Ranks *ranks, void *data, size_t bytes); /* from rank 0 */
/* In place. Every rank gets the same bits. */
void ranks_sum_doubles(Ranks *ranks, double *values, size_t n);
bool ranks_any(Ranks *ranks, bool here);
bool ranks_any_patiently(Ranks *ranks, bool here); /* a long wait leaves the core to others */

/* Not collective. Tells all others of a level above the highest so far, and returns the highest that is known here. */
enum { N_ALARM_LEVELS = 8 };
int ranks_alarm(Ranks *ranks, int level);
void ranks_settle_alarms(Ranks *ranks); /* collective, after the last of them */

/* `all` gets the `bytes` of each rank in turn. */
void ranks_share(Ranks *ranks, const void *mine, size_t bytes, void *all);
/* Record r of `received` is what rank r put into `sent` as the record of this rank. A record has `bytes`. */
void ranks_swap(Ranks *ranks, const void *sent, size_t bytes, void *received);

/* Exchanges on different channels are independent of each other. */
typedef enum { ATOM_CHANNEL, MESH_CHANNEL, N_CHANNELS } Channel;

typedef struct {
    int peer; /* may be this rank */
    const void *sent;
    void *received;
    size_t sent_bytes, received_bytes;
} Messages;

/* For route.h. Messages arrive in the order in which they were posted. */
void ranks_post(Ranks *ranks, Channel channel, Messages messages);
void ranks_wait(Ranks *ranks, Channel channel);
bool ranks_test(Ranks *ranks, Channel channel); /* true if it has done what ranks_wait does */

/* If any rank failed, all get the status and error of the first that did. */
Status ranks_agree(Ranks *ranks, Status status, Error *err);
#define TRY_ALL(ranks, call, err) TRY(ranks_agree(ranks, call, err))

/* For a fault after which the other ranks could never reach ranks_agree: prints it, and ends them all. */
_Noreturn void ranks_abort(Ranks *ranks, Error *err);
