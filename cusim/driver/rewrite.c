#include "rewrite.h"

#include "cusim/runtime/base/base.h"

#include <stdlib.h>
#include <string.h>

typedef LIST(int) Names; /* indices of tokens */

typedef struct {
    Tokens tokens;
    FILE *messages;
    int errors;
    Names kernel_names;
    int device_code_end; /* the end of the __global__ or __device__ function that we are in */
    Names api_names;     /* the functions that cuda_runtime_api.h declares */
} Rewriter;

/* Names that start with these belong to parts of CUDA that the simulator lacks. */
static const char *const UNSUPPORTED[][2] = {
    {"cudaGraph", "graphs"},
    {"cudaStreamBeginCapture", "graphs"},
    {"cudaTexture", "textures"},
    {"cudaCreateTexture", "textures"},
    {"cudaBindTexture", "textures"},
    {"cudaChannelFormat", "textures"},
    {"cudaResourceDesc", "textures"},
    {"cudaSurface", "surfaces"},
    {"cudaMallocArray", "CUDA arrays"},
    {"cudaIpc", "sharing between processes"},
    {"cudaMemcpyPeer", "several GPUs"},
    {"cudaDeviceEnablePeer", "several GPUs"},
    {"cudaMemPoolCreate", "memory pools other than the default one"},
    {"cudaMemPoolProps", "memory pools other than the default one"},
    {"cudaAccessPolicy", "cache policies"},
    {"cudaLaunchKernelEx", "extended launches"},
    {"__cluster_dims__", "clusters"},
    {"cuInit", "the driver API"},
    {"CUdevice", "the driver API"},
    {"CUcontext", "the driver API"},
};

static void complain(Rewriter *rewriter, int index, const char *kind, const char *message)
{
    const Token *at = token(&rewriter->tokens, index);
    if (rewriter->errors++ < 3)
        fprintf(rewriter->messages, "%.*s:%d: error: %s%s (`%.*s`)\n", MAX(at->file_length - 2, 0),
                at->file + 1, at->line, kind, message, at->length, at->start);
}

static void refuse(Rewriter *rewriter, int index, const char *what)
{
    complain(rewriter, index, "unsupported: cusim does not support ", what);
}

int after_attribute(const Tokens *tokens, int index)
{
    bool has_brackets = token_is(tokens, index, "[") && token_is(tokens, index + 1, "[");
    if (!has_brackets && !(token_among(tokens, index, " __attribute__ alignas __declspec ") &&
                           token_is(tokens, index + 1, "(")))
        return index;
    return MAX(index, token_partner(tokens, index + !has_brackets)) + 1;
}

/* The `{` of the function that is being declared at `index`, or -1. Also finds its name. */
static int find_body(const Tokens *tokens, int index, int *name)
{
    *name = -1;
    while (index >= 0 && index < tokens->count - 1 && !token_among(tokens, index, " ; } ) ")) {
        int next = after_attribute(tokens, index);
        if (next == index && token_is(tokens, index, "{")) return index;
        if (next == index && token_is(tokens, index, "(")) {
            if (*name < 0)
                *name =
                    (token_is(tokens, index - 1, ">") ? token_partner(tokens, index - 1) : index) -
                    1;
            next = token_partner(tokens, index) + 1;
            if (next == 0) break;
        }
        index = MAX(next, index + 1);
    }
    return -1;
}

static void rewrite_kernel(Rewriter *rewriter, int index)
{
    Tokens *tokens = &rewriter->tokens;
    int name, body = find_body(tokens, index, &name),
              end = body < 0 ? -1 : token_partner(tokens, body);
    remove_tokens(tokens, index, index + 1);
    if (name >= 0) APPEND(rewriter->kernel_names, name);
    if (end < 0 || name < 0) return;

    /* It stays a function of its own, so that the runtime can tell which kernel is calling. */
    insert_before(tokens, index, "__attribute__((noinline))");
    insert_after(tokens, body, " ::cusim::launch(__func__, [=]() mutable {");
    insert_before(tokens, end, "});");
    rewriter->device_code_end = end;
}

