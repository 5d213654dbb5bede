#include "cusim/runtime/kernel/fiber.h"

#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

/* One whole block's fibers get more than the 512 KiB that CUDA allows a thread. More fibers are
 * needed only where blocks wait for each other, and theirs are small, to save address space. Guard
 * pages stop at a number that the operating system has room for. */
enum { LARGE_STACKS = 1024, LARGE_BYTES = 576 << 10, SMALL_BYTES = 64 << 10, MOST_GUARDED = 8192 };

static LIST(Fiber *) fibers;
static Fiber *spare;
static bool are_in_order; /* no small one has been taken since they were put in order */

/* Stacks that all began at the same place in a page would fight over the same cache lines. */
static size_t stagger(size_t number)
{
    return number * 5 % 48 * 64;
}

#ifdef __x86_64__
static void prepare(Fiber *fiber, void (*body)(void))
{
    void **top = (void **)(fiber->stack + fiber->stack_bytes - stagger(fiber->number));
    *--top = NULL; /* the return address, where a backtrace ends */
    fiber->resume_at = (void *)body;
    fiber->stack_pointer = top;
    fiber->frame_pointer = NULL;
}
#else
static Fiber *starting, starter;
static void (*starting_body)(void);

void fiber_switch(Fiber *from, Fiber *to)
{
    if (!_setjmp(from->registers)) _longjmp(to->registers, 1);
}

static void first_steps(void)
{
    fiber_switch(starting, &starter);
    starting_body();
}

/* makecontext only gets onto the new stack: swapcontext would make a system call at each switch. */
static void prepare(Fiber *fiber, void (*body)(void))
{
    ucontext_t context;
    getcontext(&context);
    context.uc_stack =
        (stack_t){.ss_sp = fiber->stack, .ss_size = fiber->stack_bytes - stagger(fiber->number)};
    context.uc_link = NULL;
    makecontext(&context, first_steps, 0);
    starting = fiber;
    starting_body = body;
    if (!_setjmp(starter.registers)) setcontext(&context);
}
#endif

Fiber *fiber_take(void (*body)(void))
{
    Fiber *fiber = spare;
    if (fiber) {
        spare = fiber->next_spare;
        if (fiber->number >= LARGE_STACKS) are_in_order = false;
        return fiber;
    }
    are_in_order = false;
    fiber = zeroed(sizeof *fiber);
    fiber->stack_bytes = fibers.count < LARGE_STACKS ? LARGE_BYTES : SMALL_BYTES;
    size_t page = (size_t)getpagesize();
    char *memory = mmap(NULL, page + fiber->stack_bytes, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (memory == MAP_FAILED) out_of_memory();
    if (fibers.count < MOST_GUARDED) mprotect(memory, page, PROT_NONE);
    fiber->stack = memory + page;
    fiber->number = fibers.count;
    prepare(fiber, body);
    return APPEND(fibers, fiber);
}

void fiber_give_back(Fiber *fiber)
{
    fiber->next_spare = spare;
    spare = fiber;
}

void fiber_restart(Fiber *fiber, void (*body)(void))
{
    prepare(fiber, body);
    fiber_give_back(fiber);
}

void fiber_restart_all(void (*body)(void))
{
    spare = NULL;
    for (size_t i = fibers.count; i-- > 0;) fiber_restart(fibers.items[i], body);
}

void fiber_prefer_large(void)
{
    if (fibers.count <= LARGE_STACKS || are_in_order) return;
    spare = NULL;
    for (size_t i = fibers.count; i-- > 0;) fiber_give_back(fibers.items[i]);
    are_in_order = true;
}
