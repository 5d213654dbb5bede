#include "cusim/runtime/timing/counts.h"

void counts_note_pointer(const void *address, size_t item_bytes, size_t alignment, bool is_restrict)
{
    (void)address, (void)item_bytes, (void)alignment, (void)is_restrict;
}

void counts_begin(const Launch *launch)
{
    (void)launch;
}

void counts_end(Op *op)
{
    (void)op;
}
