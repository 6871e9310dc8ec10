/* The one emulated device and its errors. */
#include "tests/emulator/runtime/runtime.h"

#include <pthread.h>
#include <stdlib.h>

static pthread_mutex_t device_lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static _Thread_local cudaError_t last_error;

int lock_device(void)
{
    return pthread_mutex_lock(&device_lock);
}

void unlock_device(const int *held)
{
    (void)held;
    pthread_mutex_unlock(&device_lock);
}

cudaError_t failure(cudaError_t code)
{
    return last_error = code;
}

cudaError_t cudaGetLastError(void)
{
    const cudaError_t code = last_error;
    last_error = cudaSuccess;
    return code;
}

const char *cudaGetErrorString(cudaError_t code)
{
    switch (code) {
    case cudaSuccess:
        return "no error";
    case cudaErrorInvalidValue:
        return "invalid argument";
    case cudaErrorMemoryAllocation:
        return "out of memory";
    case cudaErrorInvalidConfiguration:
        return "invalid grid, block or shared memory";
    case cudaErrorInsufficientDriver:
    case cudaErrorNoDevice:
    case cudaErrorInvalidDevice:
        return "no such device";
    case cudaErrorInvalidResourceHandle:
        return "invalid stream or event";
    case cudaErrorIllegalState:
        return "a capture is already begun, or is not";
    case cudaErrorNotSupported:
        return "operation not supported";
    case cudaErrorNotReady:
        return "the event has not been waited for";
    case cudaErrorStreamCaptureUnsupported:
        return "not permitted during a capture";
    case cudaErrorStreamCaptureInvalidated:
        return "an earlier error spoilt the capture";
    case cudaErrorStreamCaptureUnjoined:
        return "a captured stream was not joined";
    case cudaErrorStreamCaptureIsolation:
        return "a capture waits for an event from outside it";
    case cudaErrorStreamCaptureImplicit:
        return "the default stream would wait for a captured stream";
    case cudaErrorCapturedEvent:
        return "the event was last recorded in a capture";
    }
    return "unknown error";
}

unsigned random_below(unsigned n)
{
    static uint64_t state, seed;
    const char *wish = getenv("TARN_EMULATOR_SEED");
    if (wish && strtoull(wish, NULL, 10) != seed)
        state = seed = strtoull(wish, NULL, 10);
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (unsigned)(state >> 33) % n;
}

cudaError_t cudaGetDeviceCount(int *count)
{
    *count = 1;
    return cudaSuccess;
}

cudaError_t cudaSetDevice(int device)
{
    return device == 0 ? cudaSuccess : failure(cudaErrorInvalidDevice);
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp *properties, int device)
{
    *properties = (cudaDeviceProp){"CUDA emulator"};
    return cudaSetDevice(device);
}
