/* Whole structs that pass between a buffer and a call that cannot be inlined. */
#include "faults.h"

namespace
{
struct Record {
    int fields[8];
};

struct Maker {
    __device__ virtual Record make(int value) const { return Record{{value, 0, 0, 0, 0, 0, 0, value}}; }
};
} // namespace

typedef struct {
    int fields[16];
} Plain;

/* Through these, the compiler cannot know which function is called. */
static __device__ const Maker *volatile maker;
static int (*volatile last_of)(Plain) = [](Plain plain) { return plain.fields[15]; };

static __global__ void make_maker()
{
    maker = new Maker;
}

static __global__ void make_records(Record *records)
{
    records[threadIdx.x] = maker->make((int)threadIdx.x); // out-of-bounds: returned_struct
}

static __global__ void add_records(Record *records)
{
    records[0].fields[0] += records[3].fields[7];
}

SCENARIO(returned_struct)
{
    int *records = blank_ints(4 * 8);
    make_maker<<<1, 1>>>();
    make_records<<<1, bug ? 5 : 4>>>((Record *)records);
    add_records<<<1, 1>>>((Record *)records);
    return fetch(records) == 3;
}

SCENARIO(struct_argument)
{
    int *host = pinned_ints(16);
    cudaMemcpyAsync(host, device_ints(16), sizeof(Plain), cudaMemcpyDeviceToHost);
    if (!bug) cudaDeviceSynchronize();
    return last_of(*(Plain *)host) == 15; // host-race: struct_argument
}
