#include "tests/speed/tuning/peers.h"

#include <cub/device/device_scan.cuh>

cudaError_t scan_with_cub(const float *in, float *out, int n, void *scratch, size_t *scratch_bytes)
{
    return cub::DeviceScan::InclusiveSum(scratch, *scratch_bytes, in, out, n);
}
