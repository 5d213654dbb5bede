/* The CUDA calls that build a graph node by node. Each node's work is made by the code that would
 * put it in a stream, and is caught on its way there. */
#include "cusim/runtime/api/copy.h"
#include "cusim/runtime/api/graph.h"
#include "cusim/runtime/api/host_function.h"
#include "cusim/runtime/api/memory.h"

static cudaError_t check_nodes(const Graph *graph, const cudaGraphNode_t *nodes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        bool found = false;
        for (size_t j = graph->nodes.count; nodes && !found && j-- > 0;)
            found = graph->nodes.items[j] == nodes[i];
        if (!found)
            return fail(cudaErrorInvalidValue, "a dependency is not a node of this graph",
                        "add each node before those that depend on it, and count them rightly");
    }
    return cudaSuccess;
}

static cudaError_t add_edge(const Node *from, Node *to)
{
    if (from != to && add_number(&to->after, from->number)) return cudaSuccess;
    return fail(cudaErrorInvalidValue, "an edge is given twice, or leads from a node to itself",
                "name each dependency once");
}

cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                     const cudaGraphNode_t *to, const cudaGraphEdgeData *edges,
                                     size_t count)
{
    HANDLE_CALL(graph, "graph");
    if (edges) unsupported("edges with data");
    TRY(check_nodes(graph, from, count));
    TRY(check_nodes(graph, to, count));
    for (size_t i = 0; i < count; i++) TRY(add_edge(from[i], to[i]));
    return cudaSuccess;
}

/* `status` is that of making the work. */
static cudaError_t add_node(CUSIM_NEW_NODE, const Work *work, cudaError_t status)
{
    work_catch(NULL);
    TRY(status);
    if (!node) return fail_null();
    TRY(check_nodes(graph, after, count));
    *node = graph_add(graph, *work);
    for (size_t i = 0; i < count; i++) TRY(add_edge(after[i], *node));
    return cudaSuccess;
}

cudaError_t cudaGraphAddEmptyNode(CUSIM_NEW_NODE)
{
    HANDLE_CALL(graph, "graph");
    return add_node(node, graph, after, count, &(Work){.type = cudaGraphNodeTypeEmpty},
                    cudaSuccess);
}

cudaError_t cudaGraphAddKernelNode(CUSIM_NEW_NODE, const struct cudaKernelNodeParams *kernel)
{
    HANDLE_CALL(graph, "graph");
    Node made = {.work.type = cudaGraphNodeTypeKernel};
    return add_node(node, graph, after, count, &made.work, set_kernel(&made, kernel));
}

cudaError_t cudaGraphAddMemcpyNode(CUSIM_NEW_NODE, const struct cudaMemcpy3DParms *order)
{
    HANDLE_CALL(graph, "graph");
    if (!order) return fail_null();
    Side to = box(order->dstPtr, order->dstPos), from = box(order->srcPtr, order->srcPos);
    Work work = {.type = cudaGraphNodeTypeMemcpy};
    work_catch(&work);
    return add_node(node, graph, after, count, &work,
                    copy(to, from, order->extent, order->kind, 0, ASYNC));
}

cudaError_t cudaGraphAddMemcpyNode1D(CUSIM_NEW_NODE, void *to, const void *from, size_t bytes,
                                     enum cudaMemcpyKind kind)
{
    HANDLE_CALL(graph, "graph");
    Work work = {.type = cudaGraphNodeTypeMemcpy};
    work_catch(&work);
    return add_node(node, graph, after, count, &work,
                    copy(rows(to, bytes), rows(from, bytes), area(bytes, 1), kind, 0, ASYNC));
}

cudaError_t cudaGraphAddMemsetNode(CUSIM_NEW_NODE, const struct cudaMemsetParams *order)
{
    HANDLE_CALL(graph, "graph");
    if (!order) return fail_null();
    unsigned size = order->elementSize;
    if ((size != 1 && size != 2 && size != 4) || order->width == 0 || order->height == 0)
        return fail(cudaErrorInvalidValue, "the element's size, the width or the height is wrong",
                    "give an elementSize of 1, 2 or 4, and a height of at least 1");
    uint32_t pattern = size == 1   ? in_every_byte((int)order->value)
                       : size == 2 ? (order->value & 0xffff) * 0x10001
                                   : order->value;
    Work work = {.type = cudaGraphNodeTypeMemset};
    work_catch(&work);
    return add_node(node, graph, after, count, &work,
                    fill(rows(order->dst, order->pitch), pattern,
                         area(order->width * size, order->height), 0, ASYNC));
}

cudaError_t cudaGraphAddHostNode(CUSIM_NEW_NODE, const struct cudaHostNodeParams *call)
{
    HANDLE_CALL(graph, "graph");
    if (!call || !call->fn) return fail_null();
    Work work = {.type = cudaGraphNodeTypeHost};
    work_catch(&work);
    return add_node(node, graph, after, count, &work,
                    submit_host_function(NULL, call->fn, call->userData));
}

cudaError_t cudaGraphAddMemAllocNode(CUSIM_NEW_NODE, struct cudaMemAllocNodeParams *order)
{
    HANDLE_CALL(graph, "graph");
    if (!node || !order) return fail_null();
    TRY(check_nodes(graph, after, count));
    const struct cudaMemPoolProps *pool = &order->poolProps;
    if (pool->allocType != cudaMemAllocationTypePinned ||
        pool->location.type != cudaMemLocationTypeDevice || pool->location.id != 0)
        return fail(
            cudaErrorInvalidValue, "poolProps does not ask for this device's memory",
            "set its allocType to cudaMemAllocationTypePinned, and its location to device 0");
    Work work = {.type = cudaGraphNodeTypeMemAlloc};
    work_catch(&work);
    return add_node(node, graph, after, count, &work,
                    submit_allocation(NULL, &order->dptr, order->bytesize));
}

cudaError_t cudaGraphAddMemFreeNode(CUSIM_NEW_NODE, void *pointer)
{
    HANDLE_CALL(graph, "graph");
    Work work = {.type = cudaGraphNodeTypeMemFree};
    work_catch(&work);
    return add_node(node, graph, after, count, &work, submit_free(NULL, pointer));
}

cudaError_t cudaGraphAddChildGraphNode(CUSIM_NEW_NODE, cudaGraph_t child)
{
    HANDLE_CALL(graph, "graph");
    if (!child || child == graph)
        return fail(cudaErrorInvalidValue, "the child is NULL, or is the graph itself",
                    "pass another graph");
    handle_check(child, "graph");
    TRY(add_node(node, graph, after, count, &(Work){.type = cudaGraphNodeTypeGraph}, cudaSuccess));
    (*node)->child = graph_copy(child);
    return cudaSuccess;
}
