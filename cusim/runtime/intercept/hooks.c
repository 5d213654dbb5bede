/* The compiler's -fsanitize=thread puts a call before every load and store. They are meant for
 * ThreadSanitizer, but that is not linked: these functions answer instead.
 *
 * Nearly all of a checked program's time is spent here, so the usual cases are settled inline. */
#include "cusim/runtime/base/host_work.h"
#include "cusim/runtime/checks/quick.h"
#include "cusim/runtime/checks/window.h"
#include "cusim/runtime/kernel/load_store.h"
#include "cusim/runtime/kernel/trace.h"

/* A hook hands what is less common on to other functions, so that it need save no registers.
 * ACCESS_HOOKS makes a copy of each for every size, for reads and for writes. */
typedef void AtSite(const char *address, Site *site);

ALWAYS_INLINE void at_site(Site *site, const char *address, size_t bytes, bool writes)
{
    bool is_settled = writes        ? check_quickly(site, address, bytes, WRITES)
                      : site->polls ? check_quickly(site, address, bytes, POLLS)
                                    : check_quickly(site, address, bytes, READS);
    if (UNLIKELY(!is_settled)) sampled_access(address, bytes, writes, site->call);
}

/* `window` is NULL unless the read has one. */
ALWAYS_INLINE void on_device(const char *address, size_t bytes, bool writes, const void *call,
                             AtSite *go_on, Window *window)
{
    Site *site = site_at_hand(address, call);
    if (!site && (is_on_own_stack(address) || running == HOST_CODE)) return;
    current.progress += writes;
    if (UNLIKELY(++current.accesses % SAMPLE_PERIOD < 2 || !site)) {
        sampled_access(address, bytes, writes, call);
    } else if (site->checks == WITH_STRIDES) {
        if (UNLIKELY(!check_stride_quickly(site, address, bytes, writes)))
            sampled_access(address, bytes, writes, call);
    } else if (!writes && reread_quickly(site, address, bytes)) {
        if (window && site->checks == SHARED_MEMORY && !block_is_traced) window_open(window, site);
    } else if (site->checks != SHARED_MEMORY || site->polls || (uintptr_t)address % bytes ||
               !check_races_quickly(site, address, bytes, writes ? WRITES : READS, true)) {
        go_on(address, site);
    }
}

ALWAYS_INLINE void traced(const char *address, size_t bytes, bool writes, const void *call,
                          AtSite *go_on)
{
    if (!is_on_own_stack(address)) trace_event(TRACE_LOAD + writes, address, bytes, call);
    on_device(address, bytes, writes, call, go_on, NULL);
}

static void unusual_hook(const char *address, size_t bytes, bool writes, Manner manner,
                         const void *call)
{
    if (running == HOST_CODE) {
        host_work.accesses++;
        host_access(address, bytes, writes, manner, call);
    } else {
        device_access(address, bytes, writes, manner, call);
    }
}

// clang-format off
#define APART static __attribute__((noinline))
#define ACCESS_HOOKS(n, access, writes) \
    APART void at_site_##access##n(const char *address, Site *site) \
    { at_site(site, address, n, writes); } \
    APART void traced_##access##n(const char *address, const void *call) \
    { traced(address, n, writes, call, at_site_##access##n); } \
    APART void on_device_##access##n(const char *address, const void *call) \
    { cusim_tracing ? traced_##access##n(address, call) \
                    : on_device(address, n, writes, call, at_site_##access##n, NULL); } \
    void __tsan_##access##n(const char *address) \
    { running == HOST_CODE ? host_access_quickly(address, n, writes, CALLER) \
                           : on_device_##access##n(address, CALLER); } \
    void __tsan_unaligned_##access##n(const char *address) \
    { unusual_hook(address, n, writes, PLAIN, CALLER); } \
    void __tsan_volatile_##access##n(const char *address) \
    { unusual_hook(address, n, writes, VOLATILE, CALLER); } \
    void __tsan_unaligned_volatile_##access##n(const char *address) \
    { unusual_hook(address, n, writes, VOLATILE, CALLER); }
#define HOOKS(n) ACCESS_HOOKS(n, read, false) ACCESS_HOOKS(n, write, true)
HOOKS(1) HOOKS(2) HOOKS(4) HOOKS(8) HOOKS(16)

/* The device's code calls these in place of four of those, for what its own tests do not let pass
 * (window.h). */
#define DEVICE_HOOKS(n) \
    void cusim_read##n(const char *address, Window *window) \
    { if (UNLIKELY(cusim_tracing)) traced_read##n(address, CALLER); \
      else on_device(address, n, false, CALLER, at_site_read##n, window); } \
    void cusim_write##n(const char *address) \
    { if (UNLIKELY(cusim_tracing)) traced_write##n(address, CALLER); \
      else on_device(address, n, true, CALLER, at_site_write##n, NULL); }
DEVICE_HOOKS(4) DEVICE_HOOKS(8)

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
