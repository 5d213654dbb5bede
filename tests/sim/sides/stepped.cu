/* For stepping through an optimised kernel, from one basic block to the next. */
__managed__ int numbers[2];

__global__ void step(int *data, int count)
{
    __shared__ int part[2];
    part[threadIdx.x] = (int)threadIdx.x < count ? data[threadIdx.x] : 0;
    __syncthreads();
    data[threadIdx.x] = part[1 - threadIdx.x];
}

int main()
{
    step<<<1, 2>>>(numbers, 2);
    return cudaDeviceSynchronize();
}
