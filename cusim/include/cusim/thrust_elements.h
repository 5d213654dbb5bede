/* The algorithms that treat each element by itself. transform, gather and many more are built on
 * for_each. Each element counts as a thread of its own, so elements that touch each other's data
 * are seen to race. */
#ifndef CUSIM_THRUST_ELEMENTS_H
#define CUSIM_THRUST_ELEMENTS_H

#include <thrust/detail/function.h>

THRUST_NAMESPACE_BEGIN
namespace cuda_cub
{
template <class Derived, class Iterator, class Size, class Function>
Iterator for_each_n(execution_policy<Derived> &, Iterator first, Size count, Function function)
{
    if (count <= 0) return first;
    perform([=] {
        thrust::detail::wrapped_function<Function, void> call{function};
        Iterator next = first;
        for (Size done = 0; done < count; ++done, (void)++next) {
            cusim_algorithm_next_element();
            call(*next);
        }
        cusim_algorithm_elements_done();
    });
    return first + count;
}

template <class Derived, class Iterator, class Function>
Iterator for_each(execution_policy<Derived> &policy, Iterator first, Iterator last,
                  Function function)
{
    return cuda_cub::for_each_n(policy, first, last - first, function);
}

/* Some versions of Thrust build this one on copy, which has no elements to tell apart. */
template <class Derived, class Input, class Map, class Output>
void scatter(execution_policy<Derived> &, Input first, Input last, Map map, Output output)
{
    perform([=] {
        for (ptrdiff_t i = 0; i < last - first; i++) {
            cusim_algorithm_next_element();
            const typename iterator_traits<Map>::value_type position = map[i];
            output[position] = first[i];
        }
        cusim_algorithm_elements_done();
    });
}

/* Every new vector is filled, and that cannot race, so it is spared the cost of looking. */
template <class Derived, class Output, class Size, class Value>
Output fill_n(execution_policy<Derived> &, Output first, Size count, const Value &given)
{
    if (count <= 0) return first;
    cusim_algorithm_watch(false); /* the value is the host's */
    const Value value = given;
    cusim_algorithm_watch(true);
    perform([=] {
        Output next = first;
        for (Size done = 0; done < count; ++done, (void)++next) raw_reference_cast(*next) = value;
    });
    return first + count;
}
} // namespace cuda_cub
THRUST_NAMESPACE_END

#endif
