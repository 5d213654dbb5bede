/* A program that times a kernel launches it many times over. The simulator is deterministic, so a
 * launch with the same arguments and the same bytes to read as an earlier one would do just what
 * that did. It is not run: what the earlier one wrote, printed and cost is used again. It is still
 * an operation of its stream, and is checked against other work like any other. */
#ifndef CUSIM_API_REPEAT_H
#define CUSIM_API_REPEAT_H

#include "cusim/runtime/kernel/scheduler.h"
#include "cusim/runtime/streams/op.h"

/* Makes `op` a finished launch and returns true, if it can. `code` tells the kernel from others.
 * Otherwise run the launch, and call repeat_remember() before it is issued. */
bool repeat_launch(Op *op, const Launch *launch, const void *code);
void repeat_remember(const Op *op);

#endif
