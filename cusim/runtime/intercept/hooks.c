/* The compiler's -fsanitize=thread puts a call before every load and store. They are meant for
 * ThreadSanitizer, but that is not linked: these functions answer instead.
 *
 * Nearly all of a checked program's time is spent here, so the usual cases are settled inline. */
#include "cusim/runtime/intercept/kept_floats.h"

#include "cusim/runtime/checks/quick.h"
#include "cusim/runtime/intercept/undefined.h"
#include "cusim/runtime/kernel/load_store.h"
#include "cusim/runtime/kernel/trace.h"

/* A hook hands what is less common on to other functions, so that it need save no registers. */
#define APART static __attribute__((noinline))

APART void on_host_slowly(const char *address, size_t bytes, bool writes, HostView *view)
{
    KEEPING_FLOATS(host_access(address, bytes, writes, PLAIN, view));
    if (host_may_meet_poison(address, bytes, writes))
        KEEPING_FLOATS(defined_check_host(address, bytes, writes));
}

ALWAYS_INLINE void on_host(const char *address, size_t bytes, bool writes, HostView *view)
{
    if (!is_in_view(view, address, bytes) || host_may_meet_poison(address, bytes, writes))
        on_host_slowly(address, bytes, writes, view);
}

APART void on_device_slowly(const char *address, size_t bytes, bool writes, const void *call)
{
    KEEPING_FLOATS(sampled_access(address, bytes, writes, call));
}

/* ACCESS_HOOKS makes a copy of the next functions for every size, for reads and for writes. Each
 * tries one case, and hands any other on, in a call that is only a jump. */
typedef void AtSite(const char *address, Window *window, Site *site);
typedef struct {
    AtSite *in_shared, *in_global, *anywhere;
} NextSteps;

/* `window` is NULL unless the access has one. */
ALWAYS_INLINE bool repeats(const char *address, Window *window, Site *site, size_t bytes)
{
    if (!is_repeat(site, address, bytes)) return false;
    site->quick_count++;
    if (window && window->is_in_loop) open_for_repeats(window, site, address, bytes);
    return true;
}

ALWAYS_INLINE bool rereads(const char *address, Window *window, Site *site, size_t bytes,
                           bool shared)
{
    if (!reread_quickly(site, address, bytes, shared)) return false;
    if (window && window->is_in_loop && UNLIKELY(window->end == 0) && !block_is_traced)
        open_for_rereads(window, site, bytes, shared);
    return true;
}

ALWAYS_INLINE void anywhere(const char *address, Window *window, Site *site, size_t bytes,
                            bool writes)
{
    bool is_settled = repeats(address, window, site, bytes) ||
                      (site->checks == WITH_STRIDES
                           ? check_stride_quickly(site, address, bytes, writes, !block_is_traced)
                       : writes      ? check_quickly(site, address, bytes, WRITES)
                       : site->polls ? check_quickly(site, address, bytes, POLLS)
                                     : check_quickly(site, address, bytes, READS));
    if (UNLIKELY(!is_settled)) on_device_slowly(address, bytes, writes, site->call);
}

ALWAYS_INLINE bool in_shared(const char *address, Window *window, Site *site, size_t bytes,
                             bool writes)
{
    if (!writes && rereads(address, window, site, bytes, true)) return true;
    if (is_last_access(site, address) || !check_tile_quickly(site, address, bytes, writes))
        return false;
    site_note_access(site, address, moment.me);
    if (window && !block_is_traced) tile_open(&window->tile, site);
    return true;
}

ALWAYS_INLINE bool is_claimed(const char *address, size_t bytes, const void *call)
{
    Site *site = site_slot(call);
    return LIKELY(site->stride.claimed && site->call == call &&
                  stride_use_claim(site, address, bytes));
}

/* A traced block has no tiles and makes no claims, so this may come before all else. */
ALWAYS_INLINE bool is_expected(const char *address, const Window *window, size_t bytes, bool writes,
                               const void *call)
{
    if (!(window && window->tile.end ? use_tile(&window->tile, address, bytes, writes)
                                     : is_claimed(address, bytes, call)))
        return false;
    current.accesses++;
    current.progress += writes;
    return true;
}

