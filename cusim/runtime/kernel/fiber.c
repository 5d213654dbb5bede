#include "cusim/runtime/kernel/fiber.h"

#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

/* The first fiber gets the most that CUDA allows a thread. Guard pages stop at a number that the
 * operating system has room for. */
enum { FIRST_STACK_BYTES = 1 << 20, STACK_BYTES = 64 << 10, MOST_GUARDED = 2048 };

static LIST(Fiber *) fibers;
static Fiber *spare;

/* Stacks that all began at the same place in a page would fight over the same cache lines. */
static size_t stagger(size_t number)
{
    return number * 5 % 48 * 64;
}

#ifdef __x86_64__
static void prepare(Fiber *fiber, size_t number, void (*body)(void))
{
    void **top = (void **)(fiber->stack + fiber->stack_bytes - stagger(number));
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
static void prepare(Fiber *fiber, size_t number, void (*body)(void))
{
    ucontext_t context;
    getcontext(&context);
    context.uc_stack =
        (stack_t){.ss_sp = fiber->stack, .ss_size = fiber->stack_bytes - stagger(number)};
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
        return fiber;
    }
    fiber = zeroed(sizeof *fiber);
    fiber->stack_bytes = fibers.count == 0 ? FIRST_STACK_BYTES : STACK_BYTES;
    size_t page = (size_t)getpagesize();
    char *memory = mmap(NULL, page + fiber->stack_bytes, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (memory == MAP_FAILED) out_of_memory();
    if (fibers.count < MOST_GUARDED) mprotect(memory, page, PROT_NONE);
    fiber->stack = memory + page;
    prepare(fiber, fibers.count, body);
    return APPEND(fibers, fiber);
}

void fiber_give_back(Fiber *fiber)
{
    fiber->next_spare = spare;
    spare = fiber;
}

void fiber_reset_all(void (*body)(void))
{
    spare = NULL;
    for (size_t i = fibers.count; i-- > 0;) {
        prepare(fibers.items[i], i, body);
        fiber_give_back(fibers.items[i]);
    }
}

void fiber_prefer_first(void)
{
    for (Fiber **link = &spare; *link; link = &(*link)->next_spare) {
        if (*link != fibers.items[0]) continue;
        *link = fibers.items[0]->next_spare;
        fiber_give_back(fibers.items[0]);
        return;
    }
}
