/* A call may normally change every floating-point register, so a loop with hooks in it would have
 * to keep its sums in memory. That is several times slower. So the hooks for plain accesses keep
 * the upper eight of x86-64's registers, and the driver lets gcc know (driver/hook_outlines.h).
 *
 * Include this before anything else. The file's own code then uses no such register, and it must
 * put KEEPING_FLOATS() round each call that such a hook makes to another file. */
#ifndef CUSIM_INTERCEPT_KEPT_FLOATS_H
#define CUSIM_INTERCEPT_KEPT_FLOATS_H

#if defined __x86_64__ && !defined __clang__
#pragma GCC target("general-regs-only")

#define FOR_KEPT_FLOATS(instruction, buffer)                                                       \
    __asm__ volatile(".irp n, 8, 9, 10, 11, 12, 13, 14, 15\n" instruction "\n.endr"                \
                     :                                                                             \
                     : "r"(buffer)                                                                 \
                     : "memory")

#define KEEPING_FLOATS(call)                                                                       \
    do {                                                                                           \
        char kept[8][16];                                                                          \
        FOR_KEPT_FLOATS("movups %%xmm\\n, (\\n - 8) * 16(%0)", kept);                              \
        call;                                                                                      \
        FOR_KEPT_FLOATS("movups (\\n - 8) * 16(%0), %%xmm\\n", kept);                              \
    } while (0)
#else
#define KEEPING_FLOATS(call) call
#endif

#endif
