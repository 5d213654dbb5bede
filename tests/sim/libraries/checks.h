/* The libraries that labs use, each tried by a function that returns 0, or else the line of its
 * first claim that is false. test_libraries.c runs them on both back ends. */
#ifndef TESTS_SIM_LIBRARIES_CHECKS_H
#define TESTS_SIM_LIBRARIES_CHECKS_H

#ifdef __cplusplus
#define CLAIM(fact)                                                                                \
    if (!(fact)) return __LINE__

/* Managed memory that lasts as long as a variable. */
template <class T> struct Managed {
    T *at = nullptr;
    explicit Managed(size_t count) { cudaMallocManaged(&at, count * sizeof(T)); }
    Managed(const Managed &) = delete;
    ~Managed() { cudaFree(at); }
    T &operator[](size_t i) const { return at[i]; }
};

extern "C" {
#endif

int check_blas(void);
int check_random_numbers(void);
int check_small_floats(void);
int check_maths(void);
int check_atomics(void);

#ifdef __cplusplus
}
#endif
#endif
