#include "cusim/runtime/base/hash.h"

#include <string.h>

enum { CHAINS = 4 }; /* that the processor can work on side by side */

/* Every bit of either input reaches the middle of their product, which is folded over the rest. */
static uint64_t mix(uint64_t a, uint64_t b)
{
    __extension__ unsigned __int128 product =
        (unsigned __int128)(a ^ 0x9e3779b97f4a7c15) * (b ^ 0xd1b54a32d192ed03);
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

uint64_t hash_bytes(const void *start, size_t bytes)
{
    uint64_t chains[CHAINS] = {0}, words[CHAINS][2], hash = bytes;
    for (size_t at = 0; at < bytes; at += sizeof words) {
        if (bytes - at >= sizeof words)
            memcpy(words, (const char *)start + at, sizeof words);
        else
            memcpy(memset(words, 0, sizeof words), (const char *)start + at, bytes - at);
        for (int i = 0; i < CHAINS; i++) chains[i] = mix(chains[i] ^ words[i][0], words[i][1]);
    }
    for (int i = 0; i < CHAINS; i++) hash = mix(hash, chains[i]);
    return hash;
}
