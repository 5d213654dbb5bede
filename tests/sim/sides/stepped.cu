/* For stepping through an optimised kernel, from one basic block to the next. */
__managed__ int numbers[2];

__global__ void step(int count)
{
    numbers[0] = count;
    if (count > 1) {
        numbers[1] = 7;
        __syncthreads();
    }
}

int main(int argc, char **)
{
    step<<<1, 1>>>(argc + 1);
    return cudaDeviceSynchronize();
}
