/* Where the rooms meet: putting an operation in its stream, and waiting for one. */
#ifndef CUSIM_API_ISSUE_H
#define CUSIM_API_ISSUE_H

#include "cusim/runtime/streams/op.h"
#include "cusim/runtime/timing/explain.h"

/* Orders the operation, checks it against those in flight, and gives it its time. */
void op_issue(Op *op);

void host_wait(Point point, Order how);

/* The same, in a call that holds the host up. That counts as an obstacle if work follows. */
void host_blocked(Obstacle obstacle, Point point, Order how);

/* A query that succeeds is as good as a wait. Each one takes time, so a polling loop ends. */
cudaError_t host_query(Point point, bool is_held);

#endif
