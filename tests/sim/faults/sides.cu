/* What nvcc builds, but a GPU gets wrong: addresses from the other side, parameters that lead to the
 * host, launches that are refused, and local variables that were never set. */
#include "faults.h"

extern __shared__ int dynamic[];

namespace
{
typedef int (*Operation)(int);

int host_negate(int x)
{
    return -x;
}
__host__ __device__ int negate(int x)
{
    return -x;
}
__device__ int device_negate(int x)
{
    return -x;
}
__device__ Operation negate_on_device = negate;

__global__ void apply(Operation operation, int *x)
{
    *x = operation(x[1]); // wrong-side: address_of_host_function
}

__global__ void apply_marked(Operation operation, int *x)
{
    *x = operation(x[1]); // wrong-side: address_taken_on_host
}

Operation address_on_device()
{
    Operation operation = nullptr;
    cudaMemcpyFromSymbol(&operation, negate_on_device, sizeof operation);
    return operation;
}

struct Shape {
    __host__ __device__ virtual int area() const { return 4; }
};

__global__ void build(Shape *place)
{
    new (place) Shape;
}

__global__ void measure(const Shape *shape, int *x)
{
    *x = shape->area(); // wrong-side: object_built_on_host
}

__global__ void set_to_five(int &x)
{
    x = 5; // invalid-pointer: reference_to_host
}

__global__ void __launch_bounds__(64) bounded(int *x)
{
    x[threadIdx.x] = 1;
}

__global__ void two_kinds_of_shared(int *x)
{
    __shared__ int fixed[8192];
    fixed[threadIdx.x] = dynamic[threadIdx.x] = 1;
    __syncthreads();
    *x = fixed[0] + dynamic[0];
}

__global__ void count_calls(int *x, int slot)
{
    static int calls[2];
    *x = ++calls[slot]; // out-of-bounds: static_local
}

__global__ void add_up(int *x)
{
    int sum;
    for (int i = 0; i < 3; i++) sum += x[i]; // uninitialized: sum_never_set
    *x = sum;
}

__global__ void add_in_pairs(int *x, bool set)
{
    float sums[2];
    for (int i = 0; i < 1 + set; i++) sums[i] = 0;
    for (int i = 0; i < 4; i++) sums[i % 2] += (float)x[i];
    *x = (int)(sums[0] + sums[1]); // uninitialized: sums_partly_set
}
} // namespace

SCENARIO(address_of_host_function)
{
    int *x = device_ints(2);
    apply<<<1, 1>>>(bug ? host_negate : address_on_device(), x);
    return fetch(x) == -1;
}

SCENARIO(address_taken_on_host)
{
    int *x = device_ints(2);
    apply_marked<<<1, 1>>>(bug ? negate : address_on_device(), x);
    return fetch(x) == -1;
}

SCENARIO(device_function_run_by_host)
{
    const volatile Operation operation = bug ? device_negate : negate;
    return operation(1) == -1; // wrong-side: device_function_run_by_host
}

SCENARIO(object_built_on_host)
{
    int *x = blank_ints(1);
    Shape on_host, *shape = (Shape *)blank_ints(2);
    cudaMemcpy(shape, (void *)&on_host, sizeof on_host, cudaMemcpyHostToDevice);
    if (!bug) build<<<1, 1>>>(shape);
    measure<<<1, 1>>>(shape, x);
    return fetch(x) == 4;
}

SCENARIO(reference_to_host)
{
    int on_host = 0, *x = blank_ints(1);
    set_to_five<<<1, 1>>>(bug ? on_host : *x);
    return fetch(x) == 5;
}

SCENARIO(beyond_launch_bounds)
{
    int *x = blank_ints(65);
    bounded<<<1, bug ? 65 : 64>>>(x); // api-misuse: beyond_launch_bounds
    return fetch(x) == 1;
}

SCENARIO(static_plus_dynamic_shared)
{
    int *x = blank_ints(1);
    if (!bug) cudaFuncSetAttribute(two_kinds_of_shared, cudaFuncAttributeMaxDynamicSharedMemorySize, 32768);
    two_kinds_of_shared<<<1, 1, 32768>>>(x); // api-misuse: static_plus_dynamic_shared
    return fetch(x) == 2;
}

SCENARIO(static_local)
{
    int *x = blank_ints(1);
    count_calls<<<1, 1>>>(x, 1);
    count_calls<<<1, 1>>>(x, bug ? 2 : 1);
    return fetch(x) == 2;
}

SCENARIO(sum_never_set)
{
    int *x = device_ints(4);
    if (bug) add_up<<<1, 1>>>(x);
    return fetch(x) == 0;
}

SCENARIO(sums_partly_set)
{
    int *x = device_ints(4);
    add_in_pairs<<<1, 1>>>(x, !bug);
    return fetch(x) == 6;
}
