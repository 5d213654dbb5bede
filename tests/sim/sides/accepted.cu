/* Valid CUDA that comes close to a mistake, or is hard to rewrite. It runs on both back ends. */
#include <algorithm>
#include <assert.h>
#include <cmath>
#include <stdio.h>
#include <utility>
#include <vector>

static int failures;
static __managed__ int got[8];
#define EXPECT(claim) (cudaDeviceSynchronize(), (claim) || (failures++, printf("line %d\n", __LINE__)))

/* Sides. */
__host__ __device__ int side()
{
#ifdef __CUDA_ARCH__
    return 2;
#else
    return std::max(atoi("1"), 0);
#endif
}
#ifdef __CUDA_ARCH__
__constant__ int table[2] = {3, 4};
#else
static const int table[2] = {5, 6};
#endif
__host__ __device__ int look_up(int i) { return table[i]; }
__host__ __device__ int calls_so_far() { static int calls; return ++calls; }
template <class F> __host__ __device__ int apply(F f) { return f(1); }
int only_host(int x) { return rand() % 1 + x; }

__global__ void sides()
{
    got[0] = side(), got[1] = look_up(threadIdx.x), got[2] = calls_so_far();
    got[3] = apply([](int x) { return x + (int)blockDim.x; });
}

/* What needs no mark. */
const int LIMIT = 7;
constexpr float HALF = 0.5f;
constexpr int twice(int x) { return 2 * x; }
constexpr int FOUR = twice(2);
const float GAP = 1.5f;
__host__ __device__ constexpr float widened(float x) { return 2 * x; }
__device__ float gaps[2] = {widened(GAP), GAP};
struct Plain { int a = 1, b = 2; };
struct Vec {
    float x;
    Vec() = default;
    __host__ __device__ explicit Vec(float at) : x{at} {}
    __device__ float lane() const;
    __host__ __device__ Vec operator+(const Vec &other) const { return Vec(x + other.x); }
    void show() const { printf("%f", x); }
};
float Vec::lane() const { return x + threadIdx.x; }
template <class T> __device__ T pick(T x) { return x; }
template <> __device__ int pick(int x) { return x + 1; }
__device__ int factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }

const float THIRD = 1 / 3.f;
struct Empty { float x; __device__ Empty() {} };
__device__ Empty empty;
__constant__ float thirds[] = {3 * THIRD}, doubled[] = {twice(1)};
__device__ char *first_byte = (char *)&empty;

__global__ void unmarked()
{
    static const int digits[] = {3, 1, 4};
    struct Local { __device__ int get() { return FOUR; } };
    Plain plain, moved = std::move(plain); /* NOLINT(performance-move-const-arg) */
    int *heap = new int[2]{1, 2}, sum = 0;
    for (int x : {1, 2}) sum += x;
    got[0] = min(LIMIT, 9) + moved.b + Local().get() + heap[1] + sum + digits[threadIdx.x];
    got[1] = std::sqrt(16.f) + std::abs(-1) + std::pow(2, 2) * HALF + std::isnan(HALF) + fmaxf(1, 2);
    got[2] = (Vec(1) + Vec(2)).lane() + pick(1) + factorial(3);
    assert(thirds[0] + doubled[0] + empty.x + *first_byte + strlen("four") == 7);
    delete[] heap;
}

/* Parameters. */
static int destroyed;
struct Owner {
    int value;
    __host__ __device__ Owner(int given) : value(given) {}
    __host__ __device__ ~Owner()
    {
#ifndef __CUDA_ARCH__
        destroyed++;
#else
        got[7]++;
#endif
    }
};
Owner make_owner() { Owner owner(1); return owner; }
struct alignas(32) Wide { double d[5]; };
typedef int (*Operation)(int);
__device__ int negate(int x) { return -x; }
__device__ Operation device_negate = negate;