ALWAYS_INLINE void on_device(const char *address, Window *window, size_t bytes, bool writes,
                             const void *call, NextSteps next)
{
    Site *site = site_at_hand(address, call);
    if (!site && (is_on_own_stack(address) || running == HOST_CODE)) return;
    current.progress += writes;
    if (UNLIKELY(++current.accesses % SAMPLE_PERIOD < 2 || !site))
        on_device_slowly(address, bytes, writes, call);
    else if (site->checks == SHARED_MEMORY)
        next.in_shared(address, window, site);
    else
        (writes ? next.anywhere : next.in_global)(address, window, site);
}

ALWAYS_INLINE void traced(const char *address, size_t bytes, bool writes, const void *call,
                          NextSteps next)
{
    if (!is_on_own_stack(address))
        KEEPING_FLOATS(trace_append(TRACE_LOAD + writes, address, bytes, call));
    on_device(address, NULL, bytes, writes, call, next);
}

static void unusual_hook(const char *address, size_t bytes, bool writes, Manner manner,
                         const void *call)
{
    if (running == HOST_CODE) {
        host_work_count(writes);
        host_access(address, bytes, writes, manner, view_for(call, writes));
    } else {
        device_access(address, bytes, writes, manner, call);
    }
}

/* A loop jumps here with its view's offset among the thread's variables, and with the place to go
 * on at in %rdx. That becomes a return address, so that reports can find the line. */
#ifdef __x86_64__
#define LOOP_HOOK(name)                                                                            \
    __asm__(".pushsection .text\n.globl cusim_loop_" name "\ncusim_loop_" name ":\n"               \
            ".cfi_startproc\n.cfi_def_cfa_offset 0\n.cfi_register rip, rdx\n"                      \
            "push %rdx\n.cfi_def_cfa_offset 8\n.cfi_offset rip, -8\n"                              \
            "push %rdx\n.cfi_def_cfa_offset 16\n"                                                  \
            "add %fs:0, %rsi\ncall in_loop_" name "\n"                                             \
            "pop %rdx\n.cfi_def_cfa_offset 8\n"                                                    \
            "pop %rdx\n.cfi_def_cfa_offset 0\n.cfi_register rip, rdx\n"                            \
            "jmp *%rdx\n.cfi_endproc\n.popsection");
#else
#define LOOP_HOOK(name)
#endif

/* The driver's own tests call cusim_loop_ and cusim_device_ in place of __tsan_, for what they do
 * not let pass (driver/host_checks.h, device_checks.h). A loop has counted its accesses already. */
