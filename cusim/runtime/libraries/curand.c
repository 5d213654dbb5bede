/* cuRAND's calls for the host. */
#include "cusim/runtime/api/issue.h"
#include "cusim/runtime/kernel/load_store.h"
#include "cusim/runtime/libraries/array.h"
#include "cusim/runtime/streams/handle.h"

#include <curand.h>
#include <cusim/random.h>

typedef struct curandGenerator_st {
    CusimRandom state;
    cudaStream_t stream;
    bool is_for_host;
} Generator;

typedef enum { BITS, UNIFORM, NORMAL, LOG_NORMAL, POISSON } Distribution;

typedef struct {
    Distribution distribution;
    void *out;
    size_t item_bytes, count;
    double mean, deviation;
    CusimRandom state;
} Draws;

static const char TYPE[] = "cuRAND generator";

#define GENERATOR_CALL(generator)                                                                  \
    LIBRARY_CALL(CURAND_STATUS_PREEXISTING_FAILURE);                                               \
    if (!(generator)) return (fail_null_handle(TYPE), CURAND_STATUS_NOT_INITIALIZED);              \
    handle_check(generator, TYPE)

static curandStatus_t create(curandGenerator_t *generator, bool is_for_host)
{
    *generator = zeroed(sizeof(Generator));
    **generator = (Generator){{cusim_random_key(0, 0), 0}, 0, is_for_host};
    handle_add(*generator, TYPE);
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandCreateGenerator(curandGenerator_t *generator, curandRngType_t type)
{
    LIBRARY_CALL(CURAND_STATUS_INITIALIZATION_FAILED);
    (void)type;
    return create(generator, false);
}

curandStatus_t curandCreateGeneratorHost(curandGenerator_t *generator, curandRngType_t type)
{
    LIBRARY_CALL(CURAND_STATUS_INITIALIZATION_FAILED);
    (void)type;
    return create(generator, true);
}

curandStatus_t curandDestroyGenerator(curandGenerator_t generator)
{
    GENERATOR_CALL(generator);
    if (!generator->is_for_host) host_blocked(FREE_WAITS, all_work(), IN_PRACTICE);
    handle_kill(generator);
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetStream(curandGenerator_t generator, cudaStream_t stream)
{
    GENERATOR_CALL(generator);
    generator->stream = stream;
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t generator,
                                                  unsigned long long seed)
{
    GENERATOR_CALL(generator);
    generator->state = (CusimRandom){cusim_random_key(seed, 0), 0};
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetGeneratorOffset(curandGenerator_t generator, unsigned long long offset)
{
    GENERATOR_CALL(generator);
    generator->state.position = offset;
    return CURAND_STATUS_SUCCESS;
}

static double draw(const Draws *draws, CusimRandom *state)
{
    switch (draws->distribution) {
    case BITS: return (double)(cusim_random_bits(state) >> 32);
    case UNIFORM: return cusim_random_uniform(state);
    case NORMAL: return draws->mean + draws->deviation * cusim_random_normal(state);
    case LOG_NORMAL: return exp(draws->mean + draws->deviation * cusim_random_normal(state));
    default: return cusim_random_poisson(state, draws->mean);
    }
}

/* Each item has a generator of its own, so that every one moves the sequence on by one. */
static void fill_with_draws(Draws draws)
{
    for (size_t i = 0; i < draws.count; i++) {
        double value = draw(&draws, &(CusimRandom){cusim_random_bits(&draws.state), 0});
        if (draws.distribution == BITS || draws.distribution == POISSON)
            ((unsigned *)draws.out)[i] = (unsigned)value;
        else
            store_number((char *)draws.out + i * draws.item_bytes, draws.item_bytes, value);
    }
}

static void compute(const void *data)
{
    const Draws *draws = data;
    array_check(&(Array){draws->out, draws->item_bytes, draws->count, 1, 1, 0}, true);
    fill_with_draws(*draws);
}

static void run(void *data, Stream *stream)
{
    library_op(stream, compute, data, sizeof(Draws), 0);
}

static curandStatus_t generate(Generator *generator, Draws draws)
{
    if ((draws.distribution == NORMAL || draws.distribution == LOG_NORMAL) && draws.count % 2) {
        Report *odd =
            report("api-misuse", call_place(),
                   "%s fails, and the program never checks: the count is odd", call_name());
        report_fix(odd, "normal numbers are made in pairs: round the count, and the buffer, up");
        fail_quietly(odd);
        return CURAND_STATUS_LENGTH_NOT_MULTIPLE;
    }
    draws.state = generator->state;
    generator->state.position += draws.count;
    if (!generator->is_for_host)
        return work_submit(stream_find(generator->stream),
                           (Work){run, &draws, .bytes = sizeof draws}) == cudaSuccess
                   ? CURAND_STATUS_SUCCESS
                   : CURAND_STATUS_LAUNCH_FAILURE;
    bulk_access(draws.out, draws.count * draws.item_bytes, true, CALLER);
    fill_with_draws(draws);
    return CURAND_STATUS_SUCCESS;
}

// clang-format off
#define DEFINE(name, T, distribution, mean, deviation, ...) \
    curandStatus_t name(curandGenerator_t generator, T out[], size_t n, ##__VA_ARGS__) \
    { \
        GENERATOR_CALL(generator); \
        return generate(generator, (Draws){distribution, out, sizeof(T), n, mean, deviation, {0}}); \
    }
DEFINE(curandGenerate, unsigned, BITS, 0, 0)
DEFINE(curandGenerateUniform, float, UNIFORM, 0, 0)
DEFINE(curandGenerateUniformDouble, double, UNIFORM, 0, 0)
DEFINE(curandGenerateNormal, float, NORMAL, mean, deviation, float mean, float deviation)
DEFINE(curandGenerateNormalDouble, double, NORMAL, mean, deviation, double mean, double deviation)
DEFINE(curandGenerateLogNormal, float, LOG_NORMAL, mean, deviation, float mean, float deviation)
DEFINE(curandGenerateLogNormalDouble, double, LOG_NORMAL, mean, deviation, double mean, double deviation)
DEFINE(curandGeneratePoisson, unsigned, POISSON, mean, 0, double mean)
// clang-format on
