/* The processes of a run, over MPI. Its default error handler ends the job, so no call returns a failure. */
#include "mpi/ranks_inside.h"

#include <limits.h>
#include <math.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#ifdef OPEN_MPI
#include <mpi-ext.h>
#endif

/* MPI counts in int, so longer data go in pieces. */
#define PIECE ((size_t)1 << 30)

/* MPI_Init takes some tenths of a second in a lone process. It learns of other ranks only through the environment. */
static bool started_by_launcher(void)
{
    static const char *const signs[] = {
        "OMPI_COMM_WORLD_SIZE", /* Open MPI's mpirun */
        "PMIX_RANK",            /* any PMIx server: srun --mpi=pmix, prterun, jsrun */
        "PMI_RANK",             /* PMI-1 and PMI-2: Hydra's mpiexec, srun --mpi=pmi2, Flux */
        "PMI_PORT",             /* Hydra with -pmi-port */
        "SLURM_STEP_NUM_TASKS", /* any srun, but not the script of sbatch */
        "PALS_RANKID",          /* HPE's mpiexec */
    };
    for (size_t s = 0; s < COUNT(signs); s++)
        if (getenv(signs[s]))
            return true;
    return false;
}

static bool library_is_cuda_aware(void)
{
#if defined(MPIX_CUDA_AWARE_SUPPORT) || defined(MPIX_GPU_SUPPORT_CUDA) /* Open MPI, and MPICH from 4.0 */
    return MPIX_Query_cuda_support() == 1;
#else
    return false;
#endif
}

static void find_nodes(Ranks *ranks)
{
    MPI_Comm node;
    MPI_Comm_split_type(ranks->comm, MPI_COMM_TYPE_SHARED, ranks->index, MPI_INFO_NULL, &node);
    MPI_Comm_size(node, &ranks->count_on_node);
    MPI_Comm_rank(node, &ranks->index_on_node);
    int first = ranks->index;
    MPI_Bcast(&first, 1, MPI_INT, 0, node);
    MPI_Comm_free(&node);
    ranks->node = NEW(int, ranks->count);
    ranks_share(ranks, &first, sizeof first, ranks->node);
}

/* srun, for one, leaves the others waiting for a rank that has merely exited. */
static void abort_job(void)
{
    int is_finalized, is_main = 0;
    MPI_Finalized(&is_finalized);
    if (!is_finalized)
        MPI_Is_thread_main(&is_main);
    if (is_main)
        MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
}

Ranks *ranks_alone(void)
{
    Ranks *ranks = NEW(Ranks, 1);
    ranks->count = ranks->count_on_node = ranks->seat.count = 1;
    return ranks;
}

Ranks *ranks_apart(const Ranks *ranks)
{
    Ranks *apart = ranks_alone();
    apart->seat = ranks->seat;
    return apart;
}

static void join(Ranks *ranks, MPI_Comm comm)
{
    ranks->uses_mpi = true;
    ranks->comm = comm;
    MPI_Comm_size(comm, &ranks->count);
    MPI_Comm_rank(comm, &ranks->index);
    find_nodes(ranks);
}

Ranks *ranks_split(Ranks *ranks, int group)
{
    Ranks *part = ranks_apart(ranks);
    MPI_Comm comm;
    MPI_Comm_split(ranks->comm, group, ranks->index, &comm);
    join(part, comm);
    part->cuda_aware = ranks->cuda_aware;
    return part;
}

Ranks *ranks_start(int *argc, char ***argv)
{
    Ranks *ranks = ranks_alone();
    if (!started_by_launcher())
        return ranks;

    MPI_Init_thread(argc, argv, MPI_THREAD_SERIALIZED, &(int){0}); /* ranks_check_threads asks what was granted */
    at_quick_exit(abort_job);
    join(ranks, MPI_COMM_WORLD);
    ranks->seat = (Seat){ranks->index_on_node, ranks->count_on_node};
    ranks->cuda_aware = library_is_cuda_aware();
    MPI_Allreduce(MPI_IN_PLACE, &ranks->cuda_aware, 1, MPI_C_BOOL, MPI_LAND, ranks->comm);
    return ranks;
}

