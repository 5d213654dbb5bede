/* What happens around main(): crashes are explained, and at the end held reports and leaks are
 * raised. */
#include "cusim/runtime/api/buffer.h"
#include "cusim/runtime/base/kernel_output.h"
#include "cusim/runtime/base/lock.h"
#include "cusim/runtime/base/running.h"
#include "cusim/runtime/checks/actor.h"
#include "cusim/runtime/kernel/grid.h"
#include "cusim/runtime/memory/region_report.h"
#include "cusim/runtime/streams/handle.h"
#include "cusim/runtime/streams/suspect.h"
#include "cusim/runtime/timing/explain.h"

#include <signal.h>
#include <stdlib.h>

static size_t live;
static Report *leaks;

static void count_live(void *handle, const char *what, const Place *made)
{
    (void)handle, (void)what, (void)made;
    live++;
}

static void add_leak(void *handle, const char *what, const Place *made)
{
    enum { MOST_NAMED = 5 };
    const char *fate = handle ? "destroyed" : "freed";
    if (live++ == 0)
        leaks = report("leak", made, "this %s is never %s", what, fate);
    else if (live <= MOST_NAMED)
        report_note(leaks, made, "this %s is never %s either", what, fate);
}

static size_t visit_live(void (*visit)(void *handle, const char *what, const Place *made))
{
    LOCKED;
    live = 0;
    for (size_t i = 0; i < region_count(); i++)
        if (is_live_buffer(region_at(i))) visit(NULL, "buffer", region_at(i)->made);
    handle_each_live(visit);
    return live;
}

size_t cusim_live_resources(void)
{
    return visit_live(count_live);
}

static void report_leaks(void)
{
    if (visit_live(add_leak) == 0) return;
    report_fix(leaks,
               "free each buffer, and destroy each stream and event, once it is no longer needed");
    report_fault(leaks);
}

static void at_exit(int status, void *unused)
{
    (void)unused;
    LOCKED;
    kernel_output_flush();
    suspect_settle();
    report_raise_any();
    if (status != 0) warp_explain_failure();
    if (setting_is_on("CUSIM_TIMELINE")) explain_program();
    /* A program that is giving up has said why, and need not tidy first. */
    if (status == 0 && setting_is_on("CUSIM_LEAKS")) report_leaks();
    if (report_fault_count() > 0) report_exit();
}

/* The hooks see a bad access before it happens, so this one is in code that has none, such as the C
 * library, or is an ordinary crash. */
static void on_crash(int number, siginfo_t *details, void *context)
{
    (void)context;
    report_raise_any();
    const Region *region = number == SIGSEGV ? region_near(details->si_addr) : NULL;
    Report *fault =
        region ? region_fault(region, details->si_addr, 1, place_here(), "the program touches")
               : NULL;
    if (fault) report_error(fault);
    if (number == SIGSEGV && running == KERNEL_CODE) {
        fault = report("invalid-pointer", place_here(),
                       "%s crashes: by a misaligned or wild pointer, or by running out of stack",
                       current_actor());
        access_note_launch(fault);
        report_error(fault);
    }
    raise(number); /* the handler has been reset, so this ends the program in the usual way */
}

/* It starts first, so its exit handler runs last: after static objects have freed their buffers. */
__attribute__((constructor(101))) static void start(void)
{
    static char handler_stack[256 << 10];
    sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack}, NULL);
    struct sigaction action = {.sa_sigaction = on_crash,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND};
    sigaction(SIGSEGV, &action, NULL);
    sigaction(SIGABRT, &action, NULL);
    on_exit(at_exit, NULL);
    free(place_here()); /* the first one loads a library, which must not count as the program's time
                         */
}
