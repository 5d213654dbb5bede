#include "cusim/runtime/streams/op.h"

#include "cusim/runtime/base/lock.h"
#include "cusim/runtime/streams/range.h"

static LIST(Op *) ops;

Op *op_new(CusimOpKind kind, const char *name, Stream *stream, const Place *place)
{
    Op *op = zeroed(sizeof *op);
    op->facts = (CusimOp){.kind = kind, .name = name, .stream = stream->number};
    op->facts.range = range_name_now();
    op->facts.graph_launch = stream->graph_launch;
    op->facts.graph_instance = stream->graph_instance;
    op->stream = stream;
    op->in_graph = stream->in_graph;
    op->place = place;
    return op;
}

void op_log(Op *op)
{
    APPEND(ops, op);
}

size_t cusim_op_count(void)
{
    return ops.count;
}

CusimOp cusim_op(size_t index)
{
    LOCKED;
    return op_at(index)->facts;
}

Op *op_at(size_t index)
{
    return ops.items[index];
}

const char *op_describe(const Op *op)
{
    const char *prefix = op->facts.kind == CUSIM_KERNEL                           ? "kernel "
                         : op->facts.kind == CUSIM_THRUST && !op->is_library_call ? "thrust::"
                                                                                  : "";
    return text("%s%s in %s", prefix, op->facts.name, stream_describe(op->stream));
}
