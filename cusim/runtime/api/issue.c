#include "cusim/runtime/api/issue.h"

#include "cusim/runtime/base/errors.h"
#include "cusim/runtime/streams/hazard.h"
#include "cusim/runtime/streams/suspect.h"
#include "cusim/runtime/timing/model.h"

void op_issue(Op *op)
{
    Stream *stream = op->stream;
    op->ready = stream_ready(stream);
    op->step = stream_next_step(stream);
    op->clock = clock_with(op->ready.clock, stream->slot, op->step);
    explain_issue(op);
    op_log(op);
    hazard_check_op(op);
    model_schedule(op);
    stream_extend(stream, op_end(op));
    suspect_op_ended(op);
}

void host_wait(Point point, Order how)
{
    host = point_later(host, point, how);
    suspect_settle();
    call_host_waited();
    kernel_output_flush();
}

void host_blocked(Obstacle obstacle, Point point, Order how)
{
    explain_wait(obstacle, point);
    if (point.ms > host.ms) point.ms += WAKE_MS;
    host_wait(point, how);
}
