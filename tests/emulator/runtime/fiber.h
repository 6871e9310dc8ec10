/* Cooperative threads on x86-64. A switch costs a few nanoseconds; swapcontext would cost a system call. */
#pragma once

typedef struct {
    void *stack_pointer;
} Fiber;

/* `body` starts at the first switch to the fiber, and never returns. The stack lasts as long as the process. */
Fiber fiber_create(void (*body)(void));
void fiber_switch(Fiber *from, const Fiber *to);