Status ranks_check_launch(const Ranks *ranks, Error *err)
{
    /* mpirun's come first, since in an allocation it starts its own helpers with srun. */
    static const char *const counts[] = {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"};
    for (size_t k = 0; k < COUNT(counts) && ranks->count == 1; k++) {
        const char *count = getenv(counts[k]);
        if (!count)
            continue;
        if (strtol(count, NULL, 10) <= 1)
            break;
        error_cause(err, NO_ORIGIN,
                    "the launcher started %s tasks, but MPI has not joined them, so each would run the whole "
                    "simulation and write the same files",
                    count);
        error_cure(
            err,
            "use `srun --mpi=pmix`, or the mpirun of the library that tarn was built with; for separate runs, unset %s",
            counts[k]);
        return BAD_INPUT;
    }
    return OK;
}

Status ranks_check_threads(const Ranks *ranks, Error *err)
{
    int granted = MPI_THREAD_SERIALIZED;
    if (has_others(ranks))
        MPI_Query_thread(&granted);
    if (granted >= MPI_THREAD_SERIALIZED)
        return OK;
    error_cause(err, NO_ORIGIN,
                "simulations that share a rank need MPI_THREAD_SERIALIZED, which this MPI does not grant");
    error_cure(err, "start at least as many ranks as simulations, or build tarn with an MPI that supports threads");
    return BAD_INPUT;
}

void ranks_stop(Ranks *ranks)
{
    if (!ranks)
        return;
    if (ranks->uses_mpi && ranks->comm == MPI_COMM_WORLD)
        MPI_Finalize();
    else if (ranks->uses_mpi)
        MPI_Comm_free(&ranks->comm);
    free(ranks->alarms.requests);
    for (Channel channel = 0; channel < N_CHANNELS; channel++)
        free(ranks->pending[channel].requests);
    free(ranks->node);
    free(ranks);
}

void ranks_library_version(char *text, size_t bytes)
{
    char version[MPI_MAX_LIBRARY_VERSION_STRING];
    int length;
    MPI_Get_library_version(version, &length); /* allowed without MPI_Init */
    snprintf(text, bytes, "%.*s", (int)strcspn(version, ",\n"), version);
    for (char *tab; (tab = strchr(text, '\t'));) /* MPICH has one before its number */
        *tab = ' ';
}

int ranks_count(const Ranks *ranks)
{
    return ranks->count;
}

int ranks_index(const Ranks *ranks)
{
    return ranks->index;
}

int ranks_count_on_node(const Ranks *ranks)
{
    return ranks->count_on_node;
}

Seat ranks_seat(const Ranks *ranks)
{
    return ranks->seat;
}

bool ranks_on_my_node(const Ranks *ranks, int other)
{
    return other == ranks->index ||
           (ranks->mirror ? ranks->mirror->in_node : ranks->node[other] == ranks->node[ranks->index]);
}

bool ranks_are_cuda_aware(const Ranks *ranks)
{
    return ranks->cuda_aware;
}

static int piece_at(size_t done, size_t n)
{
    return (int)MIN(n - done, PIECE);
}

void ranks_broadcast(Ranks *ranks, void *data, size_t bytes)
{
    for (size_t done = 0; has_others(ranks) && done < bytes; done += PIECE)
        MPI_Bcast((char *)data + done, piece_at(done, bytes), MPI_BYTE, 0, ranks->comm);
}

void ranks_sum_doubles(Ranks *ranks, double *values, size_t n)
{
    for (size_t done = 0; has_others(ranks) && done < n; done += PIECE)
        MPI_Allreduce(MPI_IN_PLACE, values + done, piece_at(done, n), MPI_DOUBLE, MPI_SUM, ranks->comm);
    if (!ranks->mirror)
        return;
    mirror_collective(ranks, n * sizeof *values);
    for (size_t k = 0; k < n; k++)
        values[k] *= ranks->count;
}

bool ranks_any(Ranks *ranks, bool here)
{
    double count = here;
    ranks_sum_doubles(ranks, &count, 1);
    return count > 0.0;
}

/* Sleeps add a few percent to the wait. */
bool ranks_any_patiently(Ranks *ranks, bool here)
{
    static const double BUSY_S = 2e-3, LONGEST_SLEEP_S = 0.02, SLEEP_PER_WAIT = 0.03;
    if (!has_others(ranks))
        return here;
    MPI_Request request;
    MPI_Iallreduce(MPI_IN_PLACE, &here, 1, MPI_C_BOOL, MPI_LOR, ranks->comm, &request);
    const double start_s = omp_get_wtime();
    for (int done = 0; MPI_Request_get_status(request, &done, MPI_STATUS_IGNORE) == MPI_SUCCESS && !done;) {
        const double waited_s = omp_get_wtime() - start_s;
        if (waited_s > BUSY_S)
            usleep((useconds_t)(1e6 * fmin(SLEEP_PER_WAIT * waited_s, LONGEST_SLEEP_S)));
    }
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    return here;
}

void ranks_share(Ranks *ranks, const void *mine, size_t bytes, void *all)
{
    if (has_others(ranks)) {
        MPI_Allgather(mine, (int)bytes, MPI_BYTE, all, (int)bytes, MPI_BYTE, ranks->comm);
        return;
    }
    mirror_collective(ranks, bytes);
    for (int r = 0; r < ranks->count; r++)
        memcpy((char *)all + (size_t)r * bytes, mine, bytes);
}

void ranks_swap(Ranks *ranks, const void *sent, size_t bytes, void *received)
{
    if (has_others(ranks)) {
        MPI_Alltoall(sent, (int)bytes, MPI_BYTE, received, (int)bytes, MPI_BYTE, ranks->comm);
        return;
    }
    mirror_collective(ranks, bytes);
    memcpy(received, sent, bytes * (size_t)ranks->count);
}

void ranks_post(Ranks *ranks, Channel channel, Messages messages)
{
    Pending *pending = &ranks->pending[channel];
    if (!ranks->uses_mpi || ranks->mirror) {
        if (messages.received != messages.sent)
            memcpy(messages.received, messages.sent, messages.sent_bytes);
        if (ranks->mirror)
            pending->arrival_s = mirror_send(ranks, messages.sent_bytes);
        return;
    }
    for (size_t done = 0; done < messages.received_bytes; done += PIECE)
        MPI_Irecv((char *)messages.received + done, piece_at(done, messages.received_bytes), MPI_BYTE, messages.peer,
                  (int)channel, ranks->comm, next_request(pending));
    for (size_t done = 0; done < messages.sent_bytes; done += PIECE)
        MPI_Isend((const char *)messages.sent + done, piece_at(done, messages.sent_bytes), MPI_BYTE, messages.peer,
                  (int)channel, ranks->comm, next_request(pending));
}

void ranks_wait(Ranks *ranks, Channel channel)
{
    Pending *pending = &ranks->pending[channel];
    if (pending->n > 0)
        MPI_Waitall((int)pending->n, pending->requests, MPI_STATUSES_IGNORE);
    if (ranks->mirror)
        mirror_wait_until(pending->arrival_s);
    pending->n = 0;
}

bool ranks_test(Ranks *ranks, Channel channel)
{
    Pending *pending = &ranks->pending[channel];
    int done = !ranks->mirror || omp_get_wtime() >= pending->arrival_s;
    if (pending->n > 0)
        MPI_Testall((int)pending->n, pending->requests, &done, MPI_STATUSES_IGNORE);
    pending->n = done ? 0 : pending->n;
    return done;
}

/* For a fault that rank 0 does not have, and that therefore lies in this rank's node or device. */
static void name_rank(const Ranks *ranks, Error *err)
{
    char host[HOST_NAME_MAX + 1] = "";
    gethostname(host, sizeof host - 1);
    const size_t used = strlen(err->cause);
    snprintf(err->cause + used, sizeof err->cause - used, " (on rank %d, at %s)", ranks->index, host);
}

Status ranks_agree(Ranks *ranks, Status status, Error *err)
{
    if (!has_others(ranks)) {
        mirror_collective(ranks, sizeof status);
        return status;
    }
    int first_failed = status == OK ? ranks->count : ranks->index;
    MPI_Allreduce(MPI_IN_PLACE, &first_failed, 1, MPI_INT, MPI_MIN, ranks->comm);
    if (first_failed == ranks->count)
        return OK;
    if (first_failed == ranks->index && first_failed > 0 && status != RUN_FAILED)
        name_rank(ranks, err);
    MPI_Bcast(&status, sizeof status, MPI_BYTE, first_failed, ranks->comm);
    MPI_Bcast(err, sizeof *err, MPI_BYTE, first_failed, ranks->comm);
    return status;
}

void ranks_abort(Ranks *ranks, Error *err)
{
    name_rank(ranks, err);
    print_message(stderr, "error", err);
    quick_exit(EXIT_FAILURE);
}
