#include "cusim/runtime/api/graph.h"

#include "cusim/runtime/api/launch.h"

#include <stdlib.h>

Graph *graph_new(void)
{
    return zeroed(sizeof(Graph));
}

Node *graph_add(Graph *graph, Work work)
{
    Node *node = zeroed(sizeof *node);
    *node = (Node){graph, graph->nodes.count, work, {0}, NULL};
    return APPEND(graph->nodes, node);
}

bool add_number(NodeNumbers *numbers, size_t number)
{
    for (size_t i = 0; i < numbers->count; i++)
        if (numbers->items[i] == number) return false;
    APPEND(*numbers, number);
    return true;
}

static void add_copies(Graph *to, const Graph *from)
{
    size_t first = to->nodes.count;
    for (size_t i = 0; i < from->nodes.count; i++) {
        const Node *old = from->nodes.items[i];
        Node *node = graph_add(to, work_copy(old->work));
        for (size_t j = 0; j < old->after.count; j++)
            APPEND(node->after, first + old->after.items[j]);
        if (old->child) node->child = graph_copy(old->child);
    }
}

Graph *graph_copy(const Graph *graph)
{
    Graph *copy = graph_new();
    add_copies(copy, graph);
    return copy;
}

/* The child's nodes come after all that `parent` did, and `parent`, now empty, after them. */
static void splice_child(Node *parent)
{
    Graph *graph = parent->graph;
    size_t first = graph->nodes.count, edges = parent->after.count;
    add_copies(graph, parent->child);
    for (size_t i = first; i < graph->nodes.count; i++) {
        for (size_t j = 0; j < edges; j++)
            APPEND(graph->nodes.items[i]->after, parent->after.items[j]);
        APPEND(parent->after, i);
    }
}

Graph *graph_flat_copy(const Graph *graph)
{
    Graph *copy = graph_copy(graph);
    for (size_t i = 0; i < copy->nodes.count; i++)
        if (copy->nodes.items[i]->child) splice_child(copy->nodes.items[i]);
    return copy;
}

/* The structs stay, so that a stale handle can be recognised. */
void graph_free(Graph *graph)
{
    for (size_t i = 0; i < graph->nodes.count; i++) {
        Node *node = graph->nodes.items[i];
        if (node->child) graph_free(node->child);
        free(node->work.data);
        free(node->after.items);
        node->work.data = node->after.items = NULL;
    }
    free(graph->nodes.items);
    *graph = (Graph){0};
}

cudaError_t cudaGraphCreate(cudaGraph_t *graph, unsigned flags)
{
    CUDA_CALL;
    if (!graph) return fail_null();
    if (flags) return fail(cudaErrorInvalidValue, "the flags are not 0", "pass 0");
    handle_add(*graph = graph_new(), "graph");
    return cudaSuccess;
}

cudaError_t cudaGraphClone(cudaGraph_t *clone, cudaGraph_t graph)
{
    HANDLE_CALL(graph, "graph");
    if (!clone) return fail_null();
    handle_add(*clone = graph_copy(graph), "graph");
    return cudaSuccess;
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph)
{
    HANDLE_CALL(graph, "graph");
    handle_kill(graph);
    graph_free(graph);
    return cudaSuccess;
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count)
{
    HANDLE_CALL(graph, "graph");
    if (!count) return fail_null();
    for (size_t i = 0; nodes && i < *count; i++)
        nodes[i] = i < graph->nodes.count ? graph->nodes.items[i] : NULL;
    *count = nodes ? MIN(*count, graph->nodes.count) : graph->nodes.count;
    return cudaSuccess;
}

cudaError_t cudaGraphNodeGetType(cudaGraphNode_t node, enum cudaGraphNodeType *type)
{
    CUDA_CALL;
    if (!node || !type) return fail_null();
    *type = node->work.type;
    return cudaSuccess;
}

cudaError_t set_kernel(Node *node, const struct cudaKernelNodeParams *kernel)
{
    if (!node || !kernel) return fail_null();
    if (node->work.type != cudaGraphNodeTypeKernel)
        return fail(cudaErrorInvalidValue, "the node is not a kernel", "pass a kernel's node");
    if (kernel->extra) unsupported("a kernel node's `extra` parameters");
    void *old_data = node->work.data;
    work_catch(&node->work);
    cudaError_t status = launch_by_address(kernel->func, kernel->gridDim, kernel->blockDim,
                                           kernel->kernelParams, kernel->sharedMemBytes, 0);
    work_catch(NULL);
    if (status == cudaSuccess) free(old_data);
    return status;
}

cudaError_t cudaGraphKernelNodeSetParams(cudaGraphNode_t node,
                                         const struct cudaKernelNodeParams *kernel)
{
    CUDA_CALL;
    return set_kernel(node, kernel);
}
