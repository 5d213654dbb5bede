#include "common/lab/card.h"

#include "common/errors.h"
#include "common/lab/backend.h"
#include "common/lab/buffers.h"
#include "common/lab/data.h"
#include "common/lab/repeats.h"

#include <stdlib.h>

int card_attribute(enum cudaDeviceAttr attribute)
{
    int device, value;
    CUDA_CHECK(cudaGetDevice(&device));
    CUDA_CHECK(cudaDeviceGetAttribute(&value, attribute, device));
    return value;
}

typedef struct {
    void *to, *from;
    size_t bytes;
} Copy;

static void copy_on_device(void *argument)
{
    Copy *copy = argument;
    CUDA_CHECK(cudaMemcpy(copy->to, copy->from, copy->bytes, cudaMemcpyDeviceToDevice));
}

double card_copy_ms(size_t bytes)
{
    void *noise = host_array(bytes, 1);
    fill_bytes(noise, bytes, 1);
    Copy copy = {device_array(bytes, 1), device_copy_of(noise, bytes, 1), bytes};
    free(noise);

    double ms = card_time_ms(copy_on_device, &copy);
    CUDA_CHECK(cudaFree(copy.to));
    CUDA_CHECK(cudaFree(copy.from));
    return ms;
}

size_t card_repeats(void)
{
    return backend_is_simulator() ? 1 : 7;
}

double card_time_ms(void (*work)(void *), void *argument)
{
    if (!backend_is_simulator()) work(argument);
    return median_event_ms(work, argument, card_repeats());
}
