/* The compiler's -fsanitize=thread puts a call before every load and store. They are meant for
 * ThreadSanitizer, but that is not linked: these functions answer instead.
 *
 * Nearly all of a checked program's time is spent here, so the usual cases are settled inline. */
#include "cusim/runtime/base/host_work.h"
#include "cusim/runtime/checks/quick.h"
#include "cusim/runtime/kernel/grid.h"
#include "cusim/runtime/kernel/load_store.h"
#include "cusim/runtime/memory/defined.h"

/* Now and then two accesses in a row are sampled, to notice a thread that only rereads a flag. */
static __attribute__((noinline)) void check_slowly(const char *address, size_t bytes, bool writes,
                                                   const void *call)
{
    static const char *sampled;
    if (bytes <= 16 && (uintptr_t)address % MIN(bytes, 8) && running == KERNEL_CODE)
        report_misaligned(address, bytes);
    if (current.accesses % SAMPLE_PERIOD == 0) sampled = address;
    if (current.accesses % SAMPLE_PERIOD == 1 && address == sampled && !writes &&
        running == KERNEL_CODE)
        thread_yield(SAMPLE_PERIOD);
    device_access(address, bytes, writes, PLAIN, call);
}

ALWAYS_INLINE void hook(const char *address, size_t bytes, bool writes, const void *call)
{
    if (running == HOST_CODE) {
        host_access_quickly(address, bytes, writes, call);
    } else if ((uintptr_t)address - current.stack >= current.stack_bytes) {
        trace_event(writes ? TRACE_STORE : TRACE_LOAD, address, bytes, call);
        current.progress += writes;
        Site *site =
            ++current.accesses % SAMPLE_PERIOD < 2 ? NULL : site_at_hand(address, bytes, call);
        if (!site || !check_quickly(site, address, bytes, writes ? WRITES : READS))
            check_slowly(address, bytes, writes, call);
    }
}

static void unusual_hook(const char *address, size_t bytes, bool writes, Manner manner,
                         const void *call)
{
    if (running == HOST_CODE) {
        host_work.accesses++;
        host_access(address, bytes, writes, manner, call);
    } else if ((uintptr_t)address - current.stack >= current.stack_bytes) {
        trace_event((manner == VOLATILE ? TRACE_VOLATILE_LOAD : TRACE_LOAD) + writes, address,
                    bytes, call);
        current.accesses++;
        device_access(address, bytes, writes, manner, call);
    }
}

// clang-format off
#define ACCESS_HOOKS(n, access, writes) \
    void __tsan_##access##n(const char *address) { hook(address, n, writes, CALLER); } \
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
    if (writes) host_function_signals();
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
