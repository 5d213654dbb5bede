#include "cusim/runtime/base/card.h"

#include "cusim/runtime/base/report.h"

#include <cusim.h>
#include <stdlib.h>

#define CARD_VALUE(field, type, attribute, number, value) .field = (value),
static struct cudaDeviceProp the_card = {.name = "cusim simulated GPU",
                                         .maxThreadsDim = {1024, 1024, 64},
                                         .maxGridSize = {INT_MAX, 65535, 65535},
                                         CUSIM_CARD(CARD_VALUE)};

const struct cudaDeviceProp *card(void)
{
    if (the_card.totalGlobalMem == 0) {
        const char *setting = getenv("CUSIM_MEMORY_MB");
        char *end = "";
        size_t mb = setting ? strtoul(setting, &end, 10) : 4096;
        if (*end || mb == 0 || mb > 1 << 20)
            report_error(report("api-misuse", NULL, "CUSIM_MEMORY_MB must be from 1 to 1048576"));
        the_card.totalGlobalMem = mb << 20;
    }
    return &the_card;
}

void cusim_set_device_memory(size_t bytes)
{
    the_card.totalGlobalMem = bytes;
}

int blocks_per_sm(unsigned threads, size_t shared_bytes)
{
    if (threads == 0 || threads > (unsigned)the_card.maxThreadsPerBlock) return 0;
    size_t by_threads = the_card.maxThreadsPerMultiProcessor / ((threads + 31) / 32 * 32);
    size_t by_shared =
        the_card.sharedMemPerMultiprocessor / (shared_bytes + the_card.reservedSharedMemPerBlock);
    return (int)MIN((size_t)the_card.maxBlocksPerMultiProcessor, MIN(by_threads, by_shared));
}