// clang-format off
#define ACCESS_HOOKS(n, access, writes) \
    APART void anywhere_##access##n(const char *address, Window *window, Site *site) \
    { anywhere(address, window, site, n, writes); } \
    APART void in_global_##access##n(const char *address, Window *window, Site *site) \
    { if (!rereads(address, window, site, n, false)) anywhere_##access##n(address, window, site); } \
    APART void in_shared_##access##n(const char *address, Window *window, Site *site) \
    { if (!in_shared(address, window, site, n, writes)) anywhere_##access##n(address, window, site); } \
    static const NextSteps access##n = { in_shared_##access##n, in_global_##access##n, anywhere_##access##n }; \
    APART void traced_##access##n(const char *address, const void *call) \
    { traced(address, n, writes, call, access##n); } \
    APART void unexpected_##access##n(const char *address, Window *window, const void *call) \
    { UNLIKELY(cusim_mode) ? traced_##access##n(address, call) \
                           : on_device(address, window, n, writes, call, access##n); } \
    APART void on_device_##access##n(const char *address, const void *call) \
    { if (!is_expected(address, NULL, n, writes, call)) unexpected_##access##n(address, NULL, call); } \
    __attribute__((nonnull)) void cusim_device_##access##n(const char *address, Window *window) \
    { if (!is_expected(address, window, n, writes, CALLER)) unexpected_##access##n(address, window, CALLER); } \
    __attribute__((used)) static void in_loop_##access##n(const char *address, HostView *view, const void *call) \
    { running == HOST_CODE ? on_host(address, n, writes, view) \
                           : on_device_##access##n(address, call); } \
    LOOP_HOOK(#access #n) \
    void __tsan_##access##n(const char *address) \
    { running == HOST_CODE ? host_work_count(writes), on_host(address, n, writes, view_for(CALLER, writes)) \
                           : on_device_##access##n(address, CALLER); } \
    void __tsan_unaligned_##access##n(const char *address) \
    { unusual_hook(address, n, writes, PLAIN, CALLER); } \
    void __tsan_volatile_##access##n(const char *address) \
    { unusual_hook(address, n, writes, VOLATILE, CALLER); } \
    void __tsan_unaligned_volatile_##access##n(const char *address) \
    { unusual_hook(address, n, writes, VOLATILE, CALLER); }
#define HOOKS(n) ACCESS_HOOKS(n, read, false) ACCESS_HOOKS(n, write, true)
HOOKS(1) HOOKS(2) HOOKS(4) HOOKS(8) HOOKS(16)

/* What -fsanitize's other checks call when they fail. For host code they do nothing. */
#define FAILURE_HOOK(name, report) \
    void __ubsan_handle_##name(const void *facts, Value left, Value right) \
    { const Failure failure = {facts, left, right, CALLER}; \
      if (running != HOST_CODE) KEEPING_FLOATS(report(&failure)); }
FAILURE_HOOK(out_of_bounds, on_bad_index)
FAILURE_HOOK(type_mismatch_v1, on_bad_pointer)
FAILURE_HOOK(divrem_overflow, on_bad_division)
FAILURE_HOOK(shift_out_of_bounds, on_bad_shift)
FAILURE_HOOK(float_cast_overflow, on_bad_cast)

void __tsan_read_range(const char *start, size_t n) { unusual_hook(start, n, false, PLAIN, CALLER); }
void __tsan_write_range(const char *start, size_t n) { unusual_hook(start, n, true, PLAIN, CALLER); }
void __tsan_vptr_read(const char *address) { unusual_hook(address, 8, false, PLAIN, CALLER); }
void __tsan_vptr_update(const char *address) { unusual_hook(address, 8, true, PLAIN, CALLER); }
void __tsan_init(void) {}
void __tsan_func_entry(void) {}
void __tsan_func_exit(void) {}
void __tsan_ignore_thread_begin(void) {}
void __tsan_ignore_thread_end(void) {}

/* The host's own atomics are replaced by calls too, so these must also do the work. */
static void atomic_hook(const void *address, size_t bytes, bool writes, const void *call)
{
    if (running == HOST_CODE) unusual_hook(address, bytes, writes, VOLATILE, call);
}

#define ORDER __ATOMIC_SEQ_CST
#define UPDATE_HOOK(bits, name, builtin) \
    uint##bits##_t __tsan_atomic##bits##_##name(uint##bits##_t *at, uint##bits##_t value) \
    { atomic_hook(at, sizeof *at, true, CALLER); return __atomic_##builtin(at, value, ORDER); }
#define SWAP_HOOK(bits, name) \
    int __tsan_atomic##bits##_##name(uint##bits##_t *at, uint##bits##_t *old, uint##bits##_t value) \
    { atomic_hook(at, sizeof *at, true, CALLER); \
      return __atomic_compare_exchange_n(at, old, value, false, ORDER, ORDER); }
#define ATOMIC_HOOKS(bits) \
    UPDATE_HOOK(bits, exchange, exchange_n) UPDATE_HOOK(bits, store, exchange_n) \
    UPDATE_HOOK(bits, fetch_add, fetch_add) UPDATE_HOOK(bits, fetch_sub, fetch_sub) \
    UPDATE_HOOK(bits, fetch_and, fetch_and) UPDATE_HOOK(bits, fetch_or, fetch_or) \
    UPDATE_HOOK(bits, fetch_xor, fetch_xor) UPDATE_HOOK(bits, fetch_nand, fetch_nand) \
    SWAP_HOOK(bits, compare_exchange_strong) SWAP_HOOK(bits, compare_exchange_weak) \
    uint##bits##_t __tsan_atomic##bits##_compare_exchange_val(uint##bits##_t *at, \
                                                      uint##bits##_t old, uint##bits##_t value) \
    { __tsan_atomic##bits##_compare_exchange_strong(at, &old, value); return old; } \
    uint##bits##_t __tsan_atomic##bits##_load(const uint##bits##_t *at) \
    { atomic_hook(at, sizeof *at, false, CALLER); return __atomic_load_n(at, ORDER); }
ATOMIC_HOOKS(8) ATOMIC_HOOKS(16) ATOMIC_HOOKS(32) ATOMIC_HOOKS(64)

void __tsan_atomic_thread_fence(void) { __atomic_thread_fence(ORDER); }
void __tsan_atomic_signal_fence(void) {}
// clang-format on
