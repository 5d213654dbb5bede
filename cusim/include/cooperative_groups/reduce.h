/* Scans and reductions over a group's lanes. */
#ifndef CUSIM_COOPERATIVE_GROUPS_REDUCE_H
#define CUSIM_COOPERATIVE_GROUPS_REDUCE_H

#include <cooperative_groups.h>

namespace cooperative_groups
{
#define CUSIM_COMBINER(name, result)                                                               \
    template <class T> struct name {                                                               \
        T operator()(T a, T b) const { return result; }                                            \
    }
CUSIM_COMBINER(plus, a + b);
CUSIM_COMBINER(less, b < a ? b : a);
CUSIM_COMBINER(greater, a < b ? b : a);
CUSIM_COMBINER(bit_and, a &b);
CUSIM_COMBINER(bit_or, a | b);
CUSIM_COMBINER(bit_xor, a ^ b);

template <class T, class Combine = plus<T>>
CUSIM_INLINE T inclusive_scan(const coalesced_group &group, T value, Combine combine = {})
{
    for (unsigned by = 1; by < group.size(); by *= 2) {
        T earlier = group.shfl_up(value, by);
        if (group.thread_rank() >= by) value = combine(earlier, value);
    }
    return value;
}

template <class T, class Combine = plus<T>>
CUSIM_INLINE T exclusive_scan(const coalesced_group &group, T value, Combine combine = {})
{
    T earlier = group.shfl_up(inclusive_scan(group, value, combine), 1);
    return group.thread_rank() == 0 ? T() : earlier;
}

template <class T, class Combine>
CUSIM_INLINE T reduce(const coalesced_group &group, T value, Combine combine)
{
    return group.shfl(inclusive_scan(group, value, combine), group.size() - 1);
}
} // namespace cooperative_groups

#endif
