#include "kernel.h"

int first_output(void (*kernel)(int *data, bool bug), int blocks, int threads, bool bug)
{
    int *data = device_ints(4096);
    kernel<<<blocks, threads>>>(data, bug);
    return fetch(data);
}
