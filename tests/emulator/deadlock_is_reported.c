/* A kernel whose lanes wait at different places ends the process, where a GPU might hang. */
#include "tests/emulator/kernels.h"
#include "tests/support/expect.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

int main(void)
{
    if (fork() == 0) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        launch(diverge, 1, TEST_WARP, (TestArgs){0}, NULL);
        return cudaDeviceSynchronize();
    }
    int status = 0;
    wait(&status);
    EXPECT(WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT, "status %d", status);
    return test_result();
}
