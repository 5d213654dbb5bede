/* cuRAND. The numbers differ between the back ends, so their mean and variance are checked. */
#include "checks.h"

#include <cmath>
#include <curand_kernel.h>

enum { DRAWS = 20000 };

template <class T> static bool has_moments(const T *values, double mean, double variance)
{
    double sum = 0, squares = 0;
    for (int i = 0; i < DRAWS; i++)
        sum += values[i], squares += (values[i] - mean) * (values[i] - mean);
    return std::fabs(sum / DRAWS - mean) < 5 * std::sqrt(variance / DRAWS) &&
           std::fabs(squares / DRAWS / variance - 1) < 0.1;
}

static __global__ void draw(float *uniform, double *normal, unsigned *poisson)
{
    unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
    curandStatePhilox4_32_10_t state;
    curand_init(7, thread, 0, &state);
    for (unsigned i = thread; i < DRAWS; i += blockDim.x * gridDim.x) {
        uniform[i] = curand_uniform(&state);
        normal[i] = curand_normal_double(&state);
        poisson[i] = curand_poisson(&state, 4);
    }
}

int check_random_numbers(void)
{
    Managed<float> uniform(DRAWS), again(DRAWS);
    Managed<double> normal(DRAWS);
    Managed<unsigned> poisson(DRAWS);
    draw<<<8, 128>>>(uniform.at, normal.at, poisson.at);
    CLAIM(!cudaDeviceSynchronize());
    CLAIM(has_moments(uniform.at, 0.5, 1.0 / 12) && has_moments(normal.at, 0, 1) &&
          has_moments(poisson.at, 4, 4));

    curandGenerator_t first, second;
    CLAIM(!curandCreateGenerator(&first, CURAND_RNG_PSEUDO_DEFAULT) &&
          !curandSetPseudoRandomGeneratorSeed(first, 9));
    CLAIM(!curandCreateGeneratorHost(&second, CURAND_RNG_PSEUDO_DEFAULT) &&
          !curandSetPseudoRandomGeneratorSeed(second, 9));
    CLAIM(!curandGenerateUniform(first, uniform.at, DRAWS) &&
          !curandGenerateUniform(second, again.at, DRAWS));
    CLAIM(!curandGenerateNormalDouble(first, normal.at, DRAWS, 10, 3) &&
          !curandGeneratePoisson(first, poisson.at, DRAWS, 30));
    CLAIM(curandGenerateNormal(first, uniform.at, 3, 0, 1) == CURAND_STATUS_LENGTH_NOT_MULTIPLE);
    CLAIM(!cudaDeviceSynchronize() && uniform[DRAWS - 1] == again[DRAWS - 1]);
    CLAIM(has_moments(uniform.at, 0.5, 1.0 / 12) && has_moments(normal.at, 10, 9) &&
          has_moments(poisson.at, 30, 30));
    CLAIM(!curandDestroyGenerator(first) && !curandDestroyGenerator(second));
    return 0;
}
