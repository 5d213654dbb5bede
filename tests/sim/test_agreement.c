/* The simulator and a GPU must give the same results and the same error codes. */
#include "tests/support/test.h"

#include "common/lab/data.h"
#include "tests/sim/agreement/agreement.h"

#include <stdlib.h>

/* An error is also left for cudaGetLastError, once. */
#define ck_assert_fails(call, code)                                                                \
    do {                                                                                           \
        ck_assert_int_eq(call, code);                                                              \
        ck_assert_int_eq(cudaPeekAtLastError(), code);                                             \
        ck_assert_int_eq(cudaGetLastError(), code);                                                \
        ck_assert_cuda(cudaGetLastError());                                                        \
    } while (0)

START_TEST(kernel_language)
{
    int line = check_language(_i);
    ck_assert_msg(line == 0, "agreement/language.cu:%d is false", line);
}
END_TEST

START_TEST(thrust)
{
    int line = check_thrust();
    ck_assert_msg(line == 0, "agreement/thrust.cu:%d is false", line);
}
END_TEST

START_TEST(bad_launches)
{
    const dim3 one = {1, 1, 1}, bad_blocks[] = {{1025, 1, 1}, {32, 33, 1}, {1, 1, 65}, {0, 1, 1}};
    const dim3 bad_grids[] = {{0, 1, 1}, {1, 65536, 1}};
    cudaError_t code = launch_nothing(one, one, 49 << 10, false);
    ck_assert(code == cudaErrorInvalidValue || code == cudaErrorInvalidConfiguration);
    for (int i = 0; i < COUNT(bad_blocks) + COUNT(bad_grids); i++) {
        code = i < COUNT(bad_blocks)
                   ? launch_nothing(one, bad_blocks[i], 0, false)
                   : launch_nothing(bad_grids[i - COUNT(bad_blocks)], one, 0, false);
        ck_assert(code == cudaErrorInvalidValue ||
                  code == cudaErrorInvalidConfiguration); /* 13, 12 */
    }
    ck_assert_int_eq(launch_nothing((dim3){1 << 20, 1, 1}, one, 0, true),
                     cudaErrorCooperativeLaunchTooLarge);
    ck_assert_cuda(allow_shared_bytes(49 << 10));
    ck_assert_cuda(launch_nothing(one, one, 49 << 10, false));
    ck_assert_cuda(cudaDeviceSynchronize());
}
END_TEST

START_TEST(memory_errors)
{
    void *device, *pinned;
    char ordinary[8] = "";
    ck_assert_fails(cudaMalloc(&device, (size_t)1 << 46), cudaErrorMemoryAllocation);
    ck_assert_fails(cudaSetDevice(99), cudaErrorInvalidDevice);
    ck_assert_cuda(cudaMalloc(&device, 0));
    ck_assert_cuda(cudaFree(device));
    ck_assert_cuda(cudaMalloc(&device, 1024));
    ck_assert_cuda(cudaMallocHost(&pinned, 1024));

    ck_assert_fails(cudaMemcpy(device, pinned, 8, (enum cudaMemcpyKind)9),
                    cudaErrorInvalidMemcpyDirection);
    ck_assert_fails(cudaMemcpy(NULL, pinned, 8, cudaMemcpyHostToDevice), cudaErrorInvalidValue);
    ck_assert_fails(cudaMemcpy2D(device, 8, pinned, 8, 16, 2, cudaMemcpyDefault),
                    cudaErrorInvalidPitchValue);
    ck_assert_fails(cudaMemcpy2D(device, 8, pinned, 8, 16, 1, cudaMemcpyDefault),
                    cudaErrorInvalidValue);
    ck_assert_fails(cudaMemcpy(ordinary, device, 8, cudaMemcpyHostToDevice), cudaErrorInvalidValue);
    ck_assert_fails(cudaMemcpyToSymbol(ordinary, pinned, 8, 0, cudaMemcpyHostToDevice),
                    cudaErrorInvalidSymbol);
    ck_assert_fails(cudaMemset(ordinary, 0, 8), cudaErrorInvalidValue);
    ck_assert_fails(cudaHostUnregister(ordinary), cudaErrorHostMemoryNotRegistered);
    ck_assert_fails(cudaFree(ordinary), cudaErrorInvalidValue);
    ck_assert_fails(cudaFree(pinned), cudaErrorInvalidValue);
    ck_assert_fails(cudaFreeHost(device), cudaErrorInvalidValue);
    ck_assert_cuda(cudaFreeHost(pinned));
    ck_assert_cuda(cudaFree(device));
    ck_assert_fails(cudaFree(device), cudaErrorInvalidValue);
    ck_assert_str_eq(cudaGetErrorString(cudaErrorMemoryAllocation), "out of memory");
    ck_assert_str_eq(cudaGetErrorName(cudaErrorNotReady), "cudaErrorNotReady");
}
END_TEST

