/* Turns preprocessed CUDA into C++ that the host's compiler accepts, without moving any line.
 *
 *     __global__ void k(T a) { BODY }   ->  void k(T a) { cusim::launch("k", [=]() { BODY }); }
 *     k<<<grid, block>>>(a)             ->  (cusim_configure("k", grid, block), k(a))
 *     cudaFoo(a);                       ->  cudaFoo(a), cusim_result_dropped("cudaFoo");
 *
 * So a launch is an ordinary call, and templates, overloads and conversions of its arguments work
 * as usual. variables.c deals with __shared__, __device__ and __constant__ variables. */
#ifndef CUSIM_REWRITE_H
#define CUSIM_REWRITE_H

#include "tokens.h"

typedef struct {
    int errors;          /* each has been written to `messages` */
    bool has_destructor; /* one of the user's own, that may do something */
} Findings;

Findings rewrite(const char *source, FILE *out, FILE *messages);

/* For the declaration that has a CUDA qualifier at `index`. Returns false if that declares a
 * function or a lambda, and so is none of its business. */
bool rewrite_variables(Tokens *tokens, int index);

/* The index after an attribute that starts at `index`, or `index` if none does. */
int after_attribute(const Tokens *tokens, int index);

#endif
