/* Chooses the back end of a test. It is compiled once for the real CUDA and once for the emulator. */
#include "tests/support/expect.h"
#include "tests/support/probe.h"

#include <stdlib.h>
#include <string.h>

static Status find_backend(const Backend **backend, const char *name, Error *why_not)
{
    *backend = &cpu_backend;
    return strcmp(name, "cpu") == 0 ? OK : find_gpu(backend, why_not);
}

Rig rig_start(int *argc, char ***argv)
{
    const char *name = *argc > 1 ? (*argv)[1] : "cpu";
    Rig rig = {.ranks = ranks_start(argc, argv), .n_threads = 1};
    Error why_not = {0};
    if (ranks_agree(rig.ranks, find_backend(&rig.backend, name, &why_not), &why_not) != OK) {
        printf("skipped: %s\n", why_not.cause);
        rig_stop(&rig);
        exit(TEST_SKIPPED);
    }
    return rig;
}

void rig_stop(Rig *rig)
{
    ranks_stop(rig->ranks);
}
