/* cuRAND's calls for kernels. A state is ordinary memory, so two threads that share one race. */
#ifndef CUSIM_CURAND_KERNEL_H
#define CUSIM_CURAND_KERNEL_H

#include <curand.h>
#include <cusim/random.h>

// clang-format off
/* Each has the size of NVIDIA's. */
#define CUSIM_RANDOM_STATE(name, bytes) \
    typedef struct name { CusimRandom generator; uint64_t unused[(bytes) / 8 - 2]; } name##_t;
CUSIM_RANDOM_STATE(curandStateXORWOW, 48)
CUSIM_RANDOM_STATE(curandStateMRG32k3a, 48)
CUSIM_RANDOM_STATE(curandStatePhilox4_32_10, 64)
typedef curandStateXORWOW_t curandState, curandState_t;

#ifdef __CUDACC__
#define CUSIM_DRAW template <class State> __device__ CUSIM_INLINE

CUSIM_DRAW void curand_init(unsigned long long seed, unsigned long long sequence,
                            unsigned long long offset, State *state)
{ *state = State{{cusim_random_key(seed, sequence), offset}, {}}; }
CUSIM_DRAW void skipahead(unsigned long long n, State *state) { state->generator.position += n; }

CUSIM_DRAW unsigned curand(State *state) { return cusim_random_bits(&state->generator) >> 32; }
CUSIM_DRAW double curand_uniform_double(State *state) { return cusim_random_uniform(&state->generator); }
CUSIM_DRAW double curand_normal_double(State *state) { return cusim_random_normal(&state->generator); }
CUSIM_DRAW double curand_log_normal_double(State *state, double mean, double deviation)
{ return exp(mean + deviation * curand_normal_double(state)); }
CUSIM_DRAW unsigned curand_poisson(State *state, double mean)
{ return cusim_random_poisson(&state->generator, mean); }

CUSIM_DRAW float curand_uniform(State *state) { return (float)curand_uniform_double(state); }
CUSIM_DRAW float curand_normal(State *state) { return (float)curand_normal_double(state); }
CUSIM_DRAW float curand_log_normal(State *state, float mean, float deviation)
{ return (float)curand_log_normal_double(state, mean, deviation); }

#define CUSIM_DRAW_TWO(Pair, name, one) CUSIM_DRAW Pair name(State *s) { return {one(s), one(s)}; }
#define CUSIM_DRAW_FOUR(Four, name, one) \
    CUSIM_DRAW Four name(State *s) { return {one(s), one(s), one(s), one(s)}; }
CUSIM_DRAW_TWO(float2, curand_normal2, curand_normal)
CUSIM_DRAW_TWO(double2, curand_normal2_double, curand_normal_double)
CUSIM_DRAW_TWO(double2, curand_uniform2_double, curand_uniform_double)
CUSIM_DRAW_FOUR(uint4, curand4, curand)
CUSIM_DRAW_FOUR(float4, curand_uniform4, curand_uniform)
CUSIM_DRAW_FOUR(float4, curand_normal4, curand_normal)
#endif
// clang-format on

#endif
