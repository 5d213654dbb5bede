/* The algorithms that hand the host a result, so that even par_nosync must wait for them. With
 * reduce and reduce_by_key (thrust_trees.h), they are what all others of that kind are built on:
 * count, find, equal and the rest come down to one of these. */
#ifndef CUSIM_THRUST_RESULTS_H
#define CUSIM_THRUST_RESULTS_H

THRUST_NAMESPACE_BEGIN
namespace cuda_cub
{
template <class Derived> void gives_result(execution_policy<Derived> &policy)
{
    needs_scratch(policy);
    if (CusimAlgorithm *call = cusim_algorithm()) call->gives_result = true;
}

/* Notes the result, and leaves the work to Thrust's sequential form of the algorithm. */
#define CUSIM_GIVES_RESULT(name)                                                                   \
    template <class Derived, class... Rest>                                                        \
    auto name(execution_policy<Derived> &policy, const Rest &...rest)                              \
        ->decltype(name(std::declval<cpp::tag &>(), rest...))                                      \
    {                                                                                              \
        gives_result(policy);                                                                      \
        cpp::tag sequential;                                                                       \
        return name(sequential, rest...);                                                          \
    }

/* A search for one value. The forms that search for many write their results to the device. */
#define CUSIM_SEARCH_GIVES_RESULT(name)                                                            \
    template <class Derived, class Iterator, class Value, class Compare>                           \
    auto name(execution_policy<Derived> &policy, Iterator first, Iterator last,                    \
              const Value &value, Compare compare)                                                 \
        ->decltype(name(std::declval<cpp::tag &>(), first, last, value, compare))                  \
    {                                                                                              \
        gives_result(policy);                                                                      \
        cpp::tag sequential;                                                                       \
        return name(sequential, first, last, value, compare);                                      \
    }

// clang-format off
CUSIM_GIVES_RESULT(find_if)
CUSIM_GIVES_RESULT(min_element) CUSIM_GIVES_RESULT(max_element) CUSIM_GIVES_RESULT(minmax_element)
CUSIM_GIVES_RESULT(copy_if) CUSIM_GIVES_RESULT(remove_if) CUSIM_GIVES_RESULT(remove_copy_if)
CUSIM_GIVES_RESULT(partition) CUSIM_GIVES_RESULT(stable_partition)
CUSIM_GIVES_RESULT(stable_partition_copy)
CUSIM_GIVES_RESULT(unique) CUSIM_GIVES_RESULT(unique_copy) CUSIM_GIVES_RESULT(unique_count)
CUSIM_GIVES_RESULT(unique_by_key) CUSIM_GIVES_RESULT(unique_by_key_copy)
CUSIM_GIVES_RESULT(set_union) CUSIM_GIVES_RESULT(set_intersection)
CUSIM_GIVES_RESULT(set_difference) CUSIM_GIVES_RESULT(set_symmetric_difference)
CUSIM_SEARCH_GIVES_RESULT(lower_bound) CUSIM_SEARCH_GIVES_RESULT(upper_bound)
CUSIM_SEARCH_GIVES_RESULT(binary_search)
// clang-format on
} // namespace cuda_cub
THRUST_NAMESPACE_END

#endif
