/* Sorting. For numbers in plain order a GPU uses a radix sort. Thrust's own sequential radix sort
 * would give other answers: it tells -0.0 from 0.0, and in Thrust 3.0 it puts negative ints last.
 * So arrays of numbers go to the runtime's, and all the rest to Thrust's merge sort. */
#ifndef CUSIM_THRUST_SORT_H
#define CUSIM_THRUST_SORT_H

#include <thrust/functional.h>
#include <thrust/type_traits/is_contiguous_iterator.h>

THRUST_NAMESPACE_BEGIN
namespace cuda_cub
{
/* The GPU's order: the two zeros tie, and a NaN goes by its sign bit. */
template <class Key, bool RISING> struct GpuOrder {
    static int64_t by_sign(int64_t bits, int64_t sign) { return bits < 0 ? sign - bits : bits; }
    static int64_t rank(double key)
    {
        return by_sign(cusim::from_bits<int64_t>(cusim::to_bits(key)), INT64_MIN);
    }
    static int64_t rank(float key)
    {
        return by_sign(cusim::from_bits<int32_t>(cusim::to_bits(key)), INT32_MIN);
    }
    template <class Integer> static Integer rank(Integer key) { return key; }
    bool operator()(Key a, Key b) const { return RISING ? rank(a) < rank(b) : rank(b) < rank(a); }
};

template <class Keys, class Compare, class Key = typename iterator_traits<Keys>::value_type,
          bool RISING = std::is_same<Compare, less<Key>>::value>
using RadixOrder =
    typename std::enable_if<std::is_arithmetic<Key>::value &&
                                (RISING || std::is_same<Compare, greater<Key>>::value),
                            GpuOrder<Key, RISING>>::type;

struct NoValues {
};
template <class System, class Keys, class Order>
void sort_with(System &system, Keys first, size_t count, NoValues, Order order)
{
    stable_sort(system, first, first + count, order);
}
template <class System, class Keys, class Values, class Order>
void sort_with(System &system, Keys first, size_t count, Values values, Order order)
{
    stable_sort_by_key(system, first, first + count, values, order);
}

template <class Iterator> void turn_round(Iterator first, size_t count)
{
    tag policy;
    for (size_t i = 0; i < count / 2; i++)
        cuda_cub::iter_swap(policy, first + i, first + (count - 1 - i));
}
inline void turn_round(NoValues, size_t) {}

template <class Iterator> char *checked_array(Iterator first, size_t count)
{
    cusim_algorithm_check_array(raw_pointer_cast(&*first), count, sizeof(ValueOf<Iterator>));
    return (char *)raw_pointer_cast(&*first);
}
inline char *checked_array(NoValues, size_t)
{
    return nullptr;
}

/* The size of each element, if they lie side by side and can be moved as bytes. Otherwise -1. */
template <class Iterator> constexpr long plain_bytes(Iterator *)
{
    return is_contiguous_iterator<Iterator>::value &&
                   std::is_trivially_copyable<ValueOf<Iterator>>::value
               ? (long)sizeof(ValueOf<Iterator>)
               : -1;
}
constexpr long plain_bytes(NoValues *)
{
    return 0;
}

template <class Keys, class Values, long KEY_BYTES = plain_bytes((Keys *)nullptr)>
using AreArrays = std::integral_constant<bool, (KEY_BYTES > 0 && KEY_BYTES <= 8 &&
                                                plain_bytes((Values *)nullptr) >= 0)>;

template <class Keys, class Values, class Key, bool RISING>
void sort_now(Keys keys, size_t count, Values values, GpuOrder<Key, RISING>, bool reverses,
              std::true_type)
{
    const CusimSort sort = {checked_array(keys, count),
                            checked_array(values, count),
                            count,
                            sizeof(Key),
                            (size_t)plain_bytes(&values),
                            std::is_signed<Key>::value,
                            std::is_floating_point<Key>::value,
                            RISING,
                            reverses};
    cusim_sort_numbers(&sort);
}
template <class Keys, class Values, class Order, class AreArrays>
void sort_now(Keys keys, size_t count, Values values, Order order, bool reverses, AreArrays)
{
    cpp::tag sequential;
    if (reverses) turn_round(keys, count), turn_round(values, count);
    sort_with(sequential, keys, count, values, order);
}

template <class Keys, class Compare> RadixOrder<Keys, Compare> order_for(Compare, int)
{
    return {};
}
template <class Keys, class Compare> Compare order_for(Compare compare, long)
{
    return compare;
}

/* A GPU's sort needs a second copy of its data. */
template <class Derived, class Keys, class Values, class Compare>
void sort_pairs(execution_policy<Derived> &policy, Keys first, Keys last, Values values,
                size_t value_bytes, Compare compare)
{
    const size_t count = last - first;
    if (count == 0) return;
    needs_scratch(policy, count * (sizeof(ValueOf<Keys>) + value_bytes));
    const bool reverses = cusim_algorithm_sorts();
    auto order = order_for<Keys>(compare, 0);
    perform([=] { sort_now(first, count, values, order, reverses, AreArrays<Keys, Values>()); });
}

template <class Derived, class Keys, class Compare>
void stable_sort(execution_policy<Derived> &policy, Keys first, Keys last, Compare compare)
{
    sort_pairs(policy, first, last, NoValues(), 0, compare);
}

template <class Derived, class Keys, class Values, class Compare>
void stable_sort_by_key(execution_policy<Derived> &policy, Keys first, Keys last, Values values,
                        Compare compare)
{
    sort_pairs(policy, first, last, values, sizeof(ValueOf<Values>), compare);
}

template <class Derived, class Keys, class Values, class Compare>
void sort_by_key(execution_policy<Derived> &policy, Keys first, Keys last, Values values,
                 Compare compare)
{
    if (CusimAlgorithm *call = cusim_algorithm()) call->may_reorder = true;
    cuda_cub::stable_sort_by_key(policy, first, last, values, compare);
}
} // namespace cuda_cub
THRUST_NAMESPACE_END

#endif
