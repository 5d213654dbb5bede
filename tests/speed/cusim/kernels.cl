/* The kernels of kernels.cu, in OpenCL. All take the same arguments. */

kernel void add(global const int *a, global const int *b, global int *sums, int n)
{
    int i = get_global_id(0);
    if (i < n) sums[i] = a[i] + b[i];
}

kernel void reduce(global const int *a, global const int *unused, global int *sums, int n)
{
    local int part[BLOCK];
    int t = get_local_id(0), i = get_global_id(0);
    part[t] = i < n ? a[i] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int step = BLOCK / 2; step > 0; step /= 2) {
        if (t < step) part[t] += part[t + step];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (t == 0) sums[get_group_id(0)] = part[0];
}

kernel void multiply(global const int *a, global const int *b, global int *product, int side)
{
    local int left[TILE][TILE], right[TILE][TILE];
    int x = get_local_id(0), y = get_local_id(1);
    int column = get_global_id(0), row = get_global_id(1), sum = 0;
    for (int at = 0; at < side; at += TILE) {
        left[y][x] = a[row * side + at + x];
        right[y][x] = b[(at + y) * side + column];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < TILE; k++) sum += left[y][k] * right[k][x];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    product[row * side + column] = sum;
}

kernel void histogram(global const int *a, global const int *unused, global int *bins, int n)
{
    int i = get_global_id(0);
    if (i < n) atomic_add(&bins[a[i]], 1);
}
