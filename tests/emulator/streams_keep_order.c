/* Streams and graphs keep the order that events ask for, and no more; a capture refuses what CUDA's does. */
#include "tests/emulator/kernels.h"
#include "tests/support/expect.h"

enum { N_TRIALS = 32 };

typedef struct {
    cudaStream_t main, side;
    cudaEvent_t event;
    int *digits; /* pinned */
} Streams;

static void append(const Streams *s, int digit, cudaStream_t stream)
{
    launch(append_digit, 1, 1, (TestArgs){s->digits, digit}, stream);
}

static void follow(const Streams *s, cudaStream_t later, cudaStream_t earlier)
{
    cudaEventRecord(s->event, earlier);
    cudaStreamWaitEvent(later, s->event, 0);
}

/* 1, then 2 beside 3, then 4. */
static void fork_and_join(const Streams *s)
{
    append(s, 1, s->main);
    follow(s, s->side, s->main);
    append(s, 2, s->main);
    append(s, 3, s->side);
    follow(s, s->main, s->side);
    append(s, 4, s->main);
}

static void check_orders(const Streams *s, cudaGraphExec_t exec)
{
    int n_swapped = 0;
    for (int trial = 0; trial < N_TRIALS; trial++) {
        *s->digits = 0;
        append(s, 9, s->side);
        follow(s, s->main, s->side);
        if (exec)
            cudaGraphLaunch(exec, s->main);
        else
            fork_and_join(s);
        EXPECT(*s->digits == 0, "work ran before the host waited");
        cudaStreamSynchronize(s->main);
        EXPECT(*s->digits == 91234 || *s->digits == 91324, "the order was %d", *s->digits);
        n_swapped += *s->digits == 91324;
    }
    EXPECT(n_swapped > 0 && n_swapped < N_TRIALS, "the branches always ran in one order");
}

static void check_refusals(const Streams *s)
{
    cudaGraph_t graph = NULL;
    cudaStreamBeginCapture(s->main, cudaStreamCaptureModeThreadLocal);
    follow(s, s->side, s->main);
    append(s, 1, s->side);
    EXPECT(cudaStreamEndCapture(s->main, &graph) == cudaErrorStreamCaptureUnjoined, "a loose branch");

    cudaEventRecord(s->event, s->side);
    cudaStreamBeginCapture(s->main, cudaStreamCaptureModeThreadLocal);
    void *memory = NULL;
    EXPECT(cudaStreamWaitEvent(s->main, s->event, 0) == cudaErrorStreamCaptureIsolation, "an event from outside");
    EXPECT(cudaStreamSynchronize(s->main) == cudaErrorStreamCaptureUnsupported, "a wait");
    EXPECT(cudaMalloc(&memory, 4) == cudaErrorStreamCaptureUnsupported, "an allocation");
    EXPECT(cudaStreamEndCapture(s->main, &graph) == cudaErrorStreamCaptureInvalidated && !graph, "a spoilt capture");
}

int main(void)
{
    Streams s = {0};
    cudaStreamCreateWithFlags(&s.main, cudaStreamNonBlocking);
    cudaStreamCreateWithPriority(&s.side, cudaStreamNonBlocking, -1);
    cudaEventCreateWithFlags(&s.event, cudaEventDisableTiming);
    cudaMallocHost((void **)&s.digits, sizeof(int));
    check_orders(&s, NULL);

    cudaGraph_t graph = NULL;
    cudaGraphExec_t exec = NULL;
    cudaStreamBeginCapture(s.main, cudaStreamCaptureModeThreadLocal);
    fork_and_join(&s);
    cudaStreamEndCapture(s.main, &graph);
    cudaGraphInstantiateWithFlags(&exec, graph, cudaGraphInstantiateFlagUseNodePriority);
    cudaGraphDestroy(graph);
    check_orders(&s, exec);
    cudaGraphExecDestroy(exec);
    EXPECT(cudaGetLastError() == cudaSuccess, "a call failed");

    check_refusals(&s);
    cudaFreeHost(s.digits);
    cudaEventDestroy(s.event);
    return test_result();
}
