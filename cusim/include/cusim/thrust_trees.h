/* Reductions and scans, combined as trees, as a GPU combines them. A loop would forgive an operator
 * that is not associative, and would add floats far less exactly. */
#ifndef CUSIM_THRUST_TREES_H
#define CUSIM_THRUST_TREES_H

THRUST_NAMESPACE_BEGIN
namespace cuda_cub
{
template <class Iterator> using ValueOf = typename iterator_traits<Iterator>::value_type;

/* Calls the user's operator with plain references, and gives its result as a T. */
template <class T, class Operator> using Combine = thrust::detail::wrapped_function<Operator, T>;

/* leaf(from), ..., leaf(to - 1), combined in halves and in that order. */
template <class T, class Operator, class Leaf>
T in_halves(ptrdiff_t from, ptrdiff_t to, Combine<T, Operator> &combine, const Leaf &leaf)
{
    if (to - from == 1) return leaf(from);
    ptrdiff_t middle = from + (to - from) / 2;
    T left = in_halves(from, middle, combine, leaf), right = in_halves(middle, to, combine, leaf);
    return combine(left, right);
}

/* Each thread of a GPU's block takes every 256th element of the block's tile. That changes the
 * order of the elements, so the operator must be commutative too. */
template <class Derived, class Input, class T, class Operator>
T reduce(execution_policy<Derived> &policy, Input first, Input last, T initial, Operator op)
{
    const ptrdiff_t threads = 256, tile = 16 * threads, count = last - first;
    gives_result(policy);
    if (count <= 0) return initial;
    Combine<T, Operator> combine{op};
    T total = in_halves(0, (count + tile - 1) / tile, combine, [&](ptrdiff_t block) {
        ptrdiff_t start = block * tile, end = count < start + tile ? count : start + tile;
        return in_halves(start, end < start + threads ? end : start + threads, combine,
                         [&](ptrdiff_t at) {
                             T own = raw_reference_cast(first[at]);
                             while ((at += threads) < end) own = combine(own, first[at]);
                             return own;
                         });
    });
    return combine(initial, total);
}

template <class T, class Input, class Output, class Operator> struct Scan {
    Input input;
    Output output;
    Combine<T, Operator> combine;
    bool is_exclusive;

    /* Scans from `from` up to `to`, and returns the total of just those. `before` is the total of
     * all that come earlier, or NULL. Each input is read before its output is written. */
    T run(ptrdiff_t from, ptrdiff_t to, const T *before)
    {
        if (to - from == 1) {
            T own = raw_reference_cast(input[from]);
            output[from] = is_exclusive ? *before : before ? combine(*before, own) : own;
            return own;
        }
        ptrdiff_t middle = from + (to - from) / 2;
        T left = run(from, middle, before), so_far = before ? combine(*before, left) : left;
        T right = run(middle, to, &so_far);
        return combine(left, right);
    }
};

/* Where the stretch of equal keys that starts at `from` ends. */
template <class Keys, class Equal>
ptrdiff_t end_of_segment(Keys keys, ptrdiff_t from, ptrdiff_t count, Equal equal)
{
    Combine<bool, Equal> are_equal{equal};
    while (++from < count && are_equal(keys[from - 1], keys[from])) continue;
    return from;
}

/* Scans each segment by itself. `end_of` finds them, and `initial` gives a T's address or NULL. */
template <class T, class Derived, class Input, class Output, class Operator, class EndOf,
          class Initial>
Output scan_segments(execution_policy<Derived> &policy, Input input, ptrdiff_t count, Output output,
                     Operator op, bool is_exclusive, EndOf end_of, Initial initial)
{
    if (count <= 0) return output;
    needs_scratch(policy);
    perform([=] {
        Scan<T, Input, Output, Operator> scan{input, output, {op}, is_exclusive};
        for (ptrdiff_t from = 0, to; from < count; from = to)
            scan.run(from, to = end_of(from), initial.get());
    });
    return output + count;
}

template <class T> struct From {
    T value;
    const T *get() const { return &value; }
};
struct FromNothing {
    std::nullptr_t get() const { return nullptr; }
};
struct OneSegment {
    ptrdiff_t count;
    ptrdiff_t operator()(ptrdiff_t) const { return count; }
};
template <class Keys, class Equal> struct KeySegments {
    Keys keys;
    ptrdiff_t count;
    Equal equal;
    ptrdiff_t operator()(ptrdiff_t from) const { return end_of_segment(keys, from, count, equal); }
};

template <class Derived, class Input, class Output, class Operator>
Output inclusive_scan(execution_policy<Derived> &policy, Input first, Input last, Output output,
                      Operator op)
{
    return scan_segments<ValueOf<Input>>(policy, first, last - first, output, op, false,
                                         OneSegment{(ptrdiff_t)(last - first)}, FromNothing());
}

template <class Derived, class Input, class Output, class T, class Operator>
Output inclusive_scan(execution_policy<Derived> &policy, Input first, Input last, Output output,
                      T initial, Operator op)
{
    return scan_segments<T>(policy, first, last - first, output, op, false,
                            OneSegment{(ptrdiff_t)(last - first)}, From<T>{initial});
}

template <class Derived, class Input, class Output, class T, class Operator>
Output exclusive_scan(execution_policy<Derived> &policy, Input first, Input last, Output output,
                      T initial, Operator op)
{
    return scan_segments<T>(policy, first, last - first, output, op, true,
                            OneSegment{(ptrdiff_t)(last - first)}, From<T>{initial});
}

template <class Derived, class Keys, class Input, class Output, class Equal, class Operator>
Output inclusive_scan_by_key(execution_policy<Derived> &policy, Keys first, Keys last, Input input,
                             Output output, Equal equal, Operator op)
{
    return scan_segments<ValueOf<Input>>(
        policy, input, last - first, output, op, false,
        KeySegments<Keys, Equal>{first, (ptrdiff_t)(last - first), equal}, FromNothing());
}

template <class Derived, class Keys, class Input, class Output, class T, class Equal,
          class Operator>
Output exclusive_scan_by_key(execution_policy<Derived> &policy, Keys first, Keys last, Input input,
                             Output output, T initial, Equal equal, Operator op)
{
    return scan_segments<T>(policy, input, last - first, output, op, true,
                            KeySegments<Keys, Equal>{first, (ptrdiff_t)(last - first), equal},
                            From<T>{initial});
}

template <class Derived, class Keys, class Input, class KeysOut, class Output, class Equal,
          class Operator>
thrust::pair<KeysOut, Output> reduce_by_key(execution_policy<Derived> &policy, Keys first,
                                            Keys last, Input input, KeysOut keys_out, Output output,
                                            Equal equal, Operator op)
{
    typedef ValueOf<Input> T;
    gives_result(policy);
    Combine<T, Operator> combine{op};
    for (ptrdiff_t from = 0, to; from < last - first; from = to, (void)++keys_out, (void)++output) {
        to = end_of_segment(first, from, last - first, equal);
        const ValueOf<Keys> key = first[from];
        *output = in_halves(from, to, combine, [&](ptrdiff_t at) -> T { return input[at]; });
        *keys_out = key;
    }
    return {keys_out, output};
}
} // namespace cuda_cub
THRUST_NAMESPACE_END

#endif
