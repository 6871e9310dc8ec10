/* Cooperative threads on x86-64. */
#include "tests/emulator/runtime/fiber.h"

#include <assert.h>
#include <stddef.h>
#include <sys/mman.h>

enum { STACK_BYTES = 256 << 10, GUARD_BYTES = 64 << 10, STAGGER_BYTES = 320, N_STAGGERS = 64, N_SAVED_REGISTERS = 6 };

__asm__(".pushsection .text\n"
        ".globl fiber_switch\n"
        ".type fiber_switch, @function\n"
        "fiber_switch:\n"
        "    push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15\n"
        "    mov %rsp, (%rdi)\n"
        "    mov (%rsi), %rsp\n"
        "    pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp\n"
        "    ret\n"
        ".size fiber_switch, . - fiber_switch\n"
        ".popsection\n");

Fiber fiber_create(void (*body)(void))
{
    static size_t n_created;
    char *stack = mmap(NULL, STACK_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
    assert(stack != MAP_FAILED);
    mprotect(stack, GUARD_BYTES, PROT_NONE);

    /* Stacks that ended at the same offset in a page would all compete for the same few lines of the cache. */
    char *top = stack + STACK_BYTES - n_created++ % N_STAGGERS * STAGGER_BYTES;
    void (**return_address)(void) = (void (**)(void))top - 2; /* leaves the stack aligned as after a call */
    *return_address = body;
    return (Fiber){return_address - N_SAVED_REGISTERS};
}
