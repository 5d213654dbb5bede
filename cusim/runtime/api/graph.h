/* A graph: pieces of work, and the edges that order them. graph_exec.c runs one. */
#ifndef CUSIM_API_GRAPH_H
#define CUSIM_API_GRAPH_H

#include "cusim/runtime/api/call.h"
#include "cusim/runtime/api/work.h"
#include "cusim/runtime/streams/handle.h"

typedef LIST(size_t) NodeNumbers;

typedef struct CUgraphNode_st {
    struct CUgraph_st *graph;
    size_t number;
    Work work;                /* an empty node has no `run` */
    NodeNumbers after;        /* the nodes that must be over first */
    struct CUgraph_st *child; /* a whole graph that the node stands for, or NULL */
} Node;

typedef struct CUgraph_st {
    LIST(Node *) nodes;
} Graph;

Graph *graph_new(void);
Graph *graph_copy(const Graph *graph);

/* A copy with the nodes of its child graphs spliced in, after its own. */
Graph *graph_flat_copy(const Graph *graph);

void graph_free(Graph *graph);

/* The node takes the work's data for its own. */
Node *graph_add(Graph *graph, Work work);

/* Returns whether the number is new. */
bool add_number(NodeNumbers *numbers, size_t number);

/* Replaces a kernel node's work. */
cudaError_t set_kernel(Node *node, const struct cudaKernelNodeParams *kernel);

/* The first line of each call that takes a graph, or an instance of one. */
#define HANDLE_CALL(handle, type)                                                                  \
    CUDA_CALL;                                                                                     \
    if (!(handle))                                                                                 \
        return fail(cudaErrorInvalidValue, "the " type " is NULL", "check the call that made it"); \
    handle_check(handle, type)

#endif