/* Walks back over what names the kernel, such as `k`, `space::k<int>` or `(*table[i])`. */
static int start_of_kernel(const Tokens *tokens, int end)
{
    static const char *const not_names = " return else do if for while switch ";
    int first = end;
    for (;;) {
        while (first > 0 && token_among(tokens, first - 1, " > ] "))
            first = token_partner(tokens, first - 1);
        if (first > 0 && token_is(tokens, first - 1, ")")) {
            first = token_partner(tokens, first - 1);
            if (!token(tokens, first - 1)->is_word || token_among(tokens, first - 1, not_names))
                return first;
        }
        if (first <= 0 || !token(tokens, --first)->is_word) return -1;
        if (token_is(tokens, first - 1, "template")) first--;
        if (!token_among(tokens, first - 1, " :: . -> ")) return first;
        first--;
        bool has_owner = token_is(tokens, first, "::")
                             ? token(tokens, first - 1)->is_word || token_is(tokens, first - 1, ">")
                             : true;
        if (!has_owner || token_among(tokens, first - 1, not_names)) return first;
    }
}

static bool is_triple(const Tokens *tokens, int index, const char *angle)
{
    return token_is(tokens, index, angle) && token_is(tokens, index + 1, angle) &&
           token_is(tokens, index + 2, angle);
}

static int end_of_configuration(const Tokens *tokens, int index)
{
    for (; index > 0 && index < tokens->count && !token_is(tokens, index, ";"); index++) {
        if (is_triple(tokens, index, ">") && token_is(tokens, index + 3, "(")) return index;
        if (token_among(tokens, index, " ( [ { ")) index = token_partner(tokens, index);
    }
    return -1;
}

static void rewrite_launch(Rewriter *rewriter, int open)
{
    Tokens *tokens = &rewriter->tokens;
    int first = start_of_kernel(tokens, open), close = end_of_configuration(tokens, open + 3);
    int last = close < 0 ? -1 : token_partner(tokens, close + 3);
    if (first < 0 || last < 0) {
        complain(rewriter, open, "", "a launch must read kernel<<<blocks, threads>>>(arguments)");
        return;
    }
    if (open < rewriter->device_code_end)
        refuse(rewriter, first, "a launch from a kernel (dynamic parallelism)");

    char *name = tokens_text(tokens, first, open),
         *configuration = tokens_text(tokens, open + 3, close);
    name[strcspn(name, "\"\\\n")] = '\0';
    insert_before(tokens, first, "(::cusim_configure(\"%s\", %s), ", name, configuration);
    remove_tokens(tokens, open, close + 3);
    insert_after(tokens, last, ")");
    free(name);
    free(configuration);
}

static bool is_among(const Tokens *tokens, int index, const Names *names)
{
    const Token *word = token(tokens, index);
    for (size_t i = 0; i < names->count; i++) {
        const Token *name = token(tokens, names->items[i]);
        if (name->length == word->length &&
            memcmp(name->start, word->start, (size_t)word->length) == 0)
            return true;
    }
    return false;
}

/* `(void *)kernel` and `reinterpret_cast<void *>(kernel)` lose the types that a launch needs. */
static void rewrite_cast(Rewriter *rewriter, int close)
{
    Tokens *tokens = &rewriter->tokens;
    int first = close + 1;
    while (token_among(tokens, first, " ( & ")) first++;
    int last = first;
    while (token_is(tokens, last + 1, "::")) last += 2;
    bool in_launch = token_among(tokens, token_partner(tokens, close) - 2,
                                 " cudaLaunchKernel cudaLaunchCooperativeKernel ");
    if (!token(tokens, last)->is_word ||
        !(in_launch || is_among(tokens, last, &rewriter->kernel_names)))
        return;
    if (token_is(tokens, last + 1, "<")) last = token_partner(tokens, last + 1);
    if (last < 0 || !token_among(tokens, last + 1, " ) , ; } : ")) return;
    insert_before(tokens, token_is(tokens, first - 1, "&") ? first - 1 : first, " ::cusim::known(");
    insert_after(tokens, last, ")");
}

