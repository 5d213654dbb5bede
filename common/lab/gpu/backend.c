/* The GPU back end: names the card, or hands over to the twin. */
#include "common/lab/backend.h"

#include "common/errors.h"

#include <errno.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

extern const char twin_path[];

static void run_twin(char **argv)
{
    char *self = realpath("/proc/self/exe", NULL), *twin;
    if (!self || asprintf(&twin, "%s/%s", dirname(self), twin_path) < 0)
        die("cannot find this program's own folder: %s", strerror(errno));
    execv(twin, argv);
    die("cannot run the simulator twin %s: %s. Run make again.", twin, strerror(errno));
}

/* Only a missing driver or device is a reason to fall back. Any other error must be seen. */
bool backend_has_gpu(void)
{
    int driver = 0, devices = 0;
    cudaError_t status = cudaGetDeviceCount(&devices);
    cudaDriverGetVersion(&driver);
    if (driver == 0 || status == cudaErrorNoDevice || status == cudaErrorStubLibrary) return false;
    if (status == cudaErrorInsufficientDriver)
        die("the NVIDIA driver supports CUDA %d.%d, but this was built with CUDA %d.%d. Update the "
            "driver, build with an older toolkit, or add --check to use the simulator.",
            driver / 1000, driver % 1000 / 10, CUDART_VERSION / 1000, CUDART_VERSION % 1000 / 10);
    cuda_check(status, "cudaGetDeviceCount(&devices)", __FILE__, __LINE__);
    return devices > 0;
}

void backend_start(char **argv, bool check)
{
    if (check) run_twin(argv);
    if (!backend_has_gpu()) {
        setenv("COURSE_FOUND_NO_GPU", "1", 1); /* so that the twin's first line says why it runs */
        run_twin(argv);
    }
    struct cudaDeviceProp device;
    CUDA_CHECK(cudaGetDeviceProperties(&device, 0));
    printf("Back end: GPU, %s, CUDA %d.%d\n", device.name, CUDART_VERSION / 1000,
           CUDART_VERSION % 1000 / 10);
}

void backend_show_progress(void)
{
    /* Nothing in the course keeps a GPU busy for long. */
}

bool backend_is_simulator(void)
{
    return false;
}

const char *backend_times(void)
{
    return "measured";
}
