/* Two jobs overlap when nothing orders them. A wait on the host orders them, and so does sharing a
 * stream: each serial version adds one of the two. */
#include "overlaps.h"

#include "common/errors.h"
#include "common/lab/timeline.h"

static void kernel_with_host(const Rig *rig, bool serial)
{
    queue_kernel(rig, 0, rig->streams[0]);
    if (serial) CUDA_CHECK(cudaStreamSynchronize(rig->streams[0]));
    work_on_host(rig);
}

static void kernel_with_kernel(const Rig *rig, bool serial)
{
    queue_kernel(rig, 0, rig->streams[0]);
    queue_kernel(rig, 1, rig->streams[serial ? 0 : 1]);
}

static void kernel_with_copy(const Rig *rig, bool serial)
{
    queue_kernel(rig, 0, rig->streams[0]);
    queue_upload(rig, rig->streams[serial ? 0 : 1]);
}

static void host_with_copy(const Rig *rig, bool serial)
{
    queue_upload(rig, rig->streams[0]);
    if (serial) CUDA_CHECK(cudaStreamSynchronize(rig->streams[0]));
    work_on_host(rig);
}

static void copy_with_copy(const Rig *rig, bool serial)
{
    queue_upload(rig, rig->streams[0]);
    queue_download(rig, rig->streams[serial ? 0 : 1]);
}

const Overlap OVERLAPS[OVERLAP_COUNT] = {
    {"kernel with host", kernel_with_host, SPAN_KERNEL, SPAN_HOST, KERNEL_0},
    {"kernel with kernel", kernel_with_kernel, SPAN_KERNEL, SPAN_KERNEL, KERNEL_0 | KERNEL_1},
    {"kernel with copy", kernel_with_copy, SPAN_KERNEL, SPAN_UPLOAD, KERNEL_0 | UPLOADED},
    {"host with copy", host_with_copy, SPAN_HOST, SPAN_UPLOAD, UPLOADED},
    {"copy with copy", copy_with_copy, SPAN_UPLOAD, SPAN_DOWNLOAD, UPLOADED | DOWNLOADED},
};