static void mark_dropped_result(Tokens *tokens, int name)
{
    int before = name - 1, close = token_partner(tokens, name + 1);
    bool after_condition = token_is(tokens, before, ")") &&
                           token_among(tokens, token_partner(tokens, before) - 1, " if for while ");
    if (!(after_condition || token_among(tokens, before, " ; { } else do ")) || close < 0 ||
        !token_is(tokens, close + 1, ";"))
        return;
    if (token_is(tokens, close + 2, "}") && token_is(tokens, close + 3, ")"))
        return; /* ({ value; }) */
    const Token *call = token(tokens, name);
    insert_after(tokens, close, ", cusim_result_dropped(\"%.*s\")", call->length, call->start);
}

static bool starts_with(const Token *word, const char *prefix)
{
    return strncmp(word->start, prefix, strlen(prefix)) == 0;
}

static void rewrite_word(Rewriter *rewriter, int index)
{
    Tokens *tokens = &rewriter->tokens;
    Token *word = token(tokens, index);
    if (token_is(tokens, index, "__global__")) {
        rewrite_kernel(rewriter, index);
    } else if (token_among(tokens, index, " __device__ __shared__ __constant__ __managed__ ")) {
        if (word->removed || rewrite_variables(tokens, index)) return;
        word->removed = true;
        int name, body = word->in_system_header ? -1 : find_body(tokens, index, &name);
        if (body >= 0)
            rewriter->device_code_end = MAX(rewriter->device_code_end, token_partner(tokens, body));
    } else if (token_is(tokens, index, "__noinline__") &&
               !token_among(tokens, index - 1, " ( , :: ")) {
        word->removed = true;
    } else if (starts_with(word, "cuda") && token_is(tokens, index + 1, "(")) {
        if (word->in_system_header && token_is(tokens, index - 1, "cudaError_t"))
            APPEND(rewriter->api_names, index);
        else if (is_among(tokens, index, &rewriter->api_names))
            mark_dropped_result(tokens, index);
    }
    if (word->in_system_header) return;
    if (index < rewriter->device_code_end && token_among(tokens, index, " asm __asm __asm__ "))
        refuse(rewriter, index, "inline PTX");
    for (size_t i = 0; i < sizeof UNSUPPORTED / sizeof *UNSUPPORTED; i++)
        if (starts_with(word, UNSUPPORTED[i][0])) refuse(rewriter, index, UNSUPPORTED[i][1]);
}

/* `~Name()`, unless `= default` or an empty body follows. */
static bool is_working_destructor(const Tokens *tokens, int tilde)
{
    if (token(tokens, tilde)->in_system_header || !token_is(tokens, tilde + 2, "(") ||
        !token_among(tokens, tilde + 3, " ) void "))
        return false;
    int next = tilde + 3;
    while (token_among(tokens, next, " void ) noexcept override final ")) next++;
    return !token_is(tokens, next, "=") &&
           !(token_is(tokens, next, "{") && token_is(tokens, next + 1, "}"));
}

Findings rewrite(const char *source, FILE *out, FILE *messages)
{
    Rewriter rewriter = {tokens_read(source), messages, .errors = 0};
    Tokens *tokens = &rewriter.tokens;
    bool has_destructor = false;
    for (int i = 0; i < tokens->count; i++) {
        if (token(tokens, i)->is_word) {
            rewrite_word(&rewriter, i);
        } else if (token_is(tokens, i, "~")) {
            has_destructor |= is_working_destructor(tokens, i);
        } else if (is_triple(tokens, i, "<") && !token_is(tokens, i - 1, "operator")) {
            rewrite_launch(&rewriter, i);
            i += 2;
        } else if (rewriter.kernel_names.count > 0 && token_is(tokens, i, "*") &&
                   token_is(tokens, i - 1, "void") && token_among(tokens, i + 1, " ) > ")) {
            rewrite_cast(&rewriter, i + 1);
        }
    }
    tokens_write(tokens, out);
    tokens_free(tokens);
    free(rewriter.kernel_names.items);
    free(rewriter.api_names.items);
    return (Findings){rewriter.errors, has_destructor};
}
