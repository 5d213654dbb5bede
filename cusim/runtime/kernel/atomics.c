/* CUDA's atomics. Threads take turns, so each is indivisible without any effort. */
#include "cusim/runtime/checks/quick.h"
#include "cusim/runtime/kernel/grid.h"
#include "cusim/runtime/kernel/load_store.h"

static uint64_t add_floats(uint64_t a, uint64_t b, size_t bytes)
{
    union {
        uint64_t bits;
        float single;
        double wide;
    } sum = {a}, term = {b};
    if (bytes == sizeof(float))
        sum.single += term.single;
    else
        sum.wide += term.wide;
    return sum.bits;
}

static int64_t as_signed(uint64_t bits, size_t bytes)
{
    return bytes == 4 ? (int32_t)bits : (int64_t)bits;
}

static uint64_t updated(CusimAtomicOp op, uint64_t old, uint64_t value, uint64_t compare,
                        size_t bytes)
{
    switch (op) {
    case CUSIM_ADD: return bytes == 4 ? (uint32_t)(old + value) : old + value;
    case CUSIM_ADD_FLOAT: return add_floats(old, value, bytes);
    case CUSIM_INC: return old >= value ? 0 : old + 1;
    case CUSIM_DEC: return old == 0 || old > value ? value : old - 1;
    case CUSIM_XOR: return old ^ value;
    case CUSIM_AND: return old & value;
    case CUSIM_OR_BITS: return old | value;
    case CUSIM_MIN: return MIN(old, value);
    case CUSIM_MAX: return MAX(old, value);
    case CUSIM_MIN_SIGNED: return as_signed(value, bytes) < as_signed(old, bytes) ? value : old;
    case CUSIM_MAX_SIGNED: return as_signed(value, bytes) > as_signed(old, bytes) ? value : old;
    case CUSIM_CAS: return old == compare ? value : old;
    case CUSIM_READ: return old;
    default: return value;
    }
}

static uint64_t load(const void *address, size_t bytes)
{
    return bytes == 4   ? *(const uint32_t *)address
           : bytes == 8 ? *(const uint64_t *)address
                        : *(const uint16_t *)address;
}

static void store(void *address, size_t bytes, uint64_t value)
{
    if (bytes == 4) *(uint32_t *)address = (uint32_t)value;
    if (bytes == 8) *(uint64_t *)address = value;
    if (bytes == 2) *(uint16_t *)address = (uint16_t)value;
}

/* A GPU serves the atomics on one line of memory in turn, so the model needs the busiest line. */
static void count(const Site *site, const void *address)
{
    CusimOp *facts = &current.op->facts;
    if (site->checks == SHARED_MEMORY) {
        facts->shared_atomics++;
        return;
    }
    facts->global_atomics++;
    size_t *on_line = &current.effort.atomics_by_line[(uintptr_t)address / 32 % ATOMIC_LINES];
    ++*on_line;
}

ALWAYS_INLINE void check(CusimAtomicOp op, const void *address, size_t bytes, uint64_t value,
                         uint64_t compare, const void *call)
{
    trace_event(op == CUSIM_ADD         ? TRACE_INTEGER_ADD
                : op == CUSIM_ADD_FLOAT ? TRACE_FLOAT_ADD
                                        : TRACE_ATOMIC,
                address, bytes, call);
    if ((uintptr_t)address % bytes) report_misaligned(address, bytes);
    Site *site = site_at_hand(address, bytes, call);
    if (!site) site = site_find(address, bytes, true, call);
    uint64_t old = load(address, bytes);
    bool changes = updated(op, old, value, compare, bytes) != old;
    if (!changes && running == KERNEL_CODE) {
        thread_polls(address);
        site = site_find(address, bytes, true, call);
    }
    if (site->checks == BOUNDS_ONLY) return;

    /* Looking first is how a compare-and-swap loop starts, and how a needless atomicMax is saved.
     * A stale look does no harm there, as it would before an atomicAdd. */
    if (op >= CUSIM_AND) race_forgive_peek(site->region, (uintptr_t)address - site->start);
    count(site, address);
    current.accesses++;
    current.progress += changes;
    if (!check_quickly(site, address, bytes, UPDATES))
        check_and_yield(site, address, bytes, UPDATES, op != CUSIM_EXCHANGE);
}

ALWAYS_INLINE uint64_t update(CusimAtomicOp op, void *address, size_t bytes, uint64_t value,
                              uint64_t compare, const void *call)
{
    if (running == KERNEL_CODE || running == THRUST_CODE)
        check(op, address, bytes, value, compare, call);
    else
        bulk_access(address, bytes, true, call);
    uint64_t old = load(address, bytes); /* other threads may have run during the check */
    store(address, bytes, updated(op, old, value, compare, bytes));
    return old;
}

uint64_t cusim_atomic(CusimAtomicOp op, CusimScope scope, void *address, size_t bytes,
                      uint64_t value, uint64_t compare)
{
    (void)scope;
    if (bytes == 4)
        return update(op, address, 4, value, compare, CALLER); /* a constant is faster */
    return update(op, address, bytes, value, compare, CALLER);
}

uint64_t cusim_atomic_result(uint64_t old)
{
    return old;
}

void cusim_fence(CusimScope scope)
{
    if (running == KERNEL_CODE) race_fence(scope == CUSIM_DEVICE_SCOPE);
}
