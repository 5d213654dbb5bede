/* An atomic of any kind, made from compare-and-swap. */
#ifndef CUSIM_ATOMIC_UPDATE_H
#define CUSIM_ATOMIC_UPDATE_H

#include <cusim/calls.h>

namespace cusim
{
/* Replaces *address with change(*address), and returns what was there. For device code. */
template <class T, class Change> CUSIM_INLINE T update(CusimScope scope, T *address, Change change)
{
    for (uint64_t seen = cusim_atomic(CUSIM_READ, scope, address, sizeof(T), 0, 0);;) {
        const uint64_t old = seen, wanted = to_bits<T>(change(from_bits<T>(old)));
        seen = cusim_atomic(CUSIM_CAS, scope, address, sizeof(T), wanted, old);
        if (seen == old) return from_bits<T>(cusim_atomic_result(old));
    }
}
} // namespace cusim

#endif