START_TEST(events_and_queries)
{
    cudaEvent_t start, stop, untimed;
    float ms;
    ck_assert_cuda(cudaEventCreate(&start));
    ck_assert_cuda(cudaEventCreate(&stop));
    ck_assert_cuda(cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming));
    ck_assert_cuda(cudaEventQuery(stop));
    ck_assert_fails(cudaEventElapsedTime(&ms, start, stop), cudaErrorInvalidResourceHandle);

    ck_assert_cuda(cudaEventRecord(start, 0));
    ck_assert_cuda(launch_slow_kernel(0));
    ck_assert_cuda(cudaEventRecord(stop, 0));
    ck_assert_cuda(cudaEventRecord(untimed, 0));
    ck_assert_int_eq(cudaStreamQuery(0), cudaErrorNotReady);
    ck_assert_int_eq(cudaEventElapsedTime(&ms, start, stop), cudaErrorNotReady);
    ck_assert_cuda(cudaGetLastError());
    while (cudaEventQuery(untimed) == cudaErrorNotReady) continue;
    ck_assert_cuda(cudaEventElapsedTime(&ms, start, stop));
    ck_assert_fails(cudaEventElapsedTime(&ms, start, untimed), cudaErrorInvalidResourceHandle);
    ck_assert_cuda(cudaEventDestroy(start));
    ck_assert_cuda(cudaEventDestroy(stop));
    ck_assert_cuda(cudaEventDestroy(untimed));
}
END_TEST

START_TEST(pitched_copies)
{
    char in[3][5][7], out[5][7];
    fill_bytes(in, sizeof in, 1);
    struct cudaMemcpy3DParms copy = {.extent = {7, 5, 3}, .kind = cudaMemcpyHostToDevice};
    copy.srcPtr = (struct cudaPitchedPtr){in, 7, 7, 5};
    ck_assert_cuda(cudaMalloc3D(&copy.dstPtr, copy.extent));
    ck_assert_cuda(cudaMemcpy3D(&copy));

    size_t pitch = copy.dstPtr.pitch;
    char *last_slice = (char *)copy.dstPtr.ptr + pitch * 2 * 5;
    ck_assert_cuda(cudaMemset2D(last_slice + 1, pitch, 9, 2, 4));
    ck_assert_cuda(cudaMemcpy2D(out, 7, last_slice, pitch, 7, 5, cudaMemcpyDeviceToHost));
    for (int row = 0; row < 4; row++) in[2][row][1] = in[2][row][2] = 9;
    ck_assert_mem_eq(out, in[2], sizeof out);
    ck_assert_cuda(cudaFree(copy.dstPtr.ptr));
}
END_TEST

START_TEST(kinds_of_pointer)
{
    enum { PAGE = 4096 };
    void *pointers[4] = {aligned_alloc(PAGE, PAGE)};
    ck_assert_cuda(cudaMallocHost(&pointers[cudaMemoryTypeHost], 8));
    ck_assert_cuda(cudaMalloc(&pointers[cudaMemoryTypeDevice], 8));
    ck_assert_cuda(cudaMallocManaged(&pointers[cudaMemoryTypeManaged], 8, cudaMemAttachGlobal));
    for (int type = 0; type < COUNT(pointers); type++) {
        struct cudaPointerAttributes attributes;
        ck_assert_cuda(cudaPointerGetAttributes(&attributes, (char *)pointers[type] + 4));
        ck_assert_int_eq(attributes.type, type);
    }
    ck_assert_cuda(cudaHostRegister(pointers[0], PAGE, 0));
    ck_assert_fails(cudaHostRegister(pointers[0], PAGE, 0), cudaErrorHostMemoryAlreadyRegistered);
    ck_assert_cuda(cudaHostUnregister(pointers[0]));
    free(pointers[0]);
    ck_assert_cuda(cudaFreeHost(pointers[1]));
    ck_assert_cuda(cudaFree(pointers[2]));
    ck_assert_cuda(cudaFree(pointers[3]));
}
END_TEST

START_TEST(priorities_are_kept_within_range)
{
    cudaStream_t stream;
    int least, greatest, priority;
    ck_assert_cuda(cudaDeviceGetStreamPriorityRange(&least, &greatest));
    ck_assert_cuda(cudaStreamCreateWithPriority(&stream, 0, greatest - 100));
    ck_assert_cuda(cudaStreamGetPriority(stream, &priority));
    ck_assert_int_eq(priority, greatest);
    ck_assert_cuda(cudaStreamDestroy(stream));
}
END_TEST

/* On a GPU nothing works after this one, so it comes last. */
START_TEST(a_failed_kernel_sticks)
{
    void *device;
    ck_assert_cuda(launch_failing_kernel(true));
    ck_assert_int_eq(cudaDeviceSynchronize(), cudaErrorAssert);
    ck_assert_int_eq(cudaGetLastError(), cudaErrorAssert);
    ck_assert_int_eq(cudaMalloc(&device, 8), cudaErrorAssert);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, kernel_language, 0, LANGUAGE_CHECKS);
    tcase_add_test(tests, thrust);
    tcase_add_test(tests, bad_launches);
    tcase_add_test(tests, memory_errors);
    tcase_add_test(tests, events_and_queries);
    tcase_add_test(tests, pitched_copies);
    tcase_add_test(tests, kinds_of_pointer);
    tcase_add_test(tests, priorities_are_kept_within_range);
    tcase_add_test(tests, a_failed_kernel_sticks);
}
