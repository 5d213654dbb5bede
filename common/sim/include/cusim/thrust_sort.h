/* Sorting an array of numbers in plain order, where a GPU uses a radix sort. No code of the user's
 * runs inside it, so the arrays are checked once, as ranges, and Thrust then sorts unwatched. */
#ifndef CUSIM_THRUST_SORT_H
#define CUSIM_THRUST_SORT_H

#include <thrust/functional.h>
#include <thrust/type_traits/is_contiguous_iterator.h>

THRUST_NAMESPACE_BEGIN
namespace cuda_cub
{
/* The order of a GPU's radix sort: the two zeros tie, and a NaN goes by its sign bit. */
template <class Key, class Compare> struct ByBits {
    typedef typename std::conditional<sizeof(Key) == 4, int32_t, int64_t>::type Bits;
    static Bits rank(Key key)
    {
        Bits bits;
        __builtin_memcpy(&bits, &key, sizeof bits);
        return bits < 0 ? std::numeric_limits<Bits>::min() - bits : bits;
    }
    bool operator()(Key a, Key b) const
    {
        return std::is_same<Compare, less<Key>>::value ? rank(a) < rank(b) : rank(b) < rank(a);
    }
};

template <class Keys, class Values, class Compare,
          class Key = typename iterator_traits<Keys>::value_type>
using RadixOrder = typename std::enable_if<
    is_contiguous_iterator<Keys>::value && is_contiguous_iterator<Values>::value &&
        std::is_arithmetic<Key>::value && sizeof(Key) <= 8 &&
        (std::is_same<Compare, less<Key>>::value || std::is_same<Compare, greater<Key>>::value),
    typename std::conditional<std::is_floating_point<Key>::value, ByBits<Key, Compare>,
                              Compare>::type>::type;

template <class Iterator>
auto checked_array(Iterator first, size_t count) -> decltype(raw_pointer_cast(&*first))
{
    auto array = raw_pointer_cast(&*first);
    cusim_thrust_will_sort(array, count, sizeof *array);
    return array;
}

template <class Derived, class Keys, class Compare, class Order = RadixOrder<Keys, Keys, Compare>>
void stable_sort(execution_policy<Derived> &, Keys first, Keys last, Compare)
{
    if (first == last) return;
    auto keys = checked_array(first, last - first);
    cpp::tag sequential;
    cusim_thrust_watch(false);
    stable_sort(sequential, keys, keys + (last - first), Order());
    cusim_thrust_watch(true);
}

template <class Derived, class Keys, class Values, class Compare,
          class Order = RadixOrder<Keys, Values, Compare>>
void stable_sort_by_key(execution_policy<Derived> &, Keys first, Keys last, Values first_value,
                        Compare)
{
    if (first == last) return;
    auto keys = checked_array(first, last - first);
    auto values = checked_array(first_value, last - first);
    cpp::tag sequential;
    cusim_thrust_watch(false);
    stable_sort_by_key(sequential, keys, keys + (last - first), values, Order());
    cusim_thrust_watch(true);
}
} // namespace cuda_cub
THRUST_NAMESPACE_END

#endif
