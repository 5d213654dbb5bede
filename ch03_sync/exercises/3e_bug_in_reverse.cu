/* Find the bug.
 *
 * data, on the device, holds `groups` groups of 32 ints. This reverses each group in place. Its
 * author says: "Each group belongs to one warp, and a warp runs in lockstep, so I need no
 * barrier." On a real GPU it nearly always gives the right answer.
 *
 * To check it: make grade EX=3e_bug_in_reverse */
enum { THREADS = 128, WARP = 32 };

__global__ void reverse_kernel(int *data, int groups)
{
    __shared__ int tile[THREADS / WARP][WARP];
    int i = blockIdx.x * THREADS + threadIdx.x;
    int warp = threadIdx.x / WARP, lane = threadIdx.x % WARP;
    bool has_group = i / WARP < groups;

    if (has_group) tile[warp][lane] = data[i];
    if (has_group) data[i] = tile[warp][WARP - 1 - lane];
}

extern "C" void reverse_groups(int *data, int groups)
{
    reverse_kernel<<<(groups * WARP + THREADS - 1) / THREADS, THREADS>>>(data, groups);
}
