/* CUDA's keywords, and the entry through which a kernel is launched. */
#pragma once
#include "emulator.h"

#define __global__
#define __device__
#define __host__
#define __grid_constant__
#define __launch_bounds__(...)
#define __forceinline__ inline
#define __noinline__      /* empty, because system headers use the word inside __attribute__ */
#define __shared__ static /* blocks run one at a time */

template <typename Args> Args emulator_args_of(void (*kernel)(Args));

template <auto kernel> struct EmulatedEntry {
    using Args = decltype(emulator_args_of(kernel));

    static const char *name()
    {
        return __PRETTY_FUNCTION__;
    }

    static void run(const void *args)
    {
        kernel(*static_cast<const Args *>(args));
    }

    static constexpr EmulatedKernel entry = {name, run, sizeof(Args)};
};

#define KERNEL_ENTRY(...) (const void *)&EmulatedEntry<__VA_ARGS__>::entry