__global__ void by_reference(int &out, const int &in) { out = in + 1; }
__global__ void own_copy(Owner owner) { got[threadIdx.x] = owner.value += threadIdx.x; }
__global__ void shapes(char c, Wide wide, int, const float[], int (*operation)(int), int rows[][2],
                       std::pair<int, int> pair, unsigned long long *__restrict__ = nullptr)
{
    got[0] = c + wide.d[4] + operation(1) + rows[1][1] + pair.second;
}
template <int N, class... Ts> __global__ void __launch_bounds__(N * 2, 1) pack(Ts... values)
{
    int all[] = {(int)values...};
    got[0] = all[sizeof...(Ts) - 1] + N;
}
namespace inner { static __global__ void nothing(void) { got[0] = 9; } }
extern "C" __global__ void fill(int value);
void fill(float) {}
extern "C" __global__ void fill(int value) { got[0] = value; }
void launch_given(void (*only_host)(int)) { only_host<<<1, 1>>>(6); }

/* Locals and shared variables. */
__shared__ int at_file_scope[2];
__device__ void set(float &x) { x = 1; }
template <class T> __global__ void locals(int n)
{
    __shared__ T tile[2][2], other;
    __shared__ Vec vecs[2];
    extern __shared__ int dynamic[];
    float by_call, zeroed[2], unused[FOUR];
    int previous, total = 0, i, counts[256] = {0};
    set(by_call);
    by_call += 1;
    for (i = 0; i < 2; i++) zeroed[i] = 0;
    for (i = 0; i < n; i++) {
        if (i > 0) total += previous + counts[previous]++;
        previous = i, zeroed[i % 2] += 1;
    }
    tile[1][1] = other = at_file_scope[1] = dynamic[0] = vecs[1].x = 1;
    got[0] = by_call + total + zeroed[1] + previous + tile[1][1] + sizeof unused;
}

__global__ void mirror(int *x)
{
    __shared__ int tile[1024];
    tile[threadIdx.x] = x[threadIdx.x];
    __syncthreads();
    x[threadIdx.x] = tile[1023 - threadIdx.x];
}

/* Returns how many results were wrong. */
extern "C" int run_accepted(void)
{
    dim3 blockDim(1), gridDim(1);
    sides<<<gridDim, blockDim>>>();
    EXPECT(got[0] == 2 && side() == 1 && got[1] == 3 && look_up(0) == 5);
    EXPECT(got[2] == 1 && calls_so_far() == 1 && got[3] == 2 && only_host(1) == 1);
    unmarked<<<1, 1>>>();
    EXPECT(got[0] == 21 && got[1] == 9 && got[2] == 11);

    by_reference<<<1, 1>>>(got[3], got[2]);
    EXPECT(got[3] == 12);
    float gap;
    cudaMemcpyFromSymbol(&gap, gaps, sizeof gap);
    EXPECT(gap == 3);
    make_owner();
    EXPECT(destroyed == 1);
    own_copy<<<1, 3>>>(Owner(5));
    EXPECT(got[0] == 5 && got[1] == 6 && got[2] == 7 && got[7] == 0);
    Operation operation;
    cudaMemcpyFromSymbol(&operation, device_negate, sizeof operation);
    shapes<<<1, 1>>>(1, Wide{{0, 0, 0, 0, 20}}, 0, nullptr, operation, (int(*)[2])got, {0, 300});
    EXPECT(got[0] == 332);
    pack<sizeof(char)><<<1,
                    2>>>(1.5, 'a',
                         40);
    EXPECT(got[0] == 41);
    std::vector<const void *> kernels = {(const void *)inner::nothing};
    cudaLaunchKernel(kernels[0], 1, 1, nullptr);
    EXPECT(got[0] == 9);
    fill(1.f);
    launch_given(fill);
    EXPECT(got[0] == 6);
    locals<double><<<1, 1, 4>>>(3);
    EXPECT(got[0] == 23);

    cudaFuncAttributes attributes;
    cudaFuncGetAttributes(&attributes, pack<32, int>);
    EXPECT(attributes.maxThreadsPerBlock == 64);
    cudaFuncGetAttributes(&attributes, mirror);
    EXPECT(attributes.sharedSizeBytes == 4096 && attributes.maxDynamicSharedSizeBytes == 45056);
    return failures;
}
