/* The compiler's -fsanitize=thread puts a call before every load and store. They are meant for
 * ThreadSanitizer, but that is not linked: these functions answer instead.
 *
 * Nearly all of a checked program's time is spent here, so the usual cases are settled inline. */
#include "cusim/runtime/base/host_work.h"
#include "cusim/runtime/checks/quick.h"
#include "cusim/runtime/kernel/load_store.h"
#include "cusim/runtime/kernel/trace.h"

/* The second chance: any access that quick.h can settle, else the long way. */
ALWAYS_INLINE void check(Site *site, const char *address, size_t bytes, bool writes,
                         const void *call)
{
    bool is_settled = writes        ? check_quickly(site, address, bytes, WRITES)
                      : site->polls ? check_quickly(site, address, bytes, POLLS)
                                    : check_quickly(site, address, bytes, READS);
    if (!is_settled) sampled_access(address, bytes, writes, call);
}

typedef void Check(const char *address, Site *site);

/* `check_further` is a function of its own, so that the commonest cases save no registers. */
ALWAYS_INLINE void on_device(const char *address, size_t bytes, bool writes, const void *call,
                             Check *check_further)
{
    Site *site = site_at_hand(address, call);
    if (!site && is_on_own_stack(address)) return;
    current.progress += writes;
    if (++current.accesses % SAMPLE_PERIOD < 2 || !site)
        sampled_access(address, bytes, writes, call);
    else if (writes || site->checks != SHARED_MEMORY || !read_shared_quickly(site, address, bytes))
        check_further(address, site);
}

static __attribute__((noinline)) void traced(const char *address, size_t bytes, bool writes,
                                             const void *call, Check *check_further)
{
    if (is_on_own_stack(address)) return;
    trace_append(TRACE_LOAD + writes, address, bytes, call);
    Site *site = site_at_hand(address, call);
    current.progress += writes;
    if (++current.accesses % SAMPLE_PERIOD < 2 || !site)
        sampled_access(address, bytes, writes, call);
    else
        check_further(address, site);
}

ALWAYS_INLINE void hook(const char *address, size_t bytes, bool writes, const void *call,
                        Check *check_further)
{
    if (running == HOST_CODE)
        host_access_quickly(address, bytes, writes, call);
    else if (__builtin_expect(cusim_tracing, false))
        traced(address, bytes, writes, call, check_further);
    else
        on_device(address, bytes, writes, call, check_further);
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
#define ACCESS_HOOKS(n, access, writes) \
    static __attribute__((noinline)) void check_##access##n(const char *address, Site *site) \
    { check(site, address, n, writes, site->call); } \
    void __tsan_##access##n(const char *address) \
    { hook(address, n, writes, CALLER, check_##access##n); } \
    void __tsan_unaligned_##access##n(const char *address) \
    { unusual_hook(address, n, writes, PLAIN, CALLER); } \
    void __tsan_volatile_##access##n(const char *address) \
    { unusual_hook(address, n, writes, VOLATILE, CALLER); } \
    void __tsan_unaligned_volatile_##access##n(const char *address) \
    { unusual_hook(address, n, writes, VOLATILE, CALLER); }
#define HOOKS(n) ACCESS_HOOKS(n, read, false) ACCESS_HOOKS(n, write, true)
HOOKS(1) HOOKS(2) HOOKS(4) HOOKS(8) HOOKS(16)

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
