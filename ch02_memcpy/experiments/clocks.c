/* A call's return and the end of its work are two different moments. These parts time both. */
#include "clocks.h"

#include "../kernels.h"
#include "arrays.h"

#include "common/errors.h"
#include "common/lab/backend.h"
#include "common/lab/buffers.h"
#include "common/lab/card.h"
#include "common/timer.h"

#include <stdio.h>

void compare_clocks(void)
{
    Arrays arrays = fresh_arrays();
    cudaEvent_t start, stop;
    CUDA_CHECK(cudaEventCreate(&start));
    CUDA_CHECK(cudaEventCreate(&stop));

    double returned = 0, finished = 0;
    float between_events = 0;
    for (int run = 0; run < 3; run++) { /* the early runs warm up: they load the kernel, for one */
        double began = host_ms();
        CUDA_CHECK(cudaEventRecord(start, 0));
        CUDA_CHECK(launch_step(arrays.device, arrays.n));
        CUDA_CHECK(cudaEventRecord(stop, 0));
        returned = host_ms() - began;
        CUDA_CHECK(cudaEventSynchronize(stop));
        finished = host_ms() - began;
        CUDA_CHECK(cudaEventElapsedTime(&between_events, start, stop));
    }
    arrays_check(&arrays, arrays.device, 3);

    printf("  one kernel on %zu bytes, in %s ms\n", arrays.bytes, backend_times());
    printf("  host clock, no waiting   %8.3f   only the time to queue it\n", returned);
    printf("  host clock, after a wait %8.3f\n", finished);
    printf("  between two events       %8.3f\n", between_events);
    printf("  a copy of the same bytes %8.3f   the floor\n", card_copy_ms(arrays.bytes));

    CUDA_CHECK(cudaEventDestroy(start));
    CUDA_CHECK(cudaEventDestroy(stop));
}

static void time_return(const char *name, Arrays *arrays, const unsigned *from, bool async)
{
    unsigned *to = device_array(arrays->n, sizeof *to);
    double returned = 0, finished = 0;
    for (int run = 0; run < 3; run++) {
        double began = host_ms();
        if (async)
            CUDA_CHECK(cudaMemcpyAsync(to, from, arrays->bytes, cudaMemcpyDefault, 0));
        else
            CUDA_CHECK(cudaMemcpy(to, from, arrays->bytes, cudaMemcpyDefault));
        returned = host_ms() - began;
        CUDA_CHECK(cudaDeviceSynchronize());
        finished = host_ms() - began;
    }
    if (arrays_check(arrays, to, 0))
        printf("  %-16s from %-9s %9.3f %9.3f %13.0f%%\n", async ? "cudaMemcpyAsync" : "cudaMemcpy",
               name, returned, finished, 100 * returned / finished);
    CUDA_CHECK(cudaFree(to));
}

void show_waits(void)
{
    Arrays arrays = fresh_arrays();
    printf("  to the device, in %s ms    returned  finished  host held for\n", backend_times());
    time_return("pinned", &arrays, arrays.pinned, false);
    time_return("device", &arrays, arrays.device, false);
    time_return("pinned", &arrays, arrays.pinned, true);
    time_return("ordinary", &arrays, arrays.ordinary, true);
}
