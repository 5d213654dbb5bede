/* Running a graph. Its nodes are dealt out to streams of its own, its branches, so that two nodes
 * share one only if an edge orders them. The other edges become waits between those streams. So a
 * missing edge is found as any race between streams is. */
#include "cusim/runtime/api/host_function.h"
#include "cusim/runtime/api/recording.h"

#include <stdlib.h>

static const double GRAPH_LAUNCH_MS = 0.003;
static unsigned instances, launches;

typedef struct {
    Stream *branch;
    bool is_last;       /* in its branch */
    bool is_waited_for; /* by another branch */
    Recording *over;
} Plan;

typedef struct CUgraphExec_st {
    const Graph *original;
    Graph *graph;
    NodeNumbers order; /* each node comes after those that it depends on */
    Plan *plans;       /* by the node's number */
    LIST(Stream *) branches;
    Recording *last_launch;
} Exec;

/* Returns false if a node that it depends on has no plan yet. */
static bool plan_node(Exec *exec, const Node *node)
{
    for (size_t i = 0; i < node->after.count; i++)
        if (!exec->plans[node->after.items[i]].branch) return false;
    Plan *plan = &exec->plans[node->number];
    for (size_t i = 0; i < node->after.count; i++) {
        Plan *earlier = &exec->plans[node->after.items[i]];
        if (!plan->branch && earlier->is_last) {
            plan->branch = earlier->branch;
            earlier->is_last = false;
        } else {
            earlier->is_waited_for = true;
        }
    }
    if (!plan->branch) plan->branch = APPEND(exec->branches, stream_create(true, call_place()));
    plan->branch->graph_instance = instances;
    plan->branch->in_graph = plan->is_last = true;
    APPEND(exec->order, node->number);
    return true;
}

static bool plan_all(Exec *exec)
{
    size_t count = exec->graph->nodes.count;
    exec->plans = zeroed(count * sizeof(Plan));
    for (bool any = true; any;) {
        any = false;
        for (size_t i = 0; i < count; i++)
            any |= !exec->plans[i].branch && plan_node(exec, exec->graph->nodes.items[i]);
    }
    return exec->order.count == count;
}

static void exec_free(Exec *exec)
{
    for (size_t i = 0; i < exec->branches.count; i++)
        stream_destroy(exec->branches.items[i], call_place());
    graph_free(exec->graph);
    free(exec->order.items);
    free(exec->plans);
    free(exec->branches.items);
}

static cudaError_t instantiate(cudaGraphExec_t *handle, const Graph *graph)
{
    if (!handle) return fail_null();
    Exec *exec = zeroed(sizeof *exec);
    *exec = (Exec){.original = graph, .graph = graph_flat_copy(graph)};
    instances++;
    if (!plan_all(exec)) {
        exec_free(exec);
        free(exec);
        return fail(cudaErrorInvalidValue, "the graph's edges form a cycle",
                    "let no node depend on itself, by any route");
    }
    host.ms += 0.02 + 0.005 * (double)graph->nodes.count;
    handle_add(*handle = exec, "instantiated graph");
    return cudaSuccess;
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t *exec, cudaGraph_t graph, unsigned long long flags)
{
    HANDLE_CALL(graph, "graph");
    (void)flags;
    return instantiate(exec, graph);
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *exec, cudaGraph_t graph,
                                          unsigned long long flags)
{
    HANDLE_CALL(graph, "graph");
    (void)flags;
    return instantiate(exec, graph);
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t exec)
{
    HANDLE_CALL(exec, "instantiated graph");
    handle_kill(exec);
    exec_free(exec);
    return cudaSuccess;
}

static void run_node(const Exec *exec, const Node *node)
{
    Plan *plan = &exec->plans[node->number];
    for (size_t i = 0; i < node->after.count; i++) {
        const Plan *earlier = &exec->plans[node->after.items[i]];
        if (earlier->branch != plan->branch) recording_wait(plan->branch, earlier->over);
    }
    if (node->work.run) {
        call_start(node->work.name, node->work.place); /* so that a report names the node's line */
        work_submit(plan->branch, node->work);
    }
    if (plan->is_waited_for) plan->over = recording_make(plan->branch);
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t exec, cudaStream_t handle)
{
    HANDLE_CALL(exec, "instantiated graph");
    Stream *stream = stream_find(handle);
    TRY(stream->capture ? capture_check_wait(stream) : capture_check_use(stream));
    bool was_held = work_is_held(stream);
    host.ms += GRAPH_LAUNCH_MS;
    if (exec->last_launch)
        recording_wait(stream, exec->last_launch); /* launches of one never overlap */

    Recording *start = recording_make(stream);
    launches++;
    for (size_t i = 0; i < exec->branches.count; i++) {
        exec->branches.items[i]->graph_launch = launches;
        recording_wait(exec->branches.items[i], start);
    }
    for (size_t i = 0; i < exec->order.count; i++)
        run_node(exec, exec->graph->nodes.items[exec->order.items[i]]);
    for (size_t i = 0; i < exec->branches.count; i++)
        recording_wait(stream, recording_make(exec->branches.items[i]));
    exec->last_launch = recording_make(stream);
    if (!was_held) await_host_functions(stream);
    return cudaSuccess;
}

cudaError_t cudaGraphUpload(cudaGraphExec_t exec, cudaStream_t handle)
{
    HANDLE_CALL(exec, "instantiated graph");
    return capture_check_use(stream_find(handle));
}

cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t exec, cudaGraphNode_t node,
                                             const struct cudaKernelNodeParams *kernel)
{
    HANDLE_CALL(exec, "instantiated graph");
    if (!node || node->graph != exec->original || node->number >= exec->graph->nodes.count)
        return fail(cudaErrorInvalidValue, "the node is not in the graph that was instantiated",
                    "pass a node of that graph");
    return set_kernel(exec->graph->nodes.items[node->number], kernel);
}

static enum cudaGraphExecUpdateResult compare(const Graph *old, const Graph *new)
{
    if (old->nodes.count != new->nodes.count) return cudaGraphExecUpdateErrorTopologyChanged;
    for (size_t i = 0; i < old->nodes.count; i++) {
        const Node *a = old->nodes.items[i], *b = new->nodes.items[i];
        if (a->after.count != b->after.count) return cudaGraphExecUpdateErrorTopologyChanged;
        for (size_t j = 0; j < a->after.count; j++)
            if (a->after.items[j] != b->after.items[j])
                return cudaGraphExecUpdateErrorTopologyChanged;
        if (a->work.type != b->work.type) return cudaGraphExecUpdateErrorNodeTypeChanged;
    }
    return cudaGraphExecUpdateSuccess;
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t exec, cudaGraph_t graph,
                                cudaGraphExecUpdateResultInfo *result)
{
    if (result) *result = (cudaGraphExecUpdateResultInfo){.result = cudaGraphExecUpdateError};
    HANDLE_CALL(exec, "instantiated graph");
    if (!graph || !result) return fail_null();
    handle_check(graph, "graph");
    Graph *wanted = graph_flat_copy(graph);
    result->result = compare(exec->graph, wanted);
    if (result->result != cudaGraphExecUpdateSuccess) {
        graph_free(wanted);
        /* There is no report to hold, as a program may look at `result` alone. */
        return fail_with(cudaErrorGraphExecUpdateFailure, NULL);
    }
    graph_free(exec->graph);
    exec->graph = wanted;
    return cudaSuccess;
}
